package render

import (
	"image/color"
	"math"
	"testing"

	"puzzler/internal/geom"
)

func square(x, y, side float64) geom.Polygon {
	return geom.Polygon{geom.Pt(x, y), geom.Pt(x+side, y), geom.Pt(x+side, y+side), geom.Pt(x, y+side)}
}

func TestShapesCoverTheirArea(t *testing.T) {
	const far = 1e9
	ring, line := circle(geom.Pt(50, 50), 30, 1000), geom.Polygon{geom.Pt(20, 20), geom.Pt(20, 20), geom.Pt(50, 60)}
	for name, c := range map[string]struct {
		draw func(dc *Canvas)
		area float64
	}{
		"rectangle":   {func(dc *Canvas) { Rectangle(dc, 10.3, 10.6, 20.5, 7.25, Paper) }, 20.5 * 7.25},
		"translucent": {func(dc *Canvas) { Rectangle(dc, 10, 10, 20, 20, Translucent(Paper, 0.25)) }, 100},
		"ellipse":     {func(dc *Canvas) { Ellipse(dc, geom.Pt(50, 50), geom.Pt(30, 10), Paper) }, 300 * math.Pi},
		"holes":       {func(dc *Canvas) { Fill(dc, square(10, 10, 80), Paper, square(20, 20, 10), nil, square(60, 60, -20)) }, 5900},
		"round caps":  {func(dc *Canvas) { Polyline(dc, line, Paper, 10) }, 500 + 25*math.Pi},
		"round joins": {func(dc *Canvas) { Polygon(dc, square(20, 20, 50), Paper, 10) }, 1900 + 25*math.Pi},
		"a wide pen":  {func(dc *Canvas) { Polygon(dc, ring, Paper, 20) }, 1200 * math.Pi},
		"a hairline":  {func(dc *Canvas) { Polygon(dc, ring, Paper, 0.5) }, 30 * math.Pi},
		"dashes":      {func(dc *Canvas) { Dashed(dc, square(20, 20, 60), Paper, 2, 5, 15) }, 12 * (10 + math.Pi)},
		"far outside": {func(dc *Canvas) {
			Fill(dc, geom.Polygon{geom.Pt(-far, -far), geom.Pt(far, far), geom.Pt(far, -far)}, Paper)
		}, 5000},
		"not a number":  {func(dc *Canvas) { Polygon(dc, square(20, math.NaN(), 50), Paper, 10) }, 0},
		"endless":       {func(dc *Canvas) { Fill(dc, square(20, 20, math.Inf(1)), Paper) }, 0},
		"with no point": {func(dc *Canvas) { Polygon(dc, nil, Paper, 10) }, 0},
	} {
		dc, area := Blank(100, 100, color.Black), 0.0
		c.draw(dc)
		for i := 0; i < len(dc.img.Pix); i += 4 {
			area += float64(dc.img.Pix[i]) / 255
		}
		if math.Abs(area-c.area) > 0.02*c.area || !dc.img.Opaque() {
			t.Errorf("%s covers %.1f pixels, want %.1f; opaque: %v", name, area, c.area, dc.img.Opaque())
		}
	}
}

func TestBlendIsWithinALevelOfExact(t *testing.T) {
	for opacity := range 256 {
		for share := range 256 {
			pixel := []uint8{255, 0, 100, 255}
			blend(pixel, []uint8{uint8(share)}, color.RGBA{uint8(opacity), uint8(opacity), 0, uint8(opacity)})
			over := float64(opacity*share) / (255 * 255)
			if pixel[0] < 254 || pixel[3] != 255 || math.Abs(float64(pixel[1])-255*over) > 1.01 || math.Abs(float64(pixel[2])-100*(1-over)) > 1 {
				t.Fatalf("opacity %d and coverage %d give %v", opacity, share, pixel)
			}
		}
	}
}
