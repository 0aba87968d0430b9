package features

import (
	"math"

	"puzzler/internal/geom"
)

// Reading is what is known of one card.
type Reading struct {
	Flat     *Flat
	Evidence Evidence
	Alone    Odds // from this card's picture alone
	Odds     Odds // in the light of the other cards too
}

// ReadAll reads the cards of one photo, each in the light of the others.
func (r *Reader) ReadAll(cards []Prediction) []Reading {
	readings := make([]Reading, len(cards))
	for i, card := range cards {
		odds := r.overMirrors(card)
		readings[i] = Reading{Flat: card.Flat, Evidence: card.Flat.Measure(odds.Best()[Number] + 1), Alone: odds, Odds: odds}
	}
	compareInks(readings)
	excludeTwins(readings)
	return readings
}

// compareInks favours the colour whose other cards, under the same light and camera, have the nearest hue.
func compareInks(readings []Reading) {
	const (
		trusted   = 0.97 // probability from which a card serves as a sample of its colour
		tintNoise = 0.05 // which makes the hue of a greyish ink vague
		hueSpread = 0.25 // radians between cards of one colour
		floor     = 0.05 // likelihood of a hue like no sample's
		noSample  = 0.3  // likelihood for a colour that has no sample
	)
	for i := range readings {
		tint := readings[i].Evidence.Tint()
		likelihood, sampled := [3]float64{}, [3]bool{}
		for j, other := range readings {
			if colour := other.Alone.Best()[Color]; j != i && other.Alone[Color][colour] > trusted {
				sample := other.Evidence.Tint()
				turn := geom.WrapAngle(tint.Angle()-sample.Angle()) / (hueSpread + tintNoise/max(min(tint.Len(), sample.Len()), 0.001))
				likelihood[colour], sampled[colour] = max(likelihood[colour], floor+math.Exp(-turn*turn/2)), true
			}
		}
		for colour := range likelihood {
			if !sampled[colour] {
				likelihood[colour] = noSample
			}
			readings[i].Odds[Color][colour] *= likelihood[colour]
		}
		normalize(&readings[i].Odds[Color])
	}
}

func normalize(p *[3]float64) {
	sum := p[0] + p[1] + p[2]
	*p = [3]float64{p[0] / sum, p[1] / sum, p[2] / sum}
}

const deckSize = 81

func valuesOf(card int) [Count]int {
	return [Count]int{card / 27, card / 9 % 3, card / 3 % 3, card % 3}
}

// excludeTwins discounts each card of the deck by the chance that it lies elsewhere on the table.
func excludeTwins(readings []Reading) {
	const twin = 0.02 // the chance that it does so all the same: decks get mixed
	joint := make([][deckSize]float64, len(readings))
	var free [deckSize]float64 // the chance that no reading is this card
	for card := range free {
		free[card] = 1
		for i, r := range readings {
			joint[i][card] = 1
			for feature, value := range valuesOf(card) {
				joint[i][card] *= r.Odds[feature][value]
			}
			free[card] *= 1 - (1-twin)*joint[i][card]
		}
	}
	for i := range readings {
		var odds Odds
		for card, p := range joint[i] {
			for feature, value := range valuesOf(card) {
				odds[feature][value] += p * max(twin, free[card]/(1-(1-twin)*p))
			}
		}
		for feature := range odds {
			normalize(&odds[feature])
		}
		readings[i].Odds = odds
	}
}
