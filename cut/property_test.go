package cut_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	clipper "github.com/bolom009/go-clipper2"
	sf "github.com/peterstace/simplefeatures/geom"

	"puzzler/cut"
	"puzzler/internal/geom"
)

// The checks here see only the pieces' outlines, and share no code with the generator's own.

func TestRandomSettingsKeepEveryPromise(t *testing.T) {
	for seed := range uint64(scale(4, 24, 60)) {
		o := randomOptions(t, rand.New(rand.NewPCG(seed, 1)))
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			p := generate(t, o)
			if len(p.Pieces) != o.Pieces {
				t.Fatalf("%d pieces, want %d", len(p.Pieces), o.Pieces)
			}
			checkShapes(t, p, o)
			checkLocks(t, p, contacts(t, p))
			checkUnlike(t, p)
		})
	}
}

func randomOptions(t *testing.T, rng *rand.Rand) cut.Options {
	t.Helper()
	o := cut.Options{
		Seed:         rng.Uint64(),
		Pieces:       6 + int(70*math.Pow(rng.Float64(), 2)),
		Style:        styles[rng.IntN(3)],
		Irregularity: min(max(1.4*rng.Float64()-0.2, 0), 1),
		Subdivide:    max(rng.IntN(6)-2, 0),
		Merge:        []cut.Merge{cut.MergeSmallest, cut.MergeRandom}[rng.IntN(2)],
		MinWidth:     []float64{1, 2, 2, 3}[rng.IntN(4)],
		MaxAspect:    []float64{2.2, 3, 5}[rng.IntN(3)],
	}
	area := math.Pow(o.MinWidth*(7+8*rng.Float64()), 2)
	o.MinArea = area * 0.5 * rng.Float64()
	switch rng.IntN(5) {
	case 0:
		o.Outline, area = cut.Ellipse(), area*1.3
	case 1:
		o.Outline, area = heart(t), area*2
	case 2:
		o.CornerRadius = math.Sqrt(area) * rng.Float64()
	}
	o.Size = sizeFor(o.Pieces, area)
	return o
}

func checkShapes(t *testing.T, p *cut.Puzzle, o cut.Options) {
	t.Helper()
	smallest := math.Inf(1)
	for _, piece := range p.Pieces {
		ring := ringOf(piece)
		smallest = min(smallest, ring.Area())
		polygon := polygonOf(ring)
		if err := polygon.Validate(); err != nil {
			t.Fatalf("piece %d: %v", piece.Number, err)
		}
		sides := sf.RotatedMinimumAreaBoundingRectangle(polygon.AsGeometry()).MustAsPolygon().ExteriorRing().Coordinates()
		a, b := sides.GetXY(0).Sub(sides.GetXY(1)).Length(), sides.GetXY(1).Sub(sides.GetXY(2)).Length()
		if max(a/b, b/a) > o.MaxAspect && piece.Figure == "" {
			t.Errorf("piece %d is %.1f by %.1f mm", piece.Number, a, b)
		}
		for _, width := range []float64{0.98 * p.Summary.ThinnestNeck, o.MinWidth, 0.7 * o.MinWidth} {
			if parts := erode(ring, width/2); parts != 1 {
				t.Errorf("a disc of %.2f mm finds piece %d in %d parts", width, piece.Number, parts)
			}
		}
	}
	if smallest < o.MinArea || math.Abs(smallest-p.Summary.SmallestPiece) > 0.01 || p.Summary.ThinnestNeck < o.MinWidth {
		t.Errorf("the smallest piece has %.2f mm²; summary %+v, options %+v", smallest, p.Summary, o)
	}
}

func polygonOf(ring geom.Polygon) sf.Polygon {
	var flat []float64
	for i := range len(ring) + 1 {
		flat = append(flat, ring.At(i).X, ring.At(i).Y)
	}
	return sf.NewPolygon([]sf.LineString{sf.NewLineString(sf.NewSequence(flat, sf.DimXY))})
}

