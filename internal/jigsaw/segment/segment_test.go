package segment

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/tabletop"
	"puzzler/internal/stats"
)

const size = 60 // px

// table returns options for a small photo of pale pieces on dark wood, beside nine that are joined.
func table() tabletop.Options {
	d := paint.NewDice(1, 1)
	return tabletop.Options{
		Seed: 3, Width: 720, Height: 540, PieceSize: size, Die: tabletop.GridDie(2, 4, 5), Joined: []int{9}, Loose: 11, Touching: 0.4,
		Print: []paint.Paint{d.Sheet(paint.RGB{R: 0.85, G: 0.8, B: 0.7})}, Surface: d.Wood(paint.RGB{R: 0.25, G: 0.15, B: 0.1}),
		Clutter: 3, Tilt: 0.2, Glare: 0.3, Camera: paint.Camera{Blur: geom.Pt(0.5, 0.5), Grain: 0.005},
	}
}

var photo = sync.OnceValue(func() tabletop.Photo { return tabletop.Render(table()) })

func find(t *testing.T, img image.Image, opts Options) Result {
	t.Helper()
	found, err := Find(t.Context(), img, opts)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// at returns the outline that has its centroid near a place, or nil.
func (r Result) at(place geom.Point) geom.Polygon {
	for _, piece := range r.Pieces {
		if piece.Outline.Centroid().Dist(place) < r.Size/4 {
			return piece.Outline
		}
	}
	return nil
}

func meanDistance(outline, truth geom.Polygon) (mean float64) {
	for _, p := range outline {
		least := math.Inf(1)
		for k := range truth {
			least = min(least, p.Dist(p.NearestOnSegment(truth[k], truth.At(k+1))))
		}
		mean += least / float64(len(outline))
	}
	return mean
}

func TestLoosePiecesAmongJoinedOnesAndClutter(t *testing.T) {
	found := find(t, photo().Image, Options{})
	if len(found.Pieces) != len(photo().Loose) || len(found.Joined) != 1 || math.Abs(found.Size/size-1) > 0.1 {
		t.Fatalf("%d pieces of %.0f px and %d clumps", len(found.Pieces), found.Size, len(found.Joined))
	}
	var strays []float64
	for i, piece := range photo().Loose {
		outline := found.at(piece.Outline.Centroid())
		if outline == nil {
			t.Fatalf("piece %d is missed", i)
		}
		strays = append(strays, meanDistance(outline, piece.Outline))
	}
	// The worst has been given the tip of a neighbour's tab.
	if stats.Quantile(strays, 0.75) > 0.5 || slices.Max(strays) > 1.2 {
		t.Errorf("px from the true outlines: %.2f", strays)
	}
	area, want := found.Joined[0].Outline.Area(), 0.0
	for _, hole := range found.Joined[0].Holes {
		area -= hole.Outline.Area()
	}
	for _, piece := range photo().Parts[0] {
		want += piece.Outline.Area()
	}
	if math.Abs(area/want-1) > 0.03 {
		t.Errorf("the joined part has %.2f times its true area", area/want)
	}
}

func TestATableWithNoPieces(t *testing.T) {
	o := table()
	o.Joined, o.Loose, o.Clutter = nil, 0, 12
	if found := find(t, tabletop.Render(o).Image, Options{}); len(found.Pieces)+len(found.Joined)+len(found.Heaps) > 0 {
		t.Errorf("%d pieces, %d clumps, %d heaps", len(found.Pieces), len(found.Joined), len(found.Heaps))
	}
}

func TestOnePieceAtAnyScale(t *testing.T) {
	for _, side := range []int{90, 300, 1000} {
		o := table()
		o.Width, o.Height, o.PieceSize = side, side, max(float64(side)/12, 40)
		o.Joined, o.Loose, o.Clutter = nil, 1, 0
		one := tabletop.Render(o)
		if found := find(t, one.Image, Options{}); len(found.Pieces) != 1 || found.at(one.Loose[0].Outline.Centroid()) == nil {
			t.Errorf("%d px: %d pieces", side, len(found.Pieces))
		}
	}
}

func TestWhatAPersonSaysDecides(t *testing.T) {
	first := photo().Loose[0].Outline.Centroid()
	if found := find(t, photo().Image, Options{Marks: []Mark{{first, false}}}); found.at(first) != nil || len(found.Pieces) != len(photo().Loose)-1 {
		t.Errorf("with one struck out, there are %d pieces", len(found.Pieces))
	}
	if found := find(t, photo().Image, Options{Marks: []Mark{{first, false}, {first, true}}}); found.at(first) == nil {
		t.Error("a later mark does not bring the piece back")
	}
	left := geom.Polygon{{}, {X: 360}, {X: 360, Y: 540}, {Y: 540}}
	want := slices.DeleteFunc(slices.Clone(photo().Loose), func(p tabletop.Piece) bool { return !left.Contains(p.Outline.Centroid()) })
	if found := find(t, photo().Image, Options{Area: left}); len(found.Pieces) != len(want) || len(want) == len(photo().Loose) {
		t.Errorf("%d pieces in the left half, want %d", len(found.Pieces), len(want))
	}
	// One of the joined pieces stands for a piece that was missed.
	missed := photo().Parts[0][0].Outline.Centroid()
	if found := find(t, photo().Image, Options{Marks: []Mark{{missed, true}}}); found.at(missed) == nil {
		t.Error("no piece where one was pointed at")
	}
}

func TestTheSheetUnderThePieces(t *testing.T) {
	o := table()
	o.Joined, o.Clutter, o.Glare, o.Touching, o.Loose = nil, 0, 0, 0, 1
	o.Surface = paint.Flat(paint.RGB{B: 0.4})
	small := tabletop.Render(o)
	// The photo lies on a paler table, as a sheet of paper would.
	paper := small.Image.Rect.Add(image.Pt(70, 50))
	img := image.NewRGBA(paper.Inset(-50).Union(image.Rect(0, 0, 1, 1)))
	draw.Draw(img, img.Rect, image.NewUniform(color.Gray{170}), image.Point{}, draw.Src)
	draw.Draw(img, paper, small.Image, image.Point{}, draw.Src)
	found := find(t, img, Options{Area: geom.Polygon{{}, {X: 999}, {X: 999, Y: 999}, {Y: 999}}})
	if len(found.Sheet) != 4 || math.Abs(found.Sheet.Area()/float64(paper.Dx()*paper.Dy())-1) > 0.04 {
		t.Errorf("%d pieces, on the sheet %v", len(found.Pieces), found.Sheet)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, photo().Image, Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestASlenderPieceAmongLargerOnesIsFound(t *testing.T) {
	box := scanstest.New(scans.Options{Rows: 5, Cols: 6, Style: cut.Voronoi, PieceSize: 90, AnyAngle: true, Seed: 2})
	if found := find(t, box.Pages[0].Image, Options{}); len(found.Pieces) != 30 {
		t.Errorf("%d of 30 pieces", len(found.Pieces))
	}
}

// torn returns a picture of some polygons of a stripy print on a plain ground, each given by its distances from its middle.
func torn(shapes ...[]float64) *image.RGBA {
	const cell = 300 // px
	img := image.NewRGBA(image.Rect(0, 0, cell*len(shapes), cell))
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{255, 0, 255, 255}), image.Point{}, draw.Src)
	for n, radii := range shapes {
		var outline geom.Polygon
		for i, radius := range radii {
			outline = append(outline, geom.Polar(2*math.Pi*float64(i)/float64(len(radii))).Mul(radius).Add(geom.Pt(float64(cell*n+cell/2), cell/2)))
		}
		for _, run := range raster.Fill(outline, img.Rect).Runs {
			for x := run.X0; x < run.X1; x++ {
				img.Set(int(x), int(run.Y), color.RGBA{uint8(x / 20 * 90), uint8(120 + run.Y/30%2*100), 40, 255})
			}
		}
	}
	return img
}

func TestTornPiecesNeedNoKnobsButCardsAreNoPieces(t *testing.T) {
	bitten, dented := []float64{130, 60, 110, 125, 70, 90, 135, 80}, []float64{120, 120, 120, 50, 120, 120, 120, 120}
	card := []float64{130, 130, 130, 130}
	for _, c := range []struct {
		shapes [][]float64
		want   int
	}{{[][]float64{bitten}, 1}, {[][]float64{dented}, 1}, {[][]float64{bitten, dented, bitten}, 3}, {[][]float64{dented, dented, card}, 2}, {[][]float64{card, card}, 0}} {
		img := torn(c.shapes...)
		byColour, _ := fragments(newPyramid(img), Options{})
		if found := find(t, img, Options{}); len(found.Pieces) != c.want || len(byColour) != c.want {
			t.Errorf("%v: %d pieces, and %d without the net; want %d", c.shapes, len(found.Pieces), len(byColour), c.want)
		}
	}
}

func TestATornPieceThatTheFrameCutsHidesNoOthers(t *testing.T) {
	img := torn(slices.Repeat([][]float64{{120, 120, 120, 50, 120, 120, 120, 120}}, 4)...)
	found := find(t, img.SubImage(image.Rect(0, 0, img.Rect.Dx()-60, img.Rect.Dy())), Options{})
	if len(found.Pieces) != 4 || !found.Pieces[3].Clipped {
		t.Errorf("%d of 4 pieces, or the last is not clipped", len(found.Pieces))
	}
}

func TestTheSmallestPicturesHoldNothing(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {1, 900}, {2, 2}, {3000, 1}} {
		if found := find(t, image.NewGray(image.Rectangle{Max: size}), Options{}); len(found.Pieces) > 0 {
			t.Errorf("%v: %d pieces", size, len(found.Pieces))
		}
	}
}

