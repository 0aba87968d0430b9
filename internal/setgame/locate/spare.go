package locate

import (
	"cmp"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// A white is the colour of paper: its brightness above the noise floor, and its chroma divided by that.
type white struct{ luma, blue, red float32 }

func whiteFrom(y, cb, cr float32) white {
	luma := y + noiseFloor
	return white{luma, (cb - raster.NoChroma) / luma, (cr - raster.NoChroma) / luma}
}

// whiteOf is the colour of a card's margin.
func whiteOf(photo *Photo, f Frame) white {
	view := photo.View(f.size() / 8)
	var samples []white
	for _, p := range append(f.Box(1.15, 1.45), f.Box(1.17, 0.5)...) {
		c := view.level.Sample(view.place(p))
		samples = append(samples, whiteFrom(c[0], c[1], c[2]))
	}
	slices.SortFunc(samples, func(a, b white) int { return cmp.Compare(a.luma, b.luma) })
	return samples[len(samples)*5/8]
}

// tint is the squared difference in colour from w.
func (w white) tint(other white) float32 {
	return (other.blue-w.blue)*(other.blue-w.blue) + (other.red-w.red)*(other.red-w.red)
}

// spareMap is a small map of what lies outside the cards.
type spareMap struct {
	level    raster.Color
	darkness *raster.Gray // as Photo.Ink gives it
	covered  *raster.Gray // mask of the cards
	inks     []geom.Point // the tints that the deck's inks may have
	paper    *raster.Gray // mask of what is as white as the nearest card
	lit      *raster.Gray // mask of what is bright enough for a card in deep shadow, whatever its colour
	ink      *raster.Gray // mask of what is darker than its surroundings, and coloured beside that white
	factor   int          // pixels of the photo in one of the map's
}

func newSpareMap(photo *Photo, cards found) spareMap {
	const pixelsAlong = 7 // the least in half a symbol's length
	size := math.Inf(1)
	for _, card := range cards {
		size = min(size, card.Frame.size())
	}
	index := min(max(int(math.Log2(size/pixelsAlong)), 0), len(photo.Levels)-paperLevels-1)
	level := photo.Levels[index]
	mask := func() *raster.Gray { return raster.New[uint8](level.Y.W, level.Y.H) }
	m := spareMap{level: level, darkness: photo.Ink(index), covered: mask(), paper: mask(), lit: mask(), ink: mask(), inks: slices.Clone(usualInks), factor: 1 << index}
	const tile = 8 // px that share a nearest card
	for y := 0; y < level.Y.H; y += tile {
		for x := 0; x < level.Y.W; x += tile {
			near := cards.nearest(raster.Unshrink(geom.Pt(float64(x+tile/2), float64(y+tile/2)), m.factor))
			m.classify(image.Rect(x, y, x+tile, y+tile).Intersect(m.paper.Bounds()), near.white)
		}
	}
	view := photo.View(float64(m.factor))
	for _, card := range cards {
		area := raster.Fill(card.Corners.Map(func(p geom.Point) geom.Point { return view.place(card.Frame.Centre.Lerp(p, 1.06)) }), m.paper.Bounds())
		symbols := card.Frame.Box(1.15, float64(card.Symbols)/2+0.05)
		m.inks = append(m.inks, m.markingIn(symbols, func(int) bool { return true }).tint)
		area.Paint(m.covered, image.Point{}, raster.On)
		area.Paint(m.paper, image.Point{}, 0)
		area.Paint(m.lit, image.Point{}, 0)
		area.Paint(m.ink, image.Point{}, 0)
	}
	return m
}

func (m spareMap) whiteAt(pixel int) white {
	return whiteFrom(float32(m.level.Y.Pix[pixel]), float32(m.level.Cb.Pix[pixel]), float32(m.level.Cr.Pix[pixel]))
}

// classify fills in one tile of the masks.
func (m spareMap) classify(tile image.Rectangle, card white) {
	const (
		dimmest, dimmestLit           = 0.66, 0.27       // of the card's white
		paperTint, glareTint, inkTint = 0.06, 0.12, 0.04 // distances from its colour; glare has that of the lamp
		inkDarkness                   = 24               // as Photo.Ink gives it
	)
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		for i := y*m.paper.W + tile.Min.X; i < y*m.paper.W+tile.Max.X; i++ {
			c := m.whiteAt(i)
			tint := card.tint(c)
			if c.luma > dimmest*card.luma && tint < paperTint*paperTint || c.luma > card.luma && tint < glareTint*glareTint {
				m.paper.Pix[i] = raster.On
			}
			if c.luma > dimmestLit*card.luma {
				m.lit.Pix[i] = raster.On
			}
			if m.darkness.Pix[i] > inkDarkness && tint > inkTint*inkTint {
				m.ink.Pix[i] = raster.On
			}
		}
	}
}

func (m spareMap) outline(blob raster.Blob) geom.Polygon {
	return blob.Hull(hullMargin).Map(func(p geom.Point) geom.Point { return raster.Unshrink(p, m.factor) })
}

// brightness is a blob's mean, on the scale of a white.
func (m spareMap) brightness(blob raster.Blob) float32 {
	sum := 0
	for _, run := range blob.Runs {
		for _, v := range m.level.Y.Row(int(run.Y))[run.X0:run.X1] {
			sum += int(v)
		}
	}
	return float32(sum)/float32(blob.Area) + noiseFloor
}

// holdsInk reports whether a fair amount of colour lies in a blob of paper, or between its runs.
func (m spareMap) holdsInk(blob raster.Blob) bool {
	const paperToInk = 25 // pixels; one thin outline has more ink than this
	inked := 0
	for i, run := range blob.Runs {
		from := run.X0
		if i > 0 && blob.Runs[i-1].Y == run.Y {
			from = blob.Runs[i-1].X1
		}
		for _, v := range m.ink.Row(int(run.Y))[from:run.X1] {
			inked += int(v / raster.On)
		}
	}
	return paperToInk*inked > blob.Area
}

// surrounds reports whether most of what the picture shows round a box is spare paper.
func (m spareMap) surrounds(box Frame) bool {
	const probes, leastShown, leastTenths = 24, 8, 6 // places round it, and the tenths of those shown that must be paper
	margin := 0.15*box.size() + float64(m.factor)
	shown, paper := 0, 0
	for _, p := range box.grown(margin).Box(1, 1).Resample(probes) {
		if x, y := int(math.Floor(p.X/float64(m.factor))), int(math.Floor(p.Y/float64(m.factor))); m.paper.Inside(x, y) {
			shown++
			paper += int(m.paper.At(x, y) / raster.On)
		}
	}
	return shown >= leastShown && 10*paper >= leastTenths*shown
}
