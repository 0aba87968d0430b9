package locate

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// leftovers looks for what the search may have missed, going by the size and the white of the cards it found.
// What the judge now accepts joins the cards; the corners of the rest are returned.
func (s *search) leftovers(symbols []Symbol) []geom.Polygon {
	if len(s.cards) == 0 {
		return nil
	}
	spare := s.sparePaper()
	var unread []geom.Polygon
	note := func(outline geom.Polygon) {
		centre := outline.Centroid()
		if !s.covered(centre) && !slices.ContainsFunc(unread, func(p geom.Polygon) bool { return p.Contains(centre) }) {
			unread = append(unread, outline)
		}
	}
	for _, patch := range spare.patches(s) {
		if !s.rescue(patch) {
			note(boxOf(patch).Box(1, 1))
		}
	}
	for _, mark := range spare.marks(s) {
		note(boxOf(mark).Box(1.2, 1.2))
	}
	for _, symbol := range symbols {
		if s.isOpen(row{symbols: []*Symbol{&symbol}}) && spare.surrounds(symbol.box) && symbol.score > 0.4 {
			note(symbol.box.Box(1.2, 1.2))
		}
	}
	return unread
}

func (s *search) covered(p geom.Point) bool {
	return slices.ContainsFunc(s.cards, func(c Card) bool { return c.Corners.Contains(p) })
}

// rescue tries a patch of paper as a card whose symbols were too faint to find.
func (s *search) rescue(patch geom.Polygon) bool {
	box := unslantedBox(patch, s.nearest(patch.Centroid()).Frame)
	if !s.takeBest([]Frame{{box.Centre, box.Across.Mul(-1 / cardAlong), box.Along.Mul(1 / cardAcross)}}, 0) {
		return false
	}
	card := &s.cards[len(s.cards)-1]
	card.Corners, card.Edges = findEdges(s.photo, card.Frame)
	return true
}

// spare is a small map of what lies outside the cards.
type spare struct {
	paper, ink *raster.Gray // masks: as white as the nearest card, and coloured beside that white
	factor     int
}

func (s *search) sparePaper() spare {
	const pixelsAlong = 7 // the least in half a symbol's length
	size := math.Inf(1)
	for _, card := range s.cards {
		size = min(size, card.Frame.size())
	}
	view := s.photo.View(size / pixelsAlong)
	w, h := view.level.Y.W, view.level.Y.H
	m := spare{raster.New[uint8](w, h), raster.New[uint8](w, h), int(1 / view.scale)}
	const tile = 8 // px that share a nearest card
	for top := 0; top < h; top += tile {
		for left := 0; left < w; left += tile {
			white := s.nearest(raster.Unshrink(geom.Pt(float64(left+tile/2), float64(top+tile/2)), m.factor)).white
			for y := top; y < min(top+tile, h); y++ {
				for i := y*w + left; i < y*w+min(left+tile, w); i++ {
					m.paper.Pix[i], m.ink.Pix[i] = classify(view.level.Y.Pix[i], view.level.Cb.Pix[i], view.level.Cr.Pix[i], white)
				}
			}
		}
	}
	for _, card := range s.cards {
		area := raster.Fill(card.Corners.Map(func(p geom.Point) geom.Point { return view.place(card.Frame.Centre.Lerp(p, 1.06)) }), m.paper.Bounds())
		area.Paint(m.paper, m.paper.Bounds().Min, 0)
		area.Paint(m.ink, m.ink.Bounds().Min, 0)
	}
	return m
}

// cardWhite is the brightness of a card's margin, and its chroma divided by that.
func cardWhite(view View, f Frame) [3]float32 {
	var samples [][3]float32
	for _, p := range append(f.Box(1.15, 1.45), f.Box(1.17, 0.5)...) {
		samples = append(samples, view.level.Sample(view.place(p)))
	}
	slices.SortFunc(samples, func(a, b [3]float32) int { return int(a[0] - b[0]) })
	c := samples[len(samples)*5/8]
	luma := c[0] + noiseFloor
	return [3]float32{luma, (c[1] - raster.NoChroma) / luma, (c[2] - raster.NoChroma) / luma}
}

func classify(y, cb, cr uint8, white [3]float32) (paper, ink uint8) {
	const dimmest, paperTint, inkTint = 0.72, 0.05, 0.035
	luma := float32(y) + noiseFloor
	blue, red := float32(cb)-raster.NoChroma-luma*white[1], float32(cr)-raster.NoChroma-luma*white[2]
	tint := (blue*blue + red*red) / (white[0] * white[0])
	if luma > dimmest*white[0] && tint < paperTint*paperTint {
		paper = raster.On
	}
	if tint > inkTint*inkTint && luma < white[0] {
		ink = raster.On
	}
	return paper, ink
}

func (m spare) enlarge(outline geom.Polygon) geom.Polygon {
	return outline.Map(func(p geom.Point) geom.Point { return raster.Unshrink(p, m.factor) })
}

// patches outlines the pieces of paper that are shaped like a card, or like part of one with something printed on it.
func (m spare) patches(s *search) []geom.Polygon {
	var patches []geom.Polygon
	for _, blob := range raster.Blobs(raster.Open(m.paper, 1), 40) {
		hull := m.enlarge(hullOf(blob))
		card := s.nearest(hull.Centroid())
		area, box := hull.Area(), unslantedBox(hull, card.Frame)
		cards, squareness := area/card.Corners.Area(), area/(4*box.size()*box.size())
		filled := float64(blob.Area*m.factor*m.factor) / area
		whole := cards > 0.65 && cards < 1.5 && squareness > 0.85 && filled > 0.4 && box.Along.Len() < 3*box.Across.Len()
		printed := cards > 0.25 && cards < 2.5 && filled > 0.4 && m.holdsInk(blob)
		if whole || printed {
			patches = append(patches, hull)
		}
	}
	return patches
}

// holdsInk reports whether a fair amount of colour lies between a blob's runs.
func (m spare) holdsInk(blob raster.Blob) bool {
	inked := 0
	for i, run := range blob.Runs[1:] {
		if before := blob.Runs[i]; before.Y == run.Y {
			for _, v := range m.ink.Row(int(run.Y))[before.X1:run.X0] {
				inked += int(v / raster.On)
			}
		}
	}
	return 25*inked > blob.Area
}

// marks outlines the patches of colour, from half a symbol to a row of them, that have paper round them.
func (m spare) marks(s *search) []geom.Polygon {
	var marks []geom.Polygon
	for _, blob := range raster.Blobs(m.ink, 12) {
		if min(blob.Box.Dx(), blob.Box.Dy()) < 3 {
			continue
		}
		hull := m.enlarge(hullOf(blob))
		box := boxOf(hull)
		if size := box.size() / s.nearest(box.Centre).Frame.size(); size > 0.35 && size < 1.5 && m.surrounds(box) {
			marks = append(marks, hull)
		}
	}
	return marks
}

// surrounds reports whether most of what the picture shows round a box is spare paper.
func (m spare) surrounds(box Frame) bool {
	margin := 0.15*box.size() + float64(m.factor)
	shown, paper := 0, 0
	for _, p := range box.Box(1+margin/box.Along.Len(), 1+margin/box.Across.Len()).Resample(24) {
		if x, y := int(math.Floor(p.X/float64(m.factor))), int(math.Floor(p.Y/float64(m.factor))); m.paper.Inside(x, y) {
			shown++
			paper += int(m.paper.At(x, y) / raster.On)
		}
	}
	return shown >= 8 && 10*paper >= 6*shown
}
