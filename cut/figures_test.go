package cut_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/testkit"
)

func builtIn(tb testing.TB, names ...string) (figures []cut.Figure) {
	tb.Helper()
	for _, name := range names {
		figure, ok := cut.BuiltInFigure(name)
		if !ok {
			tb.Fatalf("there is no %s", name)
		}
		figures = append(figures, figure)
	}
	return figures
}

func checkPromises(t *testing.T, o cut.Options) *cut.Puzzle {
	t.Helper()
	p := generate(t, o)
	if len(p.Pieces) != o.Pieces {
		t.Fatalf("%d pieces, want %d", len(p.Pieces), o.Pieces)
	}
	checkShapes(t, p, o)
	checkLocks(t, p, contacts(t, p))
	checkUnlike(t, p)
	return p
}

// giftOptions draws settings that have organic lobes, figures, letters, areas to keep whole or a ragged outline.
func giftOptions(t *testing.T, rng *rand.Rand) cut.Options {
	t.Helper()
	o := cut.Options{
		Seed: rng.Uint64(), Pieces: 24 + rng.IntN(40), Style: append(styles[:3:3], cut.Organic, cut.Organic)[rng.IntN(5)],
		Irregularity: rng.Float64(), Subdivide: max(rng.IntN(8)-6, 0), KnobSize: 0.7 + 0.6*rng.Float64(),
		MinWidth: []float64{1.5, 2, 2, 3}[rng.IntN(4)], MaxAspect: 3,
	}
	area := math.Pow(o.MinWidth*(12+8*rng.Float64()), 2)
	switch rng.IntN(5) {
	case 0:
		o.Outline, area = cut.Ellipse(), area*1.3
	case 1:
		o.Outline, area = coast(t, rng), area*2.5
	default:
		o.Text = [][]string{nil, {"Jo"}, {"Zoë"}, {"B&Q", "8"}}[rng.IntN(4)]
		size := sizeFor(o.Pieces, area)
		o.KeepWhole = []cut.Circle{{X: size.Width * rng.Float64(), Y: size.Height * 0.2 * rng.Float64(), Radius: math.Sqrt(area) * (0.1 + 0.6*rng.Float64())}}[:rng.IntN(2)]
	}
	if len(o.Text) > 1 {
		o.Pieces += 30
	}
	for range rng.IntN(1 + o.Pieces/24) {
		o.Figures = append(o.Figures, builtIn(t, cut.FigureNames()[rng.IntN(len(cut.FigureNames()))])...)
	}
	o.Size = sizeFor(o.Pieces, area)
	return o
}

// coast returns an island with capes and inlets at every scale.
func coast(tb testing.TB, rng *rand.Rand) cut.Outline {
	tb.Helper()
	ring := geom.Polygon{{X: 0, Y: 0}, {X: 150, Y: 0}, {X: 150, Y: 100}, {X: 0, Y: 100}}
	for round := range 8 {
		var finer geom.Polygon
		for i, p := range ring {
			edge := ring.At(i + 1).Sub(p)
			finer = append(finer, p, p.Add(edge.Mul(0.5)).Add(edge.Perp().Mul((rng.Float64()-0.5)*min(0.2+0.15*float64(round), 0.8))))
		}
		ring = finer
	}
	outline, err := cut.ReadOutline(strings.NewReader(`<svg><polygon points="` + strings.NewReplacer("{", "", "}", "", "[", "", "]", "").Replace(fmt.Sprint(ring)) + `"/></svg>`))
	if err != nil {
		tb.Fatal(err)
	}
	return outline
}

func TestRandomGiftsKeepEveryPromise(t *testing.T) {
	for seed := range uint64(scale(1, 2, 12)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			o := giftOptions(t, rand.New(rand.NewPCG(seed, 2)))
			p := checkPromises(t, o)
			if want := len(o.Figures) + len([]rune(strings.Join(o.Text, ""))); p.Summary.Figures != want {
				t.Errorf("%d figures, want %d", p.Summary.Figures, want)
			}
			for _, c := range o.KeepWhole {
				checkWhole(t, p, geom.Pt(c.X, c.Y), c.Radius)
			}
		})
	}
}

// checkWhole wants only one piece to reach into a circle.
func checkWhole(t *testing.T, p *cut.Puzzle, centre geom.Point, radius float64) {
	t.Helper()
	var reaching []int
	for _, piece := range p.Pieces {
		if ringOf(piece).Contains(centre) || distanceTo(ringOf(piece), centre) < radius {
			reaching = append(reaching, piece.Number)
		}
	}
	if len(reaching) != 1 {
		t.Errorf("pieces %v share the area at %v", reaching, centre)
	}
}

