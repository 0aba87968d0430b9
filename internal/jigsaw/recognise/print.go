package recognise

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// A blurredPrint is a piece's colours, blurred until a small error in where they are read hardly matters.
type blurredPrint struct {
	colours  raster.Color
	fromForm geom.Homography
	points   []geom.Point // spread over the form
	levels   []float64    // as read at those
}

func (f *form) blurred() blurredPrint {
	const perSize = 28 // px
	toSprite := f.fromScan.Inverse().Then(f.Sprite.ToScan.Inverse())
	factor := max(int(toSprite.ScaleAt(geom.Point{})/perSize+0.5), 1)
	p := blurredPrint{colours: f.Sprite.Decode(factor), points: f.inside()}
	p.fromForm = toSprite.Then(geom.Resizing(float64(factor)).Inverse())
	p.levels = p.read(p.points, geom.Scaling(1, geom.Point{}))
	return p
}

// inside returns points spread over a form, clear of its rim.
func (f *form) inside() (points []geom.Point) {
	const spacing, rim = 0.04, 0.08 // sizes
	box := geom.Bounds(f.points)
	for y := box.Min.Y; y < box.Max.Y; y += spacing {
		for x := box.Min.X; x < box.Max.X; x += spacing {
			at, deep := geom.Pt(x, y), true
			for i := 0; i < formPoints && deep; i += 2 {
				deep = f.points[i].Dist2(at) > rim*rim
			}
			if deep && f.points.Contains(at) {
				points = append(points, at)
			}
		}
	}
	return points
}

// read returns the print's Y, Cb and Cr at some points, less the slope that uneven light could give each.
func (p blurredPrint) read(points []geom.Point, toForm geom.Homography) []float64 {
	const chromaWeight = 1.5
	colours, toColours := make([][3]float32, len(points)), toForm.Then(p.fromForm)
	for i, at := range points {
		colours[i] = p.colours.Sample(toColours.Apply(at))
	}
	var levels []float64
	for k, weight := range [3]float64{1, chromaWeight, chromaWeight} {
		system := geom.NewLeastSquares(3)
		for i, at := range points {
			system.Add([]float64{1, at.X, at.Y}, float64(colours[i][k]), 1)
		}
		plane, ok := system.Solve()
		for i := 0; ok && i < len(points); i++ {
			levels = append(levels, weight*(float64(colours[i][k])-plane[0]-plane[1]*points[i].X-plane[2]*points[i].Y))
		}
	}
	return levels
}

// printOdds returns the log odds that the two pieces show one print. Two faces say nothing, nor do two plain ones, such as backs.
func (o *overlay) printOdds() float64 {
	const (
		plain   = 3.0  // levels by which card and noise vary
		details = 16   // that a print is taken to have
		even    = 0.6  // likeness that is as often chance as not
		closest = 0.95 // likeness that proves as much as any can
	)
	if o.flipped || o.own.tone.Plain() && o.other.tone.Plain() {
		return 0
	}
	own := o.own.softPrint()
	a, b := own.levels, o.other.softPrint().read(own.points, o.toOther)
	var aa, bb, ab float64
	for i := range min(len(a), len(b)) {
		aa, bb, ab = aa+a[i]*a[i], bb+b[i]*b[i], ab+a[i]*b[i]
	}
	floor := plain*plain*float64(len(a)) + 1
	likeness, busy := min(max(ab/math.Sqrt(aa*bb+1), 0), closest), max(aa, bb)/(max(aa, bb)+4*floor)
	return details / 2 * (min(1, 2*min(aa, bb)/(min(aa, bb)+floor))*-math.Log(1-likeness*likeness) + busy*math.Log(1-even*even))
}
