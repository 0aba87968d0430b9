package art

import (
	"math"
	"sync"

	"puzzler/internal/geom"
)

const scaleStep = 1.2 // between views; a tenth off costs little

// A view is a guess at the picture's scale and slant.
type view struct {
	toBox       geom.Homography // from units
	extent      geom.Box        // in units
	fine, broad func() *chart
	sketch      func() sketch
}

func newView(picture pyramid, toBox geom.Homography, extent geom.Box) view {
	v := view{toBox: toBox, extent: extent}
	v.fine = sync.OnceValue(func() *chart { return newChart(picture, fineBand, v) })
	v.broad = sync.OnceValue(func() *chart { return newChart(picture, broadBand, v) })
	v.sketch = sync.OnceValue(func() sketch { return newSketch(picture, v) })
	return v
}

// roominess returns the log odds that a piece's size, in px, adds to its place. Each view is as likely as another to be
// the true one, and shares that among its places.
func roominess(views []view, size float64) float64 {
	const most = 3 // beyond which a poor likeness would win by its size alone
	mean := 0.0
	for _, v := range views {
		ratio := size / v.toBox.ScaleAt(geom.Point{})
		mean += ratio * ratio / float64(len(views))
	}
	return min(math.Log(mean), most)
}

// lidViews returns the lid's view, between those of a smaller piece and a larger.
func (b *Box) lidViews() (views []view) {
	extent := b.lid.extent(b.size)
	for _, scale := range []float64{1 / scaleStep, 1, scaleStep} {
		scaled := geom.Box{Min: extent.Min.Mul(1 / scale), Max: extent.Max.Mul(1 / scale)}
		views = append(views, newView(b.picture, geom.Scaling(scale, geom.Point{}).Then(b.lid.toFlat.Inverse()), scaled))
	}
	return views
}

// blindViews returns a view at every scale that a piece may have.
func (b *Box) blindViews(pieces int) (views []view) {
	const leastPixels = 12      // to a piece, below which nothing is found
	fewest, most := 6.0, 9000.0 // pieces' areas in the whole photo
	if n := float64(pieces); n > 0 {
		fewest, most = 0.5*n, min(8*n, max(most, 2*n))
	}
	area := b.size.X * b.size.Y
	least := max(math.Sqrt(area/most), leastPixels)
	for size := max(math.Sqrt(area/fewest), least); size >= least; size /= scaleStep {
		views = append(views, newView(b.picture, geom.Scaling(size, geom.Point{}), geom.Box{Max: b.size.Mul(1 / size)}))
	}
	return views
}
