package locate

import (
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// leftovers looks for what the search may have missed, going by the size and the white of the cards it found.
// What the judge now accepts joins the cards; the corners of the rest are returned.
func (s *search) leftovers(symbols []Symbol) []geom.Polygon {
	const markMargin, sameCard = 1.2, 1.6 // times a mark's size; in the size of a card's frame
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
		suspects = append(suspects, mark.scaled(markMargin))
	}
	var kept []Frame
	var unread []geom.Polygon
	for _, box := range suspects {
		// One report will do for all the symbols of a card.
		reach := sameCard * s.cards.nearest(box.Centre).Frame.size()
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
	const slip = 0.2 // symbols by which the patch may be off centre
	f := frameOfCard(patch)
	_, taken := s.takeBest([]Frame{f, f.shifted(slip), f.shifted(-slip)}, 0)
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
	const (
		smallest, largest        = 0.6, 1.6  // cards
		leastSquareness, longest = 0.78, 2.2 // round corners and a slant take some of each
	)
	return p.cards > smallest && p.cards < largest && p.squareness > leastSquareness && p.aspect < longest
}

// patchesOf lists the blobs of a mask that are about as large as a card, or as part of one or a heap.
func (s *search) patchesOf(m spareMap, mask *raster.Gray) []patch {
	const (
		leastArea         = 40     // px of the map
		smallest, largest = 0.2, 4 // cards
		leastFilled       = 0.4    // of its hull: the symbols leave holes
	)
	var patches []patch
	for _, blob := range raster.Blobs(raster.Open(mask, 1), leastArea) {
		hull := m.outline(blob)
		near, area := s.cards.nearest(hull.Centroid()), hull.Area()
		cards := area / near.Corners.Area()
		if filled := float64(blob.Area*m.factor*m.factor) / area; cards < smallest || cards > largest || filled < leastFilled {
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
	const longest, leastSquareness, dimmest = 4, 0.6, 0.82 // of part of a card; the last beside the nearest card's white
	var boxes []Frame
	for _, p := range s.patchesOf(m, m.paper) {
		if p.isWholeCard() || p.aspect < longest && p.squareness > leastSquareness && m.brightness(p.Blob) > dimmest*p.near.white.luma && m.holdsInk(p.Blob) {
			boxes = append(boxes, p.box)
		}
	}
	return boxes
}

// shadedCards boxes what has the shape of a card and a symbol in its middle, but lies in too different a light to pass for paper.
func (s *search) shadedCards(m spareMap, symbols []Symbol) []Frame {
	const leastScore, usualSize, sizeRatio = 0.4, 0.4, 1.6 // of the symbol, whose size is a share of the card's
	var boxes []Frame
	for _, p := range s.patchesOf(m, m.lit) {
		middle := p.box.Box(0.3, 0.5)
		if p.isWholeCard() && slices.ContainsFunc(symbols, func(symbol Symbol) bool {
			return symbol.score > leastScore && alike(symbol.box.size(), usualSize*p.box.size(), sizeRatio) && middle.Contains(symbol.box.Centre)
		}) {
			boxes = append(boxes, p.box)
		}
	}
	return boxes
}

// spareMarks boxes what looks like a symbol, or half of one, or a row of them, and has paper round it.
// On a white table there is no other sign of a card.
func (s *search) spareMarks(m spareMap, symbols []Symbol) []Frame {
	const (
		leastScore                          = 0.35
		smallestWhole, smallestInk, largest = 0.4, 0.35, 1.5 // in the size of a card's frame
		longest                             = 5              // times its width; more is a pen or a card's edge
		leastArea, thinnest                 = 12, 3          // px of the map
	)
	var marks []Frame
	add := func(box Frame, smallest float64) {
		near := s.cards.nearest(box.Centre)
		size := box.size() / near.Frame.size()
		if size > smallest && size < largest && box.Along.Len() < longest*box.Across.Len() && m.surrounds(box) && m.mayBeSymbol(box, near) {
			marks = append(marks, box)
		}
	}
	for _, symbol := range symbols {
		if symbol.score > leastScore {
			add(symbol.box, smallestWhole)
		}
	}
	for _, blob := range raster.Blobs(m.ink, leastArea) {
		if min(blob.Box.Dx(), blob.Box.Dy()) >= thinnest {
			add(boxOf(m.outline(blob)), smallestInk)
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