// erode returns into how many parts a ring falls when depth is taken off it all round.
func erode(ring geom.Polygon, depth float64) (parts int) {
	const unit = 10_000
	var path clipper.Path64
	for _, p := range ring {
		path = append(path, clipper.Point64{X: int64((p.X - ring[0].X) * unit), Y: int64((p.Y - ring[0].Y) * unit)})
	}
	for _, part := range clipper.InflatePaths64(clipper.Paths64{path}, -depth*unit, clipper.Round, clipper.Polygon, clipper.WithArcTolerance(20)) {
		if math.Abs(clipper.Area64(part)) > 0.0025*unit*unit {
			parts++
		}
	}
	return parts
}

// contacts checks that the pieces tile the puzzle. For each piece and
// neighbour, by number, it returns the directions of the segments that they share.
func contacts(t *testing.T, p *cut.Puzzle) map[[2]int][]float64 {
	t.Helper()
	owner := map[[2]geom.Point]int{}
	for _, piece := range p.Pieces {
		ring := ringOf(piece)
		for i := range ring {
			if owner[[2]geom.Point{ring[i], ring.At(i + 1)}] != 0 {
				t.Fatalf("two pieces lie on one side of a segment at %v", ring[i])
			}
			owner[[2]geom.Point{ring[i], ring.At(i + 1)}] = piece.Number
		}
	}
	found, rim, length := map[[2]int][]float64{}, map[geom.Point]geom.Point{}, 0.0
	var start geom.Point
	for s, number := range owner {
		if other := owner[[2]geom.Point{s[1], s[0]}]; other != 0 {
			found[[2]int{number, other}] = append(found[[2]int{number, other}], s[1].Sub(s[0]).Angle())
			length += s[0].Dist(s[1]) / 2
		} else {
			rim[s[0]], start, length = s[1], s[0], length+s[0].Dist(s[1])
		}
	}
	outline := geom.Polygon{start}
	for at := rim[start]; at != start && len(outline) <= len(rim); at = rim[at] {
		outline = append(outline, at)
	}
	box, size := geom.Bounds(outline), geom.Pt(p.Summary.Size.Width, p.Summary.Size.Height)
	if len(outline) != len(rim) || box.Min.Len() > 0.01 || box.Max.Dist(size) > 0.01 || math.Abs(length-p.Summary.CutLength) > 0.01 {
		t.Fatalf("the unshared segments are not one outline: %d of %d in %v, %.2f mm cut; summary %+v", len(outline), len(rim), box, length, p.Summary)
	}
	return found
}

// blocked reports whether a border whose segments run in these directions stops
// every slide. It does if they leave no half turn free, with some overhang to spare.
func blocked(directions []float64) bool {
	slices.Sort(directions)
	widest := directions[0] + 2*math.Pi - directions[len(directions)-1]
	for i := 1; i < len(directions); i++ {
		widest = max(widest, directions[i]-directions[i-1])
	}
	return widest < geom.Radians(140)
}

func checkLocks(t *testing.T, p *cut.Puzzle, contacts map[[2]int][]float64) {
	t.Helper()
	listed := 0
	for _, piece := range p.Pieces {
		listed += len(piece.Neighbours)
	}
	if listed != len(contacts) {
		t.Errorf("%d neighbours are listed, and %d touch", listed, len(contacts))
	}
	// Figures hold nothing: the other pieces must be joined round them.
	held := []int{1 + slices.IndexFunc(p.Pieces, func(piece cut.Piece) bool { return piece.Figure == "" })}
	for i := 0; i < len(held); i++ {
		for _, other := range p.Pieces[held[i]-1].Neighbours {
			if p.Pieces[other-1].Figure == "" && blocked(contacts[[2]int{held[i], other}]) && !slices.Contains(held, other) {
				held = append(held, other)
			}
		}
	}
	if len(held) != len(p.Pieces)-p.Summary.Figures {
		t.Errorf("only %d of %d pieces hold together", len(held), len(p.Pieces))
	}
}