var dark, pale = color.RGBA{40, 40, 45, 255}, color.RGBA{220, 200, 160, 255}

// laidOut returns a picture of some outlines in one colour on a dark ground, in rows of five cells, and the cells' middles.
func laidOut(cell int, outlines []geom.Polygon) (img *image.RGBA, middles []geom.Point) {
	img = image.NewRGBA(image.Rect(0, 0, 5*cell, (len(outlines)+4)/5*cell))
	draw.Draw(img, img.Rect, image.NewUniform(dark), image.Point{}, draw.Src)
	for n, outline := range outlines {
		middles = append(middles, geom.Pt(float64(n%5)+0.5, float64(n/5)+0.5).Mul(float64(cell)))
		lay(img, outline, middles[n], pale)
	}
	return img, middles
}

func lay(img *image.RGBA, outline geom.Polygon, middle geom.Point, colour color.Color) {
	for _, run := range raster.Fill(outline.Map(middle.Sub(outline.Centroid()).Add), img.Rect).Runs {
		draw.Draw(img, image.Rect(int(run.X0), int(run.Y), int(run.X1), int(run.Y)+1), image.NewUniform(colour), image.Point{}, draw.Src)
	}
}

func ordinaryPieces(count int, scale float64) (outlines []geom.Polygon) {
	for n := range count {
		outlines = append(outlines, photo().Loose[n%len(photo().Loose)].Outline.Map(geom.Scaling(scale, geom.Point{}).Apply))
	}
	return outlines
}

