package art

import (
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// ramp returns a grey picture the size of a print's mask, which grows brighter to the right.
func ramp(level, rise float32) pyramid {
	const side = 106
	c := raster.NewColor(side, side)
	for i := range c.Y.Pix {
		c.Y.Pix[i], c.Cb.Pix[i], c.Cr.Pix[i] = raster.Byte(level+rise*float32(i%side)/side), raster.NoChroma, raster.NoChroma
	}
	return newPyramid(c)
}

// rampPrint returns a square print whose weight is partial, as near a rim.
func rampPrint() *piecePrint {
	return &piecePrint{colours: ramp(60, 20), inside: raster.Uniform(106, 106, uint8(150)), extent: geom.Box{}.Grow(0.5)}
}

func TestMisfitHeedsShadingAndNotLight(t *testing.T) {
	brighter, flat := (&Box{picture: ramp(160, 20)}).misfit(rampPrint(), toMask), (&Box{picture: ramp(70, 0)}).misfit(rampPrint(), toMask)
	if brighter.Variance > 0.3 || !brighter.Small || flat.Variance < 5 {
		t.Errorf("the misfit is %+v in brighter light, and %+v without the shading", brighter, flat)
	}
	if reversed := (&Box{picture: ramp(90, -20)}).misfit(rampPrint(), toMask); reversed.Small {
		t.Errorf("the misfit is %+v with the shading reversed", reversed)
	}
}

func TestAPlaceMostlyOffThePictureSaysNothing(t *testing.T) {
	for shift, shown := range map[float64]bool{40: true, 65: false, 500: false} {
		misfit := (&Box{picture: ramp(60, 20)}).misfit(rampPrint(), toMask.Then(geom.Scaling(1, geom.Pt(0, shift))))
		if misfit.Shown != shown || misfit.Small != shown {
			t.Errorf("%v px down, the misfit is %+v", shift, misfit)
		}
	}
}

func TestAnEmptyPrintIsLikeNothing(t *testing.T) {
	pr := rampPrint()
	pr.borders = []geom.Line{{Origin: geom.Pt(0, -0.5), Dir: geom.Pt(1, 0)}}
	if pr.cropped() == nil {
		t.Error("nothing is left of a border piece")
	}
	pr.borders = append(pr.borders, geom.Line{Origin: geom.Pt(0, 0.5), Dir: geom.Pt(-1, 0)})
	if pr.cropped() != nil {
		t.Error("something is left between two borders")
	}
	clear(pr.inside.Pix)
	if f, _ := newAligner(ramp(60, 20), pr, roughPerUnit).lay(toMask); f.evidence() != 0 {
		t.Errorf("its likeness is %v, and that of its shading %v", f.likeness, f.shading)
	}
}
