package segment

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// tone is a colour as brightness and two chroma values that are zero for grey,
// so that a shadow scales all three alike.
type tone [3]float32

func toneOf(v [3]float32) tone { return tone{v[0], v[1] - raster.NoChroma, v[2] - raster.NoChroma} }

func toneAt(c raster.Color, i int) tone {
	return tone{float32(c.Y.Pix[i]), float32(c.Cb.Pix[i]) - raster.NoChroma, float32(c.Cr.Pix[i]) - raster.NoChroma}
}

func (t tone) plus(u tone) tone     { return tone{t[0] + u[0], t[1] + u[1], t[2] + u[2]} }
func (t tone) minus(u tone) tone    { return tone{t[0] - u[0], t[1] - u[1], t[2] - u[2]} }
func (t tone) times(k float32) tone { return tone{t[0] * k, t[1] * k, t[2] * k} }
func (t tone) dot(u tone) float32   { return t[0]*u[0] + t[1]*u[1] + t[2]*u[2] }

func sqrt32(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }

const (
	tilesAcross   = 24  // tiles along the longer side: light changes little over one
	leastTile     = 10  // px: a smaller one only costs time
	tileTolerance = 11  // levels by which background may differ from the next tile's
	tileShare     = 0.1 // of a tile's pixels must be background for it to be measured
	tintWeight    = 2   // a change of hue tells more than one of brightness, which light also causes
	shadowTint    = 0.3 // levels of tint that a shadow may have for each level of darkening
	shadowWeight  = 0.5 // of a darkening counts, since it may be only a shadow
)

// lightAxis returns the unit direction in which more light moves a background.
func lightAxis(background tone) tone {
	const floor = 25 // levels added so that the axis of black is grey, not noise
	background[0] += floor
	return background.times(1 / sqrt32(background.dot(background)))
}

// unlikeness combines a change along the axis of light and the square of that across it.
// A darkening counts only by the given share, and excuses the slight tint that shadows have.
func unlikeness(light, tint2, darkShare float32) float32 {
	if light < 0 {
		tint2, light = max(tint2-shadowTint*shadowTint*light*light, 0), darkShare*light
	}
	return sqrt32(light*light + tintWeight*tintWeight*tint2)
}

// background is the colour behind the pieces, tile by tile.
type background struct {
	tiles *raster.Plane[tone]
	side  int // of a tile, px
}

// commonTones returns the colours that the background may have: the commonest of all and, where
// they differ, the commonest along the edge (round one large piece) and the next commonest in the middle (paper on a large table).
func commonTones(c raster.Color) []tone {
	var edge, middle []tone
	all := make([]tone, 0, len(c.Y.Pix)/2+c.Y.H)
	for y := range c.Y.H {
		for x := min(y%2, c.Y.W-1); x < c.Y.W; x += 2 {
			t, across, down := toneAt(c, y*c.Y.W+x), min(x, c.Y.W-1-x), min(y, c.Y.H-1-y)
			all = append(all, t)
			if min(across, down) <= min(c.Y.W, c.Y.H)/40 {
				edge = append(edge, t)
			}
			if across >= c.Y.W/4 && down >= c.Y.H/4 {
				middle = append(middle, t)
			}
		}
	}
	tones := []tone{commonest(all)}
	known := func(t tone, levels float32) bool {
		return slices.ContainsFunc(tones, func(u tone) bool { return t.minus(u).dot(t.minus(u)) <= levels*levels })
	}
	if t := commonest(edge); !known(t, tileTolerance) {
		tones = append(tones, t)
	}
	const leastShare = 0.1 // of the middle
	for least := leastShare * float64(len(middle)); len(tones) < 4; tones = append(tones, commonest(middle)) {
		if middle = slices.DeleteFunc(middle, func(t tone) bool { return known(t, 2*tileTolerance) }); float64(len(middle)) <= least {
			break
		}
	}
	return tones
}

func commonest(tones []tone) tone {
	bin := func(t tone) int { return int(t[0])>>4<<8 | int(t[1]+136)>>4&15<<4 | int(t[2]+136)>>4&15 }
	var counts [1 << 12]int32
	best := 0
	for _, t := range tones {
		b := bin(t)
		if counts[b]++; counts[b] > counts[best] {
			best = b
		}
	}
	var sum tone
	for _, t := range tones {
		if bin(t) == best {
			sum = sum.plus(t)
		}
	}
	return sum.times(1 / float32(counts[best]))
}

