package locate

import "math"

// mayHideSymbol reports whether the place of one more symbol is outside the picture or under something.
func (s *search) mayHideSymbol(i int) bool {
	card := s.cards[i]
	if card.Symbols == 3 {
		return false
	}
	// A symbol that the frame cuts may go uncounted until most of it shows. A close-up has no room for that much.
	next := float64(card.Symbols+1) / 2
	quarter, most := next-0.17, next+0.2
	if s.photo.FilledBy(card.Corners) {
		most = quarter
	}
	for _, side := range []float64{-1, 1} {
		if !s.photo.Shows(card.Frame.At(0, side*most)) {
			return true
		}
		for j, other := range s.cards {
			if j != i && other.Corners.Contains(card.Frame.At(0, side*quarter)) {
				return true
			}
		}
	}
	return isOffCentre(s.photo, card)
}

// isOffCentre reports whether the symbols may not be in the middle of their card. When a finger or
// glare hides the last one, the rest lie half a symbol, or 0.28 of the usual distance, nearer to the other end.
func isOffCentre(photo *Photo, card Card) bool {
	const inPlace, lopsided = 0.88, 0.38 // of the usual distance
	top, bottom := endOf(photo, card.Frame, -1), endOf(photo, card.Frame, 1)
	nearer, farther := min(top, bottom), max(top, bottom)
	return nearer > 0 && nearer < inPlace && farther-nearer > lopsided ||
		top < inPlace && isCovered(photo, card, 1) || bottom < inPlace && isCovered(photo, card, -1)
}

// isCovered reports whether something unlike the card's paper, such as a finger or a shadow, lies just past its last symbol.
func isCovered(photo *Photo, card Card, side float64) bool {
	const otherShade, otherTint = 0.14, 0.06 // as a fraction of the paper's brightness
	view := photo.View(card.Frame.size() / 12)
	unlikePaper := func(u float64) bool {
		for _, past := range []float64{0.1, 0.2, 0.3} {
			c := view.level.Sample(view.place(card.Frame.At(u, side*(float64(card.Symbols)/2+past))))
			if here := whiteFrom(c[0], c[1], c[2]); math.Abs(float64(here.luma/card.white.luma)-1) > otherShade || card.white.tint(here) > otherTint*otherTint {
				return true
			}
		}
		return false
	}
	return unlikePaper(-0.5) && unlikePaper(0) && unlikePaper(0.5)
}

// endOf returns how far away one end of a card is, as a fraction of the usual distance, or 0 if it does not show.
func endOf(photo *Photo, f Frame, side float64) float64 {
	const nearest = 0.6
	outward := Frame{f.Centre, f.Along.Mul(cardAlong), f.Across.Mul(side * cardAcross)}
	end, seen := findEdge(photo, photo.View(f.size()/edgePixels), outward, nearest)
	if !seen {
		return 0
	}
	_, distance := outward.coordinates(end.Origin)
	return distance
}
