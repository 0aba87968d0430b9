// Package layout sees what a grid's picture says of its rules: thick lines and
// colours that part regions, marked diagonals, other shaded cells, and cages.
package layout

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
	"puzzler/internal/sudoku/locate"
)

// Appearance is a grid's lines and grounds, measured.
type Appearance struct {
	size    int
	plane   *raster.Gray
	local   *locate.Mesh // in the plane
	grounds []colour
	sides   []side
}

// colour is Y, Cb and Cr.
type colour [3]float64

// apart returns how unlike two grounds are, in levels. Shadows change the brightness more than the hue.
func (c colour) apart(other colour) float64 {
	const hueWeight = 2
	return math.Hypot(c[0]-other[0], hueWeight*math.Hypot(c[1]-other[1], c[2]-other[2]))
}

// side is the border between two cells.
type side struct {
	a, b int
	ink  float64 // the width that its line would have if it were black, in cells
	step float64 // between the cells' grounds, in levels
}

// Measure looks at an upright grid.
func Measure(img image.Image, pyramid *locate.Pyramid, mesh *locate.Mesh) *Appearance {
	level := pyramid.ForPitch(mesh.Pitch() / 2) // finer than for digits, since cages are hairlines
	l := &Appearance{size: mesh.Size, plane: level.Gray, local: mesh.Map(level.FromPicture)}
	for cell := range mesh.Cells() {
		l.grounds = append(l.grounds, groundOf(img, mesh, cell))
	}
	right, down := geom.Pt(1, 0), geom.Pt(0, 1)
	for cell := range mesh.Cells() {
		if cell%l.size > 0 {
			l.sides = append(l.sides, side{cell - 1, cell, l.lineInk(mesh.Corner(cell), down, right), l.grounds[cell].apart(l.grounds[cell-1])})
		}
		if cell >= l.size {
			l.sides = append(l.sides, side{cell - l.size, cell, l.lineInk(mesh.Corner(cell), right, down), l.grounds[cell].apart(l.grounds[cell-l.size])})
		}
	}
	return l
}

// groundOf returns the median colour of a ring that is clear of a cell's lines, and of most of its digit.
func groundOf(img image.Image, mesh *locate.Mesh, cell int) (ground colour) {
	const samples, radius = 16, 0.35 // cells
	var channels [3][samples]float64
	for k := range samples {
		at := mesh.At(mesh.Corner(cell).Add(geom.Pt(0.5, 0.5)).Add(geom.Polar(2 * math.Pi * (float64(k) + 0.5) / samples).Mul(radius)))
		c := locate.ColourAt(img, at)
		channels[0][k], channels[1][k], channels[2][k] = float64(c.Y), float64(c.Cb), float64(c.Cr)
	}
	for i := range ground {
		ground[i] = stats.Median(channels[i][:])
	}
	return ground
}

// sample sets each level to that at the next of some evenly spaced places, from first to last. They lie in one cell.
func (l *Appearance) sample(levels []float64, first, last geom.Point) {
	var room [12]int32
	sums := room[:len(levels)]
	from, to := l.local.At(first), l.local.At(last)
	raster.AddLine(sums, l.plane, from, to.Sub(from).Mul(1/float64(len(sums)-1)))
	for i, sum := range sums {
		levels[i] = float64(sum) / raster.LineLevel
	}
}

// lineInk sums how far a line's profile lies outside the range of the two
// grounds beside it. Blur spreads that sum but does not change it.
func (l *Appearance) lineInk(start, along, across geom.Point) float64 {
	const (
		reach, steps = 0.2, 10 // cells, and steps to each side
		samples      = 5       // along the line
	)
	var profile [2*steps + 1]float64
	for i := range profile {
		var levels [samples]float64
		beside := start.Add(across.Mul(reach * float64(i-steps) / steps))
		l.sample(levels[:], beside.Add(along.Mul(0.2)), beside.Add(along.Mul(0.8)))
		profile[i] = stats.Median(levels[:])
	}
	one, other := stats.Median(profile[:3]), stats.Median(profile[len(profile)-3:])
	var dark, bright float64
	for _, level := range profile {
		dark, bright = dark+max(0, min(one, other)-level), bright+max(0, level-max(one, other))
	}
	return max(dark, bright) * reach / steps / max(dimmest, min(one, other))
}

// separation returns how many times more the sides that part two groups measure
// than those within one. It leaves out a share of the first that may be faded, and of the second that may be smudged.
func (l *Appearance) separation(parts func(side) bool, measure func(side) float64, noise, faded, smudged float64) float64 {
	var between, within []float64
	for _, s := range l.sides {
		if parts(s) {
			between = append(between, measure(s))
		} else {
			within = append(within, measure(s))
		}
	}
	return stats.Quantile(between, faded) / (stats.Quantile(within, 1-smudged) + noise)
}

// dimmest is the darkest ground that ink is measured against, in levels. A dark theme's is nearly black.
const dimmest = 60

// The least that is measured reliably.
const (
	inkNoise  = 0.001 // cells
	stepNoise = 2     // levels
)

func inkOf(s side) float64  { return s.ink }
func stepOf(s side) float64 { return s.step }
