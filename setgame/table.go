package setgame

import (
	"fmt"
	"maps"
	"slices"
)

// Point is a position in a picture, in pixels.
type Point struct{ X, Y float64 }

// Reading is one card as it lies in the picture.
type Reading struct {
	Card Card
	// Corners run clockwise from the top left, and may lie outside the picture.
	// They are all zero for a card that was added by a correction.
	Corners [4]Point
	Sure    bool
	Doubt   string // why it is not sure, in words for a person
}

// Table is what a picture shows.
type Table struct {
	Cards  []Reading  // in reading order
	Unread [][4]Point // corners of things that look like a card but could not be read
}

// Certain reports whether every card is sure and nothing card-like was left unread.
// Only then does a lack of Sets mean that there is no SET.
func (t *Table) Certain() bool {
	return len(t.Cards) > 0 && len(t.Unread) == 0 && !slices.ContainsFunc(t.Cards, func(r Reading) bool { return !r.Sure })
}

// Sets returns every SET on the table, as indices into Cards. It is never nil.
func (t *Table) Sets() [][3]int {
	cards := make([]Card, len(t.Cards))
	for i, r := range t.Cards {
		cards[i] = r.Card
	}
	return Sets(cards)
}

// Hint returns the index of one card that is in a SET, and false if there is no SET.
// It prefers a SET whose cards are all sure.
func (t *Table) Hint() (card int, ok bool) {
	sets := t.Sets()
	if len(sets) == 0 {
		return 0, false
	}
	sure := slices.IndexFunc(sets, func(set [3]int) bool {
		return t.Cards[set[0]].Sure && t.Cards[set[1]].Sure && t.Cards[set[2]].Sure
	})
	return sets[max(sure, 0)][0], true
}

// Corrected returns a copy of the table with some cards replaced, and those made sure.
//
// The keys count from 0 through Cards and then through Unread. The keys after those add cards that were missed altogether.
// The zero Card says that the thing is no card, and removes it, so that later cards move up.
// Errors count cards from 1, as people and Draw do.
func (t *Table) Corrected(corrections map[int]Card) (*Table, error) {
	places := slices.Clone(t.Cards)
	for _, corners := range t.Unread {
		places = append(places, Reading{Corners: corners})
	}
	for _, i := range slices.Sorted(maps.Keys(corrections)) {
		if i < 0 || i > len(places) {
			return nil, fmt.Errorf("there is no card %d: use 1 to %d, or %d to add a card that was missed", i+1, len(places), len(places)+1)
		}
		if card := corrections[i]; !card.valid() && card != (Card{}) {
			return nil, fmt.Errorf("card %d cannot be %v, which is not in the deck", i+1, card)
		}
		if i == len(places) {
			places = append(places, Reading{})
		}
	}
	corrected, vouched := &Table{}, map[int]bool{}
	for i, place := range places {
		switch card, given := corrections[i]; {
		case given && card.valid():
			vouched[len(corrected.Cards)] = true
			corrected.Cards = append(corrected.Cards, Reading{Card: card, Corners: place.Corners, Sure: true})
		case given:
		case i < len(t.Cards):
			corrected.Cards = append(corrected.Cards, place)
		default:
			corrected.Unread = append(corrected.Unread, place.Corners)
		}
	}
	corrected.doubtTwins(vouched)
	return corrected, nil
}

// twinDoubt is given only to a card that is otherwise sure, so it can be lifted when the twin goes.
const twinDoubt = "another card reads the same"

// doubtTwins marks the cards that lie on the table twice, except those that a person vouched for.
func (t *Table) doubtTwins(vouched map[int]bool) {
	copies := map[Card]int{}
	for _, r := range t.Cards {
		copies[r.Card]++
	}
	for i := range t.Cards {
		switch r := &t.Cards[i]; {
		case copies[r.Card] > 1 && r.Sure && !vouched[i]:
			r.Sure, r.Doubt = false, twinDoubt
		case copies[r.Card] == 1 && r.Doubt == twinDoubt:
			r.Sure, r.Doubt = true, ""
		}
	}
}
