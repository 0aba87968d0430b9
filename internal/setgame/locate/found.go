package locate

import (
	"math"
	"slices"

	"puzzler/internal/geom"
)

// found is the cards so far, which show what another must look like and where it can lie.
type found []Card

// The least brightness of a card beside the nearest other: in any shadow, and in about the same light.
const deepestShadow, sameLight = 0.38, 0.7

// enoughToCompare reports whether there are so many cards that a false one among them does little harm.
func (cards found) enoughToCompare() bool { return len(cards) >= 3 }

// nearest must not be called without cards.
func (cards found) nearest(p geom.Point) *Card {
	best := &cards[0]
	for i := range cards {
		if cards[i].Frame.Centre.Dist2(p) < best.Frame.Centre.Dist2(p) {
			best = &cards[i]
		}
	}
	return best
}

// slantNear returns the frame of the nearest card that has a row of symbols, or nil.
func (cards found) slantNear(p geom.Point) *Frame {
	var best *Frame
	for i := range cards {
		if f := &cards[i].Frame; cards[i].Seen > 1 && (best == nil || f.Centre.Dist2(p) < best.Centre.Dist2(p)) {
			best = f
		}
	}
	return best
}

// occupy reports whether a point lies among the symbols of a card, or so near them that no other card's could.
func (cards found) occupy(p geom.Point) bool {
	const along, across, acrossEach = 1.25, 0.6, 0.3 // in a frame's units, the last for each symbol
	for i := range cards {
		if u, v := cards[i].Frame.coordinates(p); math.Abs(u) < along && math.Abs(v) < across+acrossEach*float64(cards[i].Symbols) {
			return true
		}
	}
	return false
}

// cover reports whether a point lies within a card's corners.
func (cards found) cover(p geom.Point) bool {
	return slices.ContainsFunc(cards, func(c Card) bool { return c.Corners.Contains(p) })
}

// leaveRoomFor reports whether a card's middle is clear of the cards so far, and theirs of it.
func (cards found) leaveRoomFor(card Card) bool {
	const probes, mostShared = 8, 2 // places round the symbols; a corner may lie on another card's margin
	if cards.occupy(card.Frame.Centre) || slices.ContainsFunc(cards, func(c Card) bool { return found{card}.occupy(c.Frame.Centre) }) {
		return false
	}
	shared := 0
	for _, p := range card.Frame.Box(0.9, 1.1).Resample(probes) {
		if cards.occupy(p) {
			shared++
		}
	}
	return shared <= mostShared
}

// agreeWith reports whether a card that was hard to find has the white and the proportions of the nearest.
func (cards found) agreeWith(card Card) bool {
	const perspective = 1.45 // the most by which neighbours' lengths differ, as a ratio
	if !cards.enoughToCompare() {
		return true
	}
	near := cards.nearest(card.Frame.Centre)
	return (card.IsCard >= convincing || card.white.luma > sameLight*near.white.luma) &&
		alike(near.Frame.onTable(card.Frame.Along), 1, perspective) && alike(near.Frame.onTable(card.Frame.Across), pitchPerAlong, perspective)
}

// withEdges counts the cards that show at least so many edges.
func (cards found) withEdges(least int) (count int) {
	for _, card := range cards {
		if card.Edges >= least {
			count++
		}
	}
	return count
}

// withoutStrays drops finds that are unlike the other cards: far smaller or larger, as those pictured on the box are,
// or a lone mark on a darker ground with no edges, among cards that show theirs.
func (cards found) withoutStrays() found {
	const sameSize = 1.8 // the ratio of the nearest card of a slanted table to the farthest
	var kept found
	for i, card := range cards {
		peers := 0
		for _, other := range cards {
			if alike(card.Frame.size(), other.Frame.size(), sameSize) {
				peers++
			}
		}
		others := slices.Delete(slices.Clone(cards), i, i+1)
		mark := others.enoughToCompare() && card.Seen <= 1 && card.Edges <= 1 && 2*cards.withEdges(3) > len(cards) &&
			card.white.luma < sameLight*others.nearest(card.Frame.Centre).white.luma
		if 3*peers >= len(cards) && !mark {
			kept = append(kept, card)
		}
	}
	return kept
}
