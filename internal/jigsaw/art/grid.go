package art

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// A tile is the parallelogram that fits a piece's corners. Across is the side that is nearer to level.
type tile struct{ middle, across, down geom.Point }

func tileOf(corners geom.Polygon, h geom.Homography) tile {
	a, b, c, d := h.Apply(corners[0]), h.Apply(corners[1]), h.Apply(corners[2]), h.Apply(corners[3])
	t := tile{a.Add(b).Add(c).Add(d).Mul(0.25), b.Sub(a).Add(c.Sub(d)).Mul(0.5), d.Sub(a).Add(c.Sub(b)).Mul(0.5)}
	for turns := 0; turns < 3 && math.Abs(t.tilt()) > math.Pi/4; turns++ {
		t.across, t.down = t.down, t.across.Mul(-1)
	}
	return t
}

// tilt returns how far clockwise the tile lies from level, in radians.
func (t tile) tilt() float64 { return t.across.Unit().Sub(t.down.Unit().Perp()).Angle() }

// aspect returns the log of its width over its height.
func (t tile) aspect() float64 { return math.Log(t.across.Len() / t.down.Len()) }

// A grid is the rows and columns of the puzzle on the flat picture, where the middle of one cell is the origin.
// A piece whose corners are known can lie in only a few ways to each cell.
type grid struct {
	pitch       geom.Point // units
	sigma       float64    // cells by which a piece's middle strays from its cell's
	aspectSigma float64
	known       belief     // of a warp: how well the grid itself is known
	centre      geom.Point // of that warp, in cells
}

// cutSigmas are the cells by which pieces' middles may stray from a grid, from a regular die to a wavy one.
var cutSigmas = []float64{0.025, 0.04, 0.065, 0.1}

// offGrid is the share of pieces whose corners mislead.
const offGrid = 0.04

// A warp is a small change of perspective, linear in its terms: three for the columns, three for the rows, two of
// perspective, and for each axis the share by which corners mislead about the pitch. These are the weights of one axis at a point.
func warpAt(p geom.Point, axis int) []float64 {
	if axis == 0 {
		return []float64{p.X, p.Y, 1, 0, 0, 0, p.X * p.X, p.X * p.Y, 0, 0}
	}
	return []float64{0, 0, 0, p.X, p.Y, 1, p.Y * p.X, p.Y * p.Y, 0, 0}
}

func along(p geom.Point, axis int) float64 { return [2]float64{p.X, p.Y}[axis] }

func stretching(by geom.Point) geom.Homography {
	return geom.Homography{by.X, 0, 0, 0, by.Y, 0, 0, 0, 1}
}

func (g *grid) toCells() geom.Homography { return stretching(g.pitch).Inverse() }

// fitGrid finds the grid from the corners of witnesses on the box picture, and corrects the view of it. It returns
// nil and the same view if they are too few to show a grid, or are not on one.
func fitGrid(quads []geom.Polygon, toFlat geom.Homography) (*grid, geom.Homography) {
	const (
		convincing  = 9    // log odds
		leastAspect = 0.05 // sigma of a tile's log aspect, which a few witnesses may understate
		leastBias   = 0.02 // share by which corners mislead about the pitch, even if they agree with the areas
	)
	var widths, heights, aspects []float64
	for _, q := range quads {
		t := tileOf(q, toFlat)
		widths, heights, aspects = append(widths, t.across.Len()), append(heights, t.down.Len()), append(aspects, t.aspect())
	}
	// Corners that are worn or blurred make a cell seem too small, and a piece's area may mislead too, so both have a say.
	sides := geom.Pt(stats.Median(widths), stats.Median(heights))
	enlarged := math.Pow(sides.X*sides.Y, -0.25)
	g := &grid{pitch: sides.Mul(enlarged)}
	_, spread := stats.Spread(aspects)
	g.aspectSigma = math.Hypot(spread, leastAspect)
	toCells, tiles := toFlat.Then(g.toCells()), make([]tile, len(quads))
	for i, q := range quads {
		t := tileOf(q, toCells)
		tiles[i] = tile{t.middle, t.across.Mul(enlarged), t.down.Mul(enlarged)}
	}
	slices.SortFunc(tiles, func(a, b tile) int { return cmp.Compare(a.middle.Len(), b.middle.Len()) })
	best, start := numbering{odds: convincing}, warpOfSides(tiles, leastBias+math.Abs(enlarged-1))
	for _, sigma := range cutSigmas {
		n := number(tiles, start, sigma)
		if n.odds > best.odds {
			best, g.sigma = n, sigma
		}
	}
	exact, ok := best.homography()
	if !ok {
		return nil, toFlat
	}
	g.known, g.centre = best.warp, exact.Apply(geom.Point{})
	size := geom.Pt(1/exact.Apply(geom.Pt(1, 0)).Dist(g.centre), 1/exact.Apply(geom.Pt(0, 1)).Dist(g.centre))
	g.pitch = stretching(g.pitch).Apply(size)
	return g, toCells.Then(exact).Then(stretching(g.pitch))
}

