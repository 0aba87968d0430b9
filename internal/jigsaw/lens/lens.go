// Package lens maps every scan onto one table, in units of a typical piece's size.
//
// A first estimate comes from the pieces themselves, which are on average square-cornered
// and of one size. Sides known to mate then correct it: see Correction.
package lens

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

// Frame is what is known of a scan besides its pieces.
type Frame struct {
	Size  geom.Point   // px
	Paper geom.Polygon // corners of the sheet under the pieces, if seen
}

// View is how one scan shows the table.
type View struct {
	ToTable geom.Homography
	Tilt    float64 // of the camera, radians; 0 for a scan
	centre  geom.Point
	radius  float64 // half the diagonal, px
	pixels  float64 // in one unit of the table
	swell   float64 // added to the common swell of outlines
	pieces  int
}

// Lens holds the views of all scans, and the bias of outlines that they share.
type Lens struct {
	Views []View
	swell [swellTerms]float64
}

// swellTerms counts the ways in which outlines stand off the true cut: evenly (the cut's width),
// by direction (a scanner's shadow, two terms), and towards a camera (side walls).
const swellTerms = 4

// Estimate returns the lens that the pieces' sizes and corners suggest.
func Estimate(frames []Frame, pieces []*piece.Piece) *Lens {
	quads := make([][]geom.Polygon, len(frames))
	for _, p := range pieces {
		if !p.Shapeless() && !p.Clipped && !p.Faint() { // A faint outline may be only that of some bright print.
			quads[p.Scan] = append(quads[p.Scan], p.Corners.Points())
		}
	}
	l := &Lens{Views: make([]View, len(frames))}
	logSizes := make([][]float64, len(frames))
	for i, frame := range frames {
		v := &l.Views[i]
		v.centre, v.radius, v.pieces = frame.Size.Mul(0.5), frame.Size.Len()/2, len(quads[i])
		v.ToTable, v.Tilt = level(frame, quads[i])
		for _, quad := range quads[i] {
			logSizes[i] = append(logSizes[i], logSize(quad.Map(v.ToTable.Apply)))
		}
	}
	fallback := 1.0
	if len(pieces) > 0 {
		fallback = pieces[0].Size
	}
	for i, size := range scanSizes(logSizes, math.Log(fallback)) {
		v := &l.Views[i]
		v.pixels = math.Exp(size)
		v.ToTable = v.ToTable.Then(geom.Scaling(1/v.pixels, geom.Point{}))
	}
	return l
}

func logSize(quad geom.Polygon) float64 { return math.Log(max(quad.Area(), 1e-9)) / 2 }

// scanSizes returns the log of a typical piece's size in each scan. A scan gets its own
// only when its pieces differ from the rest by more than chance, as at another resolution.
func scanSizes(logSizes [][]float64, fallback float64) []float64 {
	const (
		chance      = 3.5  // standard errors
		sorting     = 0.02 // by which a scan of, say, only border pieces may differ too
		oddPiece    = 0.36 // by which one piece may: the smallest of a puzzle has half the usual area
		usualSpread = 0.07 // of log size within a puzzle, until it can be measured
	)
	var all, within []float64
	for _, sizes := range logSizes {
		all = append(all, sizes...)
		if middle := stats.Mean(sizes); len(sizes) >= 3 {
			for _, size := range sizes {
				within = append(within, size-middle)
			}
		}
	}
	common, spread := fallback, usualSpread
	if len(all) > 0 {
		common = stats.Median(all)
	}
	if len(within) >= 10 {
		_, spread = stats.Spread(within)
	}
	// Scans that agree with one another share a size, so that none is set by its own few pieces.
	out, done := make([]float64, len(logSizes)), make([]bool, len(logSizes))
	agrees := func(i int, size float64) bool {
		n := float64(len(logSizes[i]))
		return !done[i] && (n == 0 || math.Abs(stats.Mean(logSizes[i])-size) <= max(chance*spread/math.Sqrt(n)+sorting, oddPiece/n))
	}
	gather := func(size float64) {
		var pooled []float64
		var members []int
		for i := range logSizes {
			if agrees(i, size) {
				pooled, members = append(pooled, logSizes[i]...), append(members, i)
			}
		}
		if len(pooled) > 0 {
			size = stats.Mean(pooled)
		}
		for _, i := range members {
			out[i], done[i] = size, true
		}
	}
	gather(common)
	for i := range logSizes {
		if !done[i] {
			gather(stats.Mean(logSizes[i]))
		}
	}
	return out
}

// Pixels returns how many pixels of a scan make one unit.
func (l *Lens) Pixels(scan int) float64 { return l.Views[scan].pixels }

// Place returns where the true cut lies on the table, for a point of an outline and its outward normal.
func (l *Lens) Place(scan int, at, normal geom.Point) geom.Point {
	v := &l.Views[scan]
	swell := v.swell
	for k, term := range v.swellBasis(at, normal) {
		swell += l.swell[k] * term
	}
	return v.ToTable.Apply(at.Add(normal.Mul(swell * v.pixels)))
}

func (v *View) swellBasis(at, normal geom.Point) [swellTerms]float64 {
	twice := normal.Turn(normal)
	return [swellTerms]float64{1, twice.X, twice.Y, math.Abs(normal.Dot(at.Sub(v.centre))) / v.radius}
}

// Gap returns how far apart mating outlines stand in the scans, in units. It is negative where they overlap.
func (l *Lens) Gap() float64 { return 2 * l.swell[0] }
