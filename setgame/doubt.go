package setgame

import (
	"fmt"
	"slices"

	"puzzler/internal/setgame/features"
	"puzzler/internal/setgame/locate"
)

const (
	// sureFrom is the probability from which a feature, or that a find is a card at all, is beyond doubt.
	sureFrom = 0.9
	// leastTint is the colourfulness of ink below which its colour is a guess, as in a grey photo.
	leastTint = 0.06
)

// doubtAbout says why a person should check a card, or returns "".
func doubtAbout(card locate.Card, reading features.Reading, grey bool) string {
	if grey {
		return "the picture shows no color"
	}
	alone := reading.Alone.Best()
	for feature, value := range reading.Odds.Best() {
		odds, other := reading.Odds[feature], alone[feature]
		if other == value {
			if other = (value + 1) % 3; odds[(value+2)%3] > odds[other] {
				other = (value + 2) % 3
			}
		}
		if odds[value] < sureFrom || alone[feature] != value {
			return fmt.Sprintf("its %s could be %s", featureNames[feature], valueNames[feature][other])
		}
	}
	switch {
	case card.Hidden:
		return "a symbol may be out of sight"
	case card.IsCard < sureFrom:
		return "it is hard to make out"
	}
	return ""
}

// grey reports whether no card's ink shows any colour, so that every colour is a guess.
func (s sighting) grey() bool {
	return !slices.ContainsFunc(s.readings, func(r features.Reading) bool { return r.Evidence.Tint().Len() > leastTint })
}

// showsTheGame reports whether the finds can be told from things that merely look like a card, such as
// an ace of diamonds or a printed 0. One telling card vouches for the rest.
func (s sighting) showsTheGame() bool {
	for i, card := range s.Cards {
		coloured := s.readings[i].Evidence.Tint().Len() > 2*leastTint
		pips := cardOf(s.readings[i].Odds.Best()) == Card{card.Symbols, Red, Solid, Diamond}
		if card.IsCard >= sureFrom && (coloured && !pips || card.Edges >= 3 || s.photo.FilledBy(card.Corners)) {
			return true
		}
	}
	return false
}
