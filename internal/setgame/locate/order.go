package locate

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// inReadingOrder sorts cards into lines from the top down, each from left to right. A line follows
// its cards from one to the next, so it may slope or sag.
func inReadingOrder(cards []Card) []Card {
	slices.SortStableFunc(cards, func(a, b Card) int { return cmp.Compare(a.Frame.Centre.X, b.Frame.Centre.X) })
	slope := lineSlope(cards)
	place := func(c Card) geom.Point { return geom.Pt(c.Frame.Centre.X, c.Frame.Centre.Y-slope*c.Frame.Centre.X) }
	return geom.ReadingOrder(cards, place, func(c Card) float64 { return geom.Bounds(c.Corners).Size().Y / 2 })
}

// lineSlope is the slope of the cards' more level edges, or 0 if they lie every which way.
func lineSlope(cards []Card) float64 {
	var sum geom.Point
	for _, card := range cards {
		edge := card.Frame.Along
		if across := card.Frame.Across; math.Abs(across.Unit().X) > math.Abs(edge.Unit().X) {
			edge = across
		}
		sum = sum.Add(geom.Polar(4 * edge.Angle()))
	}
	const tidy = 0.8
	if sum.Len() < tidy*float64(len(cards)) {
		return 0
	}
	return math.Tan(sum.Angle() / 4)
}
