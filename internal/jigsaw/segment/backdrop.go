package segment

import (
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// backdrop is the colour of the ground all over a scan, as a quadratic surface, which uneven light is near to.
type backdrop struct {
	extent    float64 // px of the scan that are 1 to the surface
	surfaces  [3][]float64
	threshold float32 // levels past which a colour is not of it
}

func (b backdrop) terms(at geom.Point) [6]float64 {
	x, y := at.X/b.extent, at.Y/b.extent
	return [6]float64{1, x, y, x * x, x * y, y * y}
}

func (b backdrop) at(p geom.Point) tone {
	var levels [3]float32
	for i, term := range b.terms(p) {
		for k := range levels {
			levels[k] += float32(term * b.surfaces[k][i])
		}
	}
	return tone{levels[0], levels[1], levels[2]}
}

// groundSamples is about how many places a backdrop is fitted to.
const groundSamples = 400

// beside returns places a little way outside some blobs, where there is no other card.
func (v *view) beside(blobs []raster.Blob) (places geom.Polygon) {
	const away = 4 // px, which is past most shadows
	for _, blob := range blobs {
		outline := blob.Outline()
		for i := 0; i < len(outline); i += len(outline)*len(blobs)/groundSamples + 1 {
			if at := outline[i].Add(outline.Outward(i, 2).Mul(away)); raster.Sample(v.maps[spot.Card], at) < even/2 {
				places = append(places, at)
			}
		}
	}
	return places
}

// backdropAt fits the colours at some places, most of which show the ground, by iteratively reweighted least squares.
func (v *view) backdropAt(places geom.Polygon, opts Options) (b backdrop, ok bool) {
	const (
		rounds              = 3
		level               = 0.01  // weight, for each sample, that keeps the surface level where there are none
		leastUnlike, unlike = 14, 4 // levels, and times the ground's own variation
	)
	color, tones := opts.shown(v.color), make([]tone, len(places))
	for i, at := range places {
		tones[i] = toneAt(color, at)
	}
	places = places.Map(v.toScan)
	b.extent = float64(v.factor * max(color.Y.W, color.Y.H))
	offs, usual := make([]float32, len(tones)), medianTone(tones)
	for i, t := range tones {
		offs[i] = t.minus(usual).length()
	}
	for range rounds {
		scale := 1 + 2*stats.Median(offs)
		for k := range b.surfaces {
			system := geom.NewLeastSquares(6)
			for i, t := range tones {
				terms, off := b.terms(places[i]), float64(offs[i]/scale)
				system.Add(terms[:], float64([3]float32{t.y, t.cb, t.cr}[k]), 1/(1+off*off*off*off))
			}
			for term := 1; term < 6; term++ {
				system.Damp(term, level)
			}
			b.surfaces[k], ok = system.Solve()
			if !ok {
				return b, false
			}
		}
		for i, t := range tones {
			offs[i] = t.minus(b.at(places[i])).length()
		}
	}
	b.threshold = max(unlike*stats.Median(offs), leastUnlike)
	return b, true
}

// unlike returns the mask of what is neither the ground nor a light shadow on it.
func (b backdrop) unlike(color raster.Color, toScan func(geom.Point) geom.Point) *raster.Gray {
	const (
		block              = 32        // px over which the ground is taken as one colour
		darkShare, deepest = 0.35, 0.6 // of a darkening that counts; of the light that a shadow can take
	)
	mask := raster.New[uint8](color.Y.W, color.Y.H)
	for top := 0; top < mask.H; top += block {
		for left := 0; left < mask.W; left += block {
			behind := b.at(toScan(geom.Pt(float64(left+block/2), float64(top+block/2))))
			axis, right := lightAxis(behind), min(left+block, mask.W)
			beyondShadow := -max(deepest*behind.length(), b.threshold)
			behind = behind.plus(tone{0, raster.NoChroma, raster.NoChroma})
			for y := top; y < min(top+block, mask.H); y++ {
				to, luma, blue, red := mask.Row(y)[left:right], color.Y.Row(y)[left:right], color.Cb.Row(y)[left:right], color.Cr.Row(y)[left:right]
				for x := range to {
					off := tone{float32(luma[x]), float32(blue[x]), float32(red[x])}.minus(behind)
					light, square := off.dot(axis), off.dot(off)
					if light > b.threshold || light < beyondShadow || tintWeight*tintWeight*square > b.threshold*b.threshold && unlikeness(light, square-light*light, darkShare) > b.threshold {
						to[x] = raster.On
					}
				}
			}
		}
	}
	return mask
}
