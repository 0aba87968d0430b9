package art

import (
	"math"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

func TestMisfitHeedsShadingAndNotLight(t *testing.T) {
	const side = 106
	ramp := func(level, rise float32) pyramid {
		c := raster.NewColor(side, side)
		for i := range c.Y.Pix {
			c.Y.Pix[i], c.Cb.Pix[i], c.Cr.Pix[i] = raster.Byte(level+rise*float32(i%side)/side), raster.NoChroma, raster.NoChroma
		}
		return newPyramid(c)
	}
	// Its weight is partial, as near a rim.
	pr := &piecePrint{colours: ramp(60, 20), inside: raster.Uniform(side, side, uint8(150)), extent: geom.Box{}.Grow(0.5)}
	brighter, flat := (&Box{picture: ramp(160, 20)}).misfit(pr, toMask), (&Box{picture: ramp(70, 0)}).misfit(pr, toMask)
	if math.Abs(brighter) > 0.3 || flat < 5 {
		t.Errorf("the misfit is %.2f in brighter light, and %.2f without the shading", brighter, flat)
	}
}
