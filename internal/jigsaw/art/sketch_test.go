package art

import (
	"image"
	"math"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// A print of faint stripes lies in a window of the picture, with bold checks close round it.
func TestASketchIsReadBeneathThePrintAlone(t *testing.T) {
	paint := func(side int, toUnits geom.Homography, surround func(geom.Point) float64) pyramid {
		c := raster.NewColor(side, side)
		for i := range c.Y.Pix {
			at := toUnits.Apply(geom.Pt(float64(i%side), float64(i/side)))
			c.Y.Pix[i], c.Cb.Pix[i], c.Cr.Pix[i] = raster.Byte(float32(120+8*math.Sin(9*at.X)+12*at.Y+surround(at))), raster.NoChroma, raster.NoChroma
		}
		return newPyramid(c)
	}
	toBox := geom.NewRigid(math.Pi/2, geom.Pt(2.5, 3.5)).Homography().Then(geom.Scaling(42, geom.Point{}))
	picture := paint(252, toBox.Inverse(), func(at geom.Point) float64 {
		if max(math.Abs(at.X), math.Abs(at.Y)) < 0.62 {
			return 0
		}
		return math.Copysign(90, math.Sin(7*at.X)*math.Sin(5*at.Y))
	})
	pr := &piecePrint{colours: paint(106, toMask.Inverse(), func(geom.Point) float64 { return 0 }), inside: raster.New[uint8](106, 106), extent: geom.Box{}.Grow(0.5), level: unmoved}
	raster.Fill(geom.Polygon{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}}.Map(toMask.Apply), pr.inside.Bounds()).Paint(pr.inside, image.Point{}, raster.On)
	best := newSketch(picture, view{toBox: geom.Scaling(42, geom.Point{}), extent: geom.Box{Max: geom.Pt(6, 6)}}).sweep(pr, turnsFrom(0, 8), 3)[0]
	if corner := geom.Pt(0.5, 0.5); best.toBox.Apply(corner).Dist(toBox.Apply(corner)) > 6 || best.score < 0.8 {
		t.Errorf("its corner goes to %.0f, not %.0f, with a score of %.2f", best.toBox.Apply(corner), toBox.Apply(corner), best.score)
	}
}
