package setgame

import (
	"fmt"
	"slices"

	"puzzler/internal/setgame/features"
	"puzzler/internal/stats"
)

const (
	// sureFrom is the probability from which a feature, or that a find is a card at all, is beyond doubt.
	sureFrom = 0.9
	// sureWhenMuddyFrom takes its place where there is little colour to go by, since the net is then too bold.
	sureWhenMuddyFrom = 0.995
	// likelyAloneFrom is the probability that a feature needs without the other cards, which may all share one error.
	likelyAloneFrom = 0.75
	// leastTint is the colourfulness of ink below which its colour is a guess, as in a grey photo.
	leastTint = 0.06
	// Ink that keeps this much of the paper's white is washed out.
	paleOutline, paleSolid = 0.7, 0.5
)

// doubtAbout says why a person should check a card, or returns "".
func (s detection) doubtAbout(i int) string {
	if s.grey() {
		return "the picture shows no color"
	}
	card, reading := s.Cards[i], s.readings[i]
	alone, evidence := reading.Alone.Best(), reading.Evidence
	least := [features.Count]float64{sureFrom, sureFrom, sureFrom, sureFrom}
	if evidence.StrongCast() || s.isFaded(i) {
		least[features.Color], least[features.Shading] = sureWhenMuddyFrom, sureWhenMuddyFrom
	} else if evidence.Tint().Len() < leastTint && slices.Min(evidence.Ink[:]) > paleOutline {
		least[features.Color] = sureWhenMuddyFrom // dark ink with no tint is just a deep purple
	}
	for feature, value := range reading.Odds.Best() {
		odds, other := reading.Odds[feature], alone[feature]
		if other == value {
			other = (value + 1) % 3
			if odds[(value+2)%3] > odds[other] {
				other = (value + 2) % 3
			}
		}
		if odds[value] < least[feature] || reading.Alone[feature][value] < likelyAloneFrom {
			return fmt.Sprintf("its %s could be %s", featureNames[feature], valueNames[feature][other])
		}
	}
	switch {
	case card.Hidden:
		return "a symbol may be out of sight"
	case evidence.Burnt() && mayBeBleached(cardOf(alone), evidence):
		return "it is overexposed"
	case card.IsCard < sureFrom:
		return "it is hard to make out"
	}
	return ""
}

// isFaded reports whether a card's ink has far less colour than the others that read as the same
// colour. It then lies in other light than they do, or its tint is only a shadow's.
func (s detection) isFaded(card int) bool {
	const fadedShare = 0.4 // of their median tint; thin outlines mostly keep more
	var tints []float64
	for i, r := range s.readings {
		if i != card && r.Odds.Best()[features.Color] == s.readings[card].Odds.Best()[features.Color] {
			tints = append(tints, r.Evidence.Tint().Len())
		}
	}
	return s.readings[card].Evidence.Tint().Len() < fadedShare*stats.Median(tints)
}

// mayBeBleached reports whether overexposure could have made another card look like this one.
// It erases stripes and then whole symbols, and under warm light it turns any ink a dull red.
func mayBeBleached(card Card, evidence features.Evidence) bool {
	const dullRed = 0.55 // a tint; red ink has more even when pale
	ink := slices.Min(evidence.Ink[:])
	return card.Shading == Open && ink > paleOutline || card.Shading == Solid && ink > paleSolid ||
		card.Color == Red && evidence.Tint().Len() < dullRed
}

// grey reports whether no card's ink shows any colour, so that every colour is a guess.
func (s detection) grey() bool {
	return !slices.ContainsFunc(s.readings, func(r features.Reading) bool { return r.Evidence.Tint().Len() > leastTint })
}

// showsTheGame reports whether the finds can be told from things that merely look like a card, such as
// a diamond pip or a printed 0. Those come with many others that are like a card but not quite.
func (s detection) showsTheGame() bool {
	unmistakable := 0
	for i := range s.Cards {
		if s.isUnmistakable(i) {
			unmistakable++
		}
	}
	const conclusive = 5 // unmistakable cards that no amount of clutter outweighs
	others := len(s.Cards) - unmistakable + len(s.Unread)
	return unmistakable >= conclusive || unmistakable > 0 && others <= 2*unmistakable || s.isCloseUp()
}

// isUnmistakable reports whether a find is a SET card beyond doubt, even if there were no other.
func (s detection) isUnmistakable(i int) bool {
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
func (s detection) isCloseUp() bool {
	return len(s.Cards) == 1 && s.photo.FilledBy(s.Cards[0].Corners) && s.Cards[0].Frame.IsUpright()
}