func TestEveryFigureAndLetterIsCutTrue(t *testing.T) {
	testkit.Long(t)
	lines := []string{"ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "0123456789&!?", "ÅÇÉÑØÜŁЖЙЯΩΦ-"}
	p := checkPromises(t, cut.Options{Pieces: 450, Irregularity: 0.5, MinWidth: 2, MaxAspect: 3, Text: lines, Figures: builtIn(t, cut.FigureNames()...)})
	names := append(cut.FigureNames(), strings.Split(strings.Join(lines, ""), "")...)
	compactness := func(ring geom.Polygon) float64 { return ring.Area() / geom.Hull(ring).Area() }
	for _, name := range names {
		i := slices.IndexFunc(p.Pieces, func(piece cut.Piece) bool { return piece.Figure == name })
		if i < 0 {
			t.Fatalf("no piece is %s", name)
		}
		if figure, ok := cut.BuiltInFigure(name); ok {
			if got, want := compactness(ringOf(p.Pieces[i])), compactness(ringOf(cut.Piece{Outline: figure.Shape.Points(100)})); math.Abs(got-want) > 0.07 {
				t.Errorf("the %s fills %.2f of its hull, and as drawn %.2f", name, got, want)
			}
		} else if ring := ringOf(p.Pieces[i]); slices.Contains([]string{"O", "D", "Q"}, name) && ring.Contains(geom.Bounds(ring).Centre()) {
			t.Errorf("the counter of %s is filled", name)
		}
	}
}

func TestAnAreaOnThePictureFollowsTheCrop(t *testing.T) {
	p := generate(t, cut.Options{
		Pieces: 24, Size: cut.Size{Width: 150, Height: 100}, Picture: image.Rect(0, 0, 600, 800), Crop: true, Zoom: 2, Pan: cut.Point{X: 0.5, Y: -0.25},
		KeepWhole: []cut.Circle{{X: 400, Y: 180, Radius: 30, OnPicture: true}, {X: 440, Y: 190, Radius: 20, OnPicture: true}, {X: 10, Y: 700, Radius: 20, OnPicture: true}},
	})
	if p.Summary.Size.String() != "150x100" || p.Shown != image.Rect(300, 100, 600, 300) {
		t.Errorf("%v mm show %v", p.Summary.Size, p.Shown)
	}
	checkWhole(t, p, geom.Pt(50, 40), 15)
	checkWhole(t, p, geom.Pt(70, 45), 10)
}

func TestOrganicPiecesAreAllLobes(t *testing.T) {
	p := generate(t, cut.Options{Pieces: 12, Style: cut.Organic, Irregularity: 0.5})
	for pair, directions := range contacts(t, p) {
		if !blocked(directions) {
			t.Errorf("pieces %v can slide apart", pair)
		}
	}
	if plain := generate(t, cut.Options{Pieces: 12, Size: p.Summary.Size}); p.Summary.CutLength < 1.6*plain.Summary.CutLength {
		t.Errorf("%.0f mm of cut, and %.0f with knobs", p.Summary.CutLength, plain.Summary.CutLength)
	}
}

func TestThinPartsOfAnOutlineAreSmoothed(t *testing.T) {
	for name, c := range map[string]struct {
		path, size string
		smoothed   bool
	}{
		"a neck is widened": {"M0 0H45V19.5H55V0H100V40H55V20.5H45V40H0Z", "150x60", true},
		"a whisker goes":    {"M0 0H100V30H160V30.3H100V60H0Z", "150x90", true},
		"a slit is closed":  {"M0 0H49.97V30H46V38H54V30H50.03V0H100V100H0Z", "150x150", true},
		"a sharp tip stays": {"M0 0L100 35L0 70Z", "150x105", false},
	} {
		outline, err := cut.ReadOutline(strings.NewReader(`<svg><path d="` + c.path + `"/></svg>`))
		if err != nil {
			t.Fatal(err)
		}
		p := checkPromises(t, cut.Options{Pieces: 10, Size: cut.Size{Width: 150}, Outline: outline, MinWidth: 2, MaxAspect: 3})
		want, _ := cut.ParseSize(c.size)
		if s := p.Summary; math.Abs(s.Size.Height-want.Height) > 1 || s.SmoothedArea > 0 != c.smoothed || p.Drawn != nil != c.smoothed {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestLongNamesFit(t *testing.T) {
	testkit.Long(t)
	for _, o := range []cut.Options{
		{Pieces: 24, Size: cut.Size{Width: 280, Height: 200}, Style: cut.Grid, Text: []string{"Charlotte"}},
		{Pieces: 60, Text: []string{"Happy birthday Grandma"}},
	} {
		o.Irregularity, o.MinWidth, o.MaxAspect = 0.5, 2, 3
		checkPromises(t, o)
	}
}