// warpOfSides returns what is known of the warp from the tiles' sides alone, each of which should be one cell long.
func warpOfSides(tiles []tile, bias float64) belief {
	const (
		linear, perspective = 0.1, 0.003 // sigmas; perspective is to a cell
		sideSigma           = 0.06       // cells
		independent         = 16         // tiles, beyond which their errors are mostly shared
	)
	warp := newBelief(linear, linear, 3, linear, linear, 3, perspective, perspective, bias, bias)
	for _, t := range tiles {
		for way, side := range [2]geom.Point{t.across, t.down} {
			for axis := range 2 {
				weights, back := warpAt(t.middle.Add(side.Mul(0.5)), axis), warpAt(t.middle.Sub(side.Mul(0.5)), axis)
				for k := range weights {
					weights[k] -= back[k]
				}
				misfit := -along(side, axis)
				if way == axis {
					misfit, weights[len(weights)-2+axis] = misfit+1, -1
				}
				warp = warp.given(weights, misfit, max(sideSigma, math.Abs(misfit)/2)*math.Sqrt(max(float64(len(tiles))/independent, 1)))
			}
		}
	}
	return warp
}

// A numbering gives some tiles their columns and rows.
type numbering struct {
	middles, cells []geom.Point
	warp           belief
	odds           float64 // log, against the tiles lying anywhere
}

// number finds the likeliest numbering by a beam search, from the middle outward. Far tiles could have several
// numbers, and only those that follow tell which.
func number(tiles []tile, warp belief, sigma float64) numbering {
	const width, hopeless = 60, 10 // numberings that are kept; log odds behind the best
	beam := []numbering{{warp: warp}}
	for _, t := range tiles {
		var next []numbering
		for _, so := range beam {
			next = append(next, so.extensions(t.middle, sigma)...)
			so.odds += math.Log(offGrid)
			next = append(next, so)
		}
		slices.SortStableFunc(next, func(a, b numbering) int { return cmp.Compare(b.odds, a.odds) })
		least := next[0].odds - hopeless
		beam = slices.DeleteFunc(next[:min(len(next), width)], func(n numbering) bool { return n.odds < least })
	}
	return beam[0]
}

// extensions returns the ways to number one more tile. The first tile's number is arbitrary.
func (n numbering) extensions(middle geom.Point, sigma float64) []numbering {
	const farthest = 3.5 // sigmas
	if len(n.cells) == 0 {
		return []numbering{n.with(middle, geom.Pt(math.Round(middle.X), math.Round(middle.Y)), sigma)}
	}
	shiftX, varianceX := n.warp.predict(warpAt(middle, 0))
	shiftY, varianceY := n.warp.predict(warpAt(middle, 1))
	at, spread := middle.Add(geom.Pt(shiftX, shiftY)), math.Sqrt((varianceX+varianceY)/2+sigma*sigma)
	var all []numbering
	for k := range 9 {
		cell := geom.Pt(math.Round(at.X)+float64(k%3-1), math.Round(at.Y)+float64(k/3-1))
		if off := cell.Dist(at); off < farthest*spread {
			next := n.with(middle, cell, sigma)
			next.odds += math.Log((1 - offGrid) * density(off, spread))
			all = append(all, next)
		}
	}
	return all
}

func (n numbering) with(middle, cell geom.Point, sigma float64) numbering {
	n.middles, n.cells = append(slices.Clip(n.middles), middle), append(slices.Clip(n.cells), cell)
	for axis := range 2 {
		n.warp = n.warp.given(warpAt(middle, axis), along(cell.Sub(middle), axis), sigma)
	}
	return n
}

// homography returns the map that takes the tiles to their cells. They may all be in one row, so each also brings
// the points round it, as the warp has them.
func (n numbering) homography() (geom.Homography, bool) {
	shift := func(p geom.Point) geom.Point {
		x, _ := n.warp.predict(warpAt(p, 0))
		y, _ := n.warp.predict(warpAt(p, 1))
		return geom.Pt(x, y)
	}
	var from, to []geom.Point
	for i, middle := range n.middles {
		for _, step := range []geom.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			from, to = append(from, middle.Add(step)), append(to, n.cells[i].Add(step).Add(shift(middle.Add(step))).Sub(shift(middle)))
		}
	}
	return geom.FitHomography(from, to)
}

// density is that of a round normal distribution in the plane, at some distance from its middle.
func density(distance, sigma float64) float64 {
	return math.Exp(-distance*distance/(2*sigma*sigma)) / (2 * math.Pi * sigma * sigma)
}

// favour returns the log odds that the grid adds to a piece lying as a tile of the flat picture.
func (g *grid) favour(t tile) float64 {
	const fitSigma = 0.04 // cells by which a weak fit is further off than a witness
	at := g.toCells().Apply(t.middle)
	_, varianceX := g.known.predict(warpAt(at.Sub(g.centre), 0))
	_, varianceY := g.known.predict(warpAt(at.Sub(g.centre), 1))
	sigma := math.Sqrt((varianceX+varianceY)/2 + g.sigma*g.sigma + fitSigma*fitSigma)
	placed := density(at.Dist(geom.Pt(math.Round(at.X), math.Round(at.Y))), sigma)
	// Oblong cells take a piece at two of its four turns.
	lengthwise := 2 / (1 + math.Exp(-2*t.aspect()*math.Log(g.pitch.X/g.pitch.Y)/(g.aspectSigma*g.aspectSigma)))
	return math.Log((1-offGrid)*placed*lengthwise + offGrid)
}

// near reports whether one coordinate of the flat picture is one that a piece's middle may have.
func (g *grid) near(at geom.Point, axis int) bool {
	const (
		sigmas = 1.5  // which hold most pieces, and leave most of a cell unswept
		slack  = 0.04 // cells, about half a chart's pixel
	)
	cells := along(at, axis) / along(g.pitch, axis)
	return math.Abs(cells-math.Round(cells)) < sigmas*g.sigma+slack
}