// fitBackground follows the seed colour from tile to tile, and so through uneven light.
func fitBackground(c raster.Color, seed tone) background {
	side := max(max(c.Y.W, c.Y.H)/tilesAcross, leastTile)
	b := background{raster.New[tone]((c.Y.W+side-1)/side, (c.Y.H+side-1)/side), side}
	shares, most := make([]float32, len(b.tiles.Pix)), float32(0)
	for i := range shares {
		b.tiles.Pix[i], shares[i] = b.measure(c, i, seed)
		most = max(most, shares[i])
	}
	known := raster.New[bool](b.tiles.W, b.tiles.H)
	for i, share := range shares {
		known.Pix[i] = share >= most/2
	}
	// Tiles that show background are taken before those that only inherit it.
	for _, needed := range []float32{tileShare, 0} {
		for b.spread(c, known, needed) {
		}
	}
	b.tiles = medianTiles(b.tiles)
	return b
}

// spread measures the tiles next to known ones, and reports whether any had the needed share of background.
func (b background) spread(c raster.Color, known *raster.Plane[bool], needed float32) bool {
	var grown []int
	for i, done := range known.Pix {
		if done {
			continue
		}
		var sum tone
		count := float32(0)
		for k := range 9 {
			if x, y := i%known.W+k%3-1, i/known.W+k/3-1; known.At(x, y) {
				sum, count = sum.plus(b.tiles.At(x, y)), count+1
			}
		}
		if count == 0 {
			continue
		}
		if measured, share := b.measure(c, i, sum.times(1/count)); share >= needed {
			b.tiles.Pix[i], grown = measured, append(grown, i)
		}
	}
	for _, i := range grown {
		known.Pix[i] = true
	}
	return len(grown) > 0
}

// measure returns the mean of a tile's pixels that are near the guess, and their share.
func (b background) measure(c raster.Color, tile int, guess tone) (tone, float32) {
	const samplesAcross = 10
	box := image.Rect(0, 0, b.side, b.side).Add(image.Pt(tile%b.tiles.W, tile/b.tiles.W).Mul(b.side)).Intersect(c.Y.Bounds())
	step, share := max(b.side/samplesAcross, 2), float32(0)
	for _, tolerance := range []float32{tileTolerance, tileTolerance * 0.7} {
		var sum tone
		var near, all float32
		for y := box.Min.Y; y < box.Max.Y; y += step {
			for x := box.Min.X; x < box.Max.X; x += step {
				all++
				if d := toneAt(c, y*c.Y.W+x).minus(guess); d.dot(d) < tolerance*tolerance {
					sum, near = sum.plus(d), near+1
				}
			}
		}
		if near < tileShare*all {
			break
		}
		guess, share = guess.plus(sum.times(1/near)), near/all
	}
	return guess, share
}

// medianTiles undoes single tiles that drifted into print of nearly the background's colour.
func medianTiles(tiles *raster.Plane[tone]) *raster.Plane[tone] {
	out := raster.New[tone](tiles.W, tiles.H)
	for i := range out.Pix {
		for channel := range 3 {
			var around [9]float32
			for k := range around {
				around[k] = tiles.At(i%tiles.W+k%3-1, i/tiles.W+k/3-1)[channel]
			}
			out.Pix[i][channel] = stats.Median(around[:])
		}
	}
	return out
}

// at returns the background's colour at a point.
func (b background) at(p geom.Point) tone {
	u, v := (p.X+0.5)/float64(b.side)-0.5, (p.Y+0.5)/float64(b.side)-0.5
	x, y := int(math.Floor(u)), int(math.Floor(v))
	fx, fy := float32(u-float64(x)), float32(v-float64(y))
	top := b.tiles.At(x, y).times(1 - fx).plus(b.tiles.At(x+1, y).times(fx))
	bottom := b.tiles.At(x, y+1).times(1 - fx).plus(b.tiles.At(x+1, y+1).times(fx))
	return top.times(1 - fy).plus(bottom.times(fy))
}

// difference returns how unlike the background each pixel is, in levels.
func (b background) difference(c raster.Color) *raster.Gray {
	const stride = 8 // px over which the background is taken as constant
	out := raster.New[uint8](c.Y.W, c.Y.H)
	for y := range out.H {
		for x0 := 0; x0 < out.W; x0 += stride {
			behind := b.at(geom.Pt(float64(x0+stride/2), float64(y)))
			axis := lightAxis(behind)
			for i := y*out.W + x0; i < y*out.W+min(x0+stride, out.W); i++ {
				d0, d1, d2 := float32(c.Y.Pix[i])-behind[0], float32(c.Cb.Pix[i])-raster.NoChroma-behind[1], float32(c.Cr.Pix[i])-raster.NoChroma-behind[2]
				light := d0*axis[0] + d1*axis[1] + d2*axis[2]
				tint2 := d0*d0 + d1*d1 + d2*d2 - light*light
				out.Pix[i] = raster.Byte(unlikeness(light, tint2, shadowWeight))
			}
		}
	}
	return out
}