// checkUnlike lays each piece on each other of about its area, corner on corner, and wants a visible difference.
func checkUnlike(t *testing.T, p *cut.Puzzle) {
	t.Helper()
	const points, visible = 48, 0.15
	from := func(ring geom.Polygon, corner int) geom.Polygon {
		return slices.Concat(ring[corner:], ring[:corner]).Resample(points)
	}
	pieces := slices.SortedFunc(slices.Values(p.Pieces), func(a, b cut.Piece) int { return cmp.Compare(ringOf(a).Area(), ringOf(b).Area()) })
	for i, a := range pieces {
		first := from(ringOf(a), a.Corners[0])
		for _, b := range pieces[i+1:] {
			ring := ringOf(b)
			if ring.Area() > 1.03*ringOf(a).Area() {
				break
			}
			if a.Figure != "" && a.Figure == b.Figure || a.Figure+b.Figure == "0O" || a.Figure+b.Figure == "O0" {
				continue
			}
			for _, corner := range b.Corners {
				laid := first.Map(geom.FitRigid(first, from(ring, corner)).Apply)
				if !slices.ContainsFunc(laid, func(q geom.Point) bool { return distanceTo(ring, q) > visible }) {
					t.Errorf("pieces %d %s and %d %s are interchangeable", a.Number, a.Figure, b.Number, b.Figure)
				}
			}
		}
	}
}

func TestRegularGridHasAKnobOnEveryBorderAndNoTwins(t *testing.T) {
	for _, irregularity := range []float64{0, 0.5} {
		columns := scale(6, 14, 20)
		p := generate(t, cut.Options{Style: cut.Grid, Columns: columns, Rows: 12, Size: cut.Size{Width: 18 * float64(columns), Height: 216}, Irregularity: irregularity})
		for i, piece := range p.Pieces {
			if piece.Number != i+1 || piece.Row != i/columns || piece.Col != i%columns || len(piece.Corners) != 4 {
				t.Fatalf("piece %d is number %d at row %d, column %d, with %d corners", i+1, piece.Number, piece.Row, piece.Col, len(piece.Corners))
			}
		}
		for pair, directions := range contacts(t, p) {
			if !blocked(directions) {
				t.Errorf("pieces %v have no knob between them", pair)
			}
		}
		checkUnlike(t, p)
	}
}

func TestMostBordersCarryAKnob(t *testing.T) {
	for _, style := range styles {
		for subdivide := range scale(1, 3, 3) {
			all := contacts(t, generate(t, cut.Options{Pieces: 100, Size: sizeFor(100, 400), Style: style, Irregularity: 0.5, Subdivide: subdivide}))
			locked := 0
			for _, directions := range all {
				if blocked(directions) {
					locked++
				}
			}
			if share := float64(locked) / float64(len(all)); share < 0.7 {
				t.Errorf("%s, subdivided %d times: %.0f%% of neighbours lock", style, subdivide, 100*share)
			}
		}
	}
}

// A hidden grid would make borders favour the two axes.
func TestVoronoiShowsNoGrid(t *testing.T) {
	for _, irregularity := range []float64{0, 1} {
		var sum geom.Point
		count := 0
		p := generate(t, cut.Options{Pieces: scale(400, 600, 600), Irregularity: irregularity})
		inner := geom.Box{Max: geom.Pt(p.Summary.Size.Width, p.Summary.Size.Height)}.Grow(-60)
		for _, piece := range p.Pieces {
			centre := ringOf(piece).Centroid()
			if inner.Union(geom.Box{Min: centre, Max: centre}) != inner {
				continue
			}
			for _, other := range piece.Neighbours {
				sum, count = sum.Add(geom.Polar(4*ringOf(p.Pieces[other-1]).Centroid().Sub(centre).Angle())), count+1
			}
		}
		if order := sum.Len() / float64(count); order > 0.08 {
			t.Errorf("at irregularity %v the fourfold order is %.2f", irregularity, order)
		}
	}
}
