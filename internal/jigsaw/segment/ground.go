package segment

import (
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// ground is what lies round a piece.
type ground struct {
	behind tone    // its colour
	axis   tone    // of light on it
	noise  float32 // levels that it alone can differ by
	dirt   float32 // levels that smudges and shadows on it can differ by

	touching float64 // share of the outline beside which there is card instead
}

func (g ground) showsShadows() bool {
	const dark = 70 // levels
	return g.behind.y > dark
}

// groundOf measures the view a little way outside an outline.
func (v *view) groundOf(outline geom.Polygon) (g ground) {
	const (
		away       = 0.14 // sizes: past most shadows
		within     = 0.04 // sizes: past the blur of the edge
		noiseReach = 2.5  // times the median step in the ground
		dirtShare  = 0.2  // of the piece's usual contrast
		leastNoise = 7    // levels that an edge must have to be more than JPEG's ringing
	)
	var outside, inside []tone
	for i := 0; i < len(outline); i += 2 {
		normal := outline.Outward(i, 2).Mul(v.size)
		if at := outline[i].Add(normal.Mul(away)); raster.Sample(v.maps[spot.Card], at) < even/2 {
			outside = append(outside, toneAt(v.color, at))
		}
		if raster.Sample(v.maps[spot.Contact], outline[i]) > even && raster.Sample(v.maps[spot.Card], outline[i].Add(normal.Mul(within))) > even {
			g.touching += 2 / float64(len(outline))
		}
		inside = append(inside, toneAt(v.color, outline[i].Sub(normal.Mul(within))))
	}
	g.behind = medianTone(outside)
	difference := func(t tone) float32 { return t.minus(g.behind).length() }
	var steps []tone // from place to place, which leaves out shadows and uneven light
	for i := 1; i < len(outside); i++ {
		steps = append(steps, outside[i].minus(outside[i-1]))
	}
	g.axis, g.noise = lightAxis(g.behind), max(noiseReach*medianOf(steps, tone.length), leastNoise)
	g.dirt = max(g.noise, dirtShare*medianOf(inside, difference))
	return g
}

func medianOf(tones []tone, of func(tone) float32) float32 {
	values := make([]float32, len(tones))
	for i, t := range tones {
		values[i] = of(t)
	}
	return stats.Median(values)
}

func medianTone(tones []tone) tone {
	return tone{
		medianOf(tones, func(t tone) float32 { return t.y }),
		medianOf(tones, func(t tone) float32 { return t.cb }),
		medianOf(tones, func(t tone) float32 { return t.cr }),
	}
}