func starfish() (outline geom.Polygon) {
	const points, arms = 400, 7
	for i := range points {
		angle := 2 * math.Pi * float64(i) / points
		outline = append(outline, geom.Polar(angle).Mul(62+42*math.Tanh(3*math.Sin(arms*angle))))
	}
	return outline
}

func TestDarkPiecesOnASheetOfTheirOwnAreNoGaps(t *testing.T) {
	img, middles := laidOut(130, ordinaryPieces(20, 1))
	draw.Draw(img, image.Rect(525, 5, 645, 515), image.White, image.Point{}, draw.Src)
	for row, outline := range ordinaryPieces(4, 1) {
		lay(img, outline, middles[5*row+4], dark)
	}
	if found := find(t, img, Options{}); len(found.Pieces) != 20 {
		t.Errorf("%d of 20 pieces", len(found.Pieces))
	}
}

func TestAPieceThatTouchesAClumpIsNotPartOfIt(t *testing.T) {
	box := scanstest.New(scans.Options{Rows: 4, Cols: 6, Finished: 0.5, PieceSize: 90})
	page := box.Pages[0].Image
	apart := find(t, page, Options{})
	if len(apart.Joined) != 1 {
		t.Fatalf("%d clumps", len(apart.Joined))
	}
	// A strip of card bridges the narrowest gap between the clump and a loose piece.
	var from, to geom.Point
	least := math.Inf(1)
	for _, piece := range apart.Pieces {
		for _, p := range piece.Outline {
			for _, q := range apart.Joined[0].Outline {
				if p.Dist(q) < least {
					from, to, least = p, q, p.Dist(q)
				}
			}
		}
	}
	img := image.NewRGBA(page.Bounds())
	draw.Draw(img, img.Rect, page, image.Point{}, draw.Src)
	along := to.Sub(from).Mul(4 / least)
	across, inside := geom.Pt(-along.Y, along.X), from.Sub(along.Mul(2))
	from, to = from.Sub(along), to.Add(along)
	strip := geom.Polygon{from.Sub(across), to.Sub(across), to.Add(across), from.Add(across)}
	lay(img, strip, strip.Centroid(), page.At(int(inside.X), int(inside.Y)))
	if touching := find(t, img, Options{}); len(touching.Pieces) != len(apart.Pieces) || len(touching.Joined) != 1 {
		t.Errorf("%d of %d pieces, and %d clumps", len(touching.Pieces), len(apart.Pieces), len(touching.Joined))
	}
}

func TestAnOddPieceThatIsPointedAtIsFoundWhole(t *testing.T) {
	slab := geom.Polygon{{}, {X: 190}, {X: 200, Y: 180}, {Y: 170}}
	for name, outlines := range map[string][]geom.Polygon{
		"a figure among ordinary ones": append(ordinaryPieces(14, 1.6), starfish()),
		"a slab among figures":         append(slices.Repeat([]geom.Polygon{starfish()}, 14), slab),
	} {
		img, middles := laidOut(250, outlines)
		found := find(t, img, Options{Marks: []Mark{{middles[14], true}}})
		if area := found.at(middles[14]).Area(); len(found.Pieces) != 15 || math.Abs(area/outlines[14].Area()-1) > 0.03 {
			t.Errorf("%s: %d pieces, and it has an area of %.0f", name, len(found.Pieces), area)
		}
	}
}
