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
// a diamond pip or a printed 0. Those come with many others that are like a card but not quite.
func (s sighting) showsTheGame() bool {
	telling := 0
	for i := range s.Cards {
		if s.isTelling(i) {
			telling++
		}
	}
	const conclusive = 5 // telling cards that no amount of clutter outweighs
	others := len(s.Cards) - telling + len(s.Unread)
	return telling >= conclusive || telling > 0 && others <= 2*telling || s.isCloseUp()
}

// isTelling reports whether a find is a SET card beyond doubt, even if there were no other.
func (s sighting) isTelling(i int) bool {
	card, reading := s.Cards[i], s.readings[i]
	if card.IsCard < sureFrom || card.Seen != card.Symbols || min(slices.Max(reading.Alone[shapeFeature][:]), slices.Max(reading.Alone[shadingFeature][:])) < sureFrom {
		return false
	}
	if read := cardOf(reading.Alone.Best()); read.Shading == Solid && read.Shape == Diamond {
		return card.Edges == 4 && card.Frame.IsUpright() // only its card and its width tell it from a pip
	}
	return card.Edges >= 3 || card.Seen > 1 || reading.Evidence.Tint().Len() > 3*leastTint
}

// isCloseUp reports whether one card fills the picture, so that its edges cannot be expected to show.
func (s sighting) isCloseUp() bool {
	return len(s.Cards) == 1 && s.photo.FilledBy(s.Cards[0].Corners) && s.Cards[0].Frame.IsUpright()
}
