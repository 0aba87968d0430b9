// Package lens maps every scan onto one table, in units of a typical piece's size.
//
// A first estimate comes from the pieces themselves, which are on average square-cornered
// and of one size. Sides known to mate then correct it: see Correction.
package lens

import (
	"math"
	"slices"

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
	setting int     // index of its kind of background
	swell   float64 // added to that one's swell of outlines
	pieces  int
}

// Lens holds the views of all scans, and the bias of outlines on each kind of background.
type Lens struct {
	Views  []View
	swells [][swellTerms]float64
}

// swellTerms counts the ways in which outlines stand off the true cut: see swellBasis.
const swellTerms = 8

// newLens sorts the scans by their backgrounds. On a light one an outline takes in shadows and side walls, and on a dark one it does not.
func newLens(frames []Frame, pieces []*piece.Piece) *Lens {
	const alike, mostSettings = 40, 4 // levels
	l, grounds := &Lens{Views: make([]View, len(frames))}, make([][]float64, len(frames))
	for _, p := range pieces {
		grounds[p.Scan] = append(grounds[p.Scan], p.Setting.Ground)
	}
	var settings []float64
	for i, frame := range frames {
		v, ground := &l.Views[i], stats.Median(grounds[i])
		v.centre, v.radius = frame.Size.Mul(0.5), frame.Size.Len()/2
		v.setting = max(slices.IndexFunc(settings, func(level float64) bool { return math.Abs(level-ground) < alike }), 0)
		if len(grounds[i]) > 0 && len(settings) < mostSettings && (len(settings) == 0 || math.Abs(settings[v.setting]-ground) >= alike) {
			v.setting, settings = len(settings), append(settings, ground)
		}
	}
	l.swells = make([][swellTerms]float64, max(len(settings), 1))
	return l
}

// Estimate returns the lens that the pieces' sizes and corners suggest.
func Estimate(frames []Frame, pieces []*piece.Piece) *Lens {
	quads := make([][]geom.Polygon, len(frames))
	for _, p := range pieces {
		if !p.Shapeless() && !p.Clipped && !p.Faint() { // A faint outline may be only that of some bright print.
			quads[p.Scan] = append(quads[p.Scan], p.Corners.Points())
		}
	}
	l := newLens(frames, pieces)
	logSizes := make([][]float64, len(frames))
	for i, frame := range frames {
		v := &l.Views[i]
		v.pieces = len(quads[i])
		v.ToTable, v.Tilt = level(frame, quads[i])
		for _, quad := range quads[i] {
			logSizes[i] = append(logSizes[i], logSize(quad.Map(v.ToTable.Apply)))
		}
	}
	fallback := 1.0
	if len(pieces) > 0 {
		fallback = pieces[0].Unit
	}
	l.scaleViews(scanSizes(logSizes, math.Log(fallback)))
	return l
}

// scaleViews makes a unit of each scan's typical piece, given the logs of their sizes.
func (l *Lens) scaleViews(logSizes []float64) {
	for i, size := range logSizes {
		v := &l.Views[i]
		v.pixels = math.Exp(size)
		v.ToTable = v.ToTable.Then(geom.Scaling(1/v.pixels, geom.Point{}))
	}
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
		enough      = 10   // pieces to measure it by
	)
	var all, within []float64
	for _, sizes := range logSizes {
		all = append(all, sizes...)
		if len(sizes) >= 3 {
			middle := stats.Mean(sizes)
			for _, size := range sizes {
				within = append(within, size-middle)
			}
		}
	}
	common, spread := fallback, usualSpread
	if len(all) > 0 {
		common = stats.Median(all)
	}
	if len(within) >= enough {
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
		swell += l.swells[v.setting][k] * term
	}
	return v.ToTable.Apply(at.Add(normal.Mul(swell * v.pixels)))
}

// swellBasis returns how far each cause moves a point of an outline outward.
func (v *View) swellBasis(at, normal geom.Point) [swellTerms]float64 {
	const usual = 2 / math.Pi // of a cosine's size
	twice, off := normal.Turn(normal), at.Sub(v.centre).Mul(1/v.radius)
	return [swellTerms]float64{
		1,                // the cut's width
		twice.X, twice.Y, // a soft shadow
		math.Abs(normal.X) - usual, math.Abs(normal.Y) - usual, // a scanner's sharp one
		math.Abs(normal.Dot(off)),                              // side walls, seen by a camera
		math.Abs(normal.X * off.X), math.Abs(normal.Y * off.Y), // and by a scanner, whose lens travels along one axis
	}
}

// Gap returns how far apart mating outlines stand in the first scans, in units. It is negative where they overlap.
func (l *Lens) Gap() float64 { return 2 * l.swells[0][0] }
