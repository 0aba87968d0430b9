package locate

import (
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
	spare := newSpareMap(s.photo, s.cards)
	var suspects []Frame
	for i, patch := range append(s.sparePatches(spare), s.shadedCards(spare, symbols)...) {
		taken := i < mostFailures && s.tryAsCard(patch)
		if !taken && s.mayBeCard(spare, patch) {
			suspects = append(suspects, patch)
		}
	}
	for _, mark := range append(s.spareMarks(spare, symbols), s.spareScraps(spare, symbols)...) {
		suspects = append(suspects, mark.scaled(1.2))
	}
	var kept []Frame
	var unread []geom.Polygon
	for _, box := range suspects {
		// One report will do for all the symbols of a card.
		reach := 1.6 * s.cards.nearest(box.Centre).Frame.size()
		repeats := func(other Frame) bool {
			return other.Centre.Dist(box.Centre) < reach || other.Box(1, 1).Contains(box.Centre)
		}
		if !s.cards.cover(box.Centre) && !slices.ContainsFunc(kept, repeats) {
			kept, unread = append(kept, box), append(unread, box.Box(1, 1))
		}
	}
	return unread
}

// frameOfCard returns the frame of the card that fills a box.
func frameOfCard(box Frame) Frame {
	return Frame{box.Centre, box.Along.Mul(1 / cardAlong), box.Across.Mul(1 / cardAcross)}
}

// tryAsCard tries a patch of paper as a card whose symbols were too faint to find.
func (s *search) tryAsCard(patch Frame) bool {
	f := frameOfCard(patch)
	_, taken := s.takeBest([]Frame{f, f.shifted(0.2), f.shifted(-0.2)}, 0)
	if taken {
		card := &s.cards[len(s.cards)-1]
		card.Corners, card.Edges = findEdges(s.photo, *card)
	}
	return taken
}

// A patch is a blob of the spare map, measured against the nearest card.
type patch struct {
	raster.Blob
	box                       Frame
	near                      *Card
	cards, aspect, squareness float64
}

func (p patch) isWholeCard() bool {
	return p.cards > 0.6 && p.cards < 1.6 && p.squareness > 0.78 && p.aspect < 2.2
}

// patchesOf lists the blobs of a mask that are about as large as a card, or as part of one or a heap.
func (s *search) patchesOf(m spareMap, mask *raster.Gray) []patch {
	var patches []patch
	for _, blob := range raster.Blobs(raster.Open(mask, 1), 40) {
		hull := m.outline(blob)
		near, area := s.cards.nearest(hull.Centroid()), hull.Area()
		cards := area / near.Corners.Area()
		if filled := float64(blob.Area*m.factor*m.factor) / area; cards < 0.2 || cards > 4 || filled < 0.4 {
			continue
		}
		box := parallelogramOf(hull)
		if near.Frame.onTable(box.Along) > near.Frame.onTable(box.Across) {
			box.Along, box.Across = box.Across.Mul(-1), box.Along
		}
		aspect := near.Frame.onTable(box.Across) / near.Frame.onTable(box.Along)
		patches = append(patches, patch{blob, box, near, cards, aspect, 4 * box.size() * box.size() / area})
	}
	return patches
}

// sparePatches boxes the pieces of paper that are shaped like a card, or have something printed on them.
func (s *search) sparePatches(m spareMap) []Frame {
	var boxes []Frame
	for _, p := range s.patchesOf(m, m.paper) {
		if p.isWholeCard() || p.aspect < 4 && p.squareness > 0.6 && m.brightness(p.Blob) > 0.82*p.near.white.luma && m.holdsInk(p.Blob) {
			boxes = append(boxes, p.box)
		}
	}
	return boxes
}

// shadedCards boxes what has the shape of a card and a symbol in its middle, but lies in too different a light to pass for paper.
func (s *search) shadedCards(m spareMap, symbols []Symbol) []Frame {
	var boxes []Frame
	for _, p := range s.patchesOf(m, m.lit) {
		middle := p.box.Box(0.3, 0.5)
		if p.isWholeCard() && slices.ContainsFunc(symbols, func(symbol Symbol) bool {
			return symbol.score > 0.4 && alike(symbol.box.size(), 0.4*p.box.size(), 1.6) && middle.Contains(symbol.box.Centre)
		}) {
			boxes = append(boxes, p.box)
		}
	}
	return boxes
}

// spareMarks boxes what looks like a symbol, or half of one, or a row of them, and has paper round it.
// On a white table there is no other sign of a card.
func (s *search) spareMarks(m spareMap, symbols []Symbol) []Frame {
	var marks []Frame
	add := func(box Frame, smallest float64) {
		near := s.cards.nearest(box.Centre)
		size := box.size() / near.Frame.size()
		if size > smallest && size < 1.5 && box.Along.Len() < 5*box.Across.Len() && m.surrounds(box) && m.mayBeSymbol(box, near) {
			marks = append(marks, box)
		}
	}
	for _, symbol := range symbols {
		if symbol.score > 0.35 {
			add(symbol.box, 0.4)
		}
	}
	for _, blob := range raster.Blobs(m.ink, 12) {
		if min(blob.Box.Dx(), blob.Box.Dy()) >= 3 {
			add(boxOf(m.outline(blob)), 0.35)
		}
	}
	return marks
}

// spareScraps boxes each huddle of faint marks on paper, which is all that glare may leave of a card's symbols.
func (s *search) spareScraps(m spareMap, symbols []Symbol) []Frame {
	const faintest, huddle = 0.2, 4 // a symbol's score; marks within a symbol's length of one of them
	var scraps []geom.Point
	for _, symbol := range symbols {
		at := symbol.box.Centre
		if symbol.score > faintest && symbol.box.size() < s.cards.nearest(at).Frame.size() && !s.cards.cover(at) && m.surrounds(symbol.box) {
			scraps = append(scraps, at)
		}
	}
	var boxes []Frame
	for _, at := range scraps {
		box := s.cards.nearest(at).Frame
		near := slices.DeleteFunc(slices.Clone(scraps), func(p geom.Point) bool { return p.Dist(at) > 2*box.size() })
		if len(near) >= huddle {
			bounds := geom.Bounds(near)
			box.Centre = bounds.Min.Lerp(bounds.Max, 0.5)
			if card := s.cards.nearest(at); m.mayBeGlared(box, card) || m.mayBeSymbol(box, card) {
				boxes = append(boxes, box)
			}
		}
	}
	return boxes
}
