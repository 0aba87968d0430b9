package art

import (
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
	if brighter.Variance > 0.3 || !brighter.Small || flat.Variance < 5 {
		t.Errorf("the misfit is %+v in brighter light, and %+v without the shading", brighter, flat)
	}
}
