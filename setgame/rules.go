package setgame

const deckSize = 81

// Deck returns the 81 cards, ordered by number, then colour, shading and shape.
func Deck() []Card {
	deck := make([]Card, deckSize)
	for i := range deck {
		deck[i] = cardOf([4]int{i / 27, i / 9 % 3, i / 3 % 3, i % 3})
	}
	return deck
}

// IsSet reports whether each feature is all the same or all different on the three cards.
func IsSet(a, b, c Card) bool {
	return a.valid() && b.valid() && completion(a, b) == c
}

// completion is the one card that makes a SET with a and b: three values out of 0, 1 and 2
// are all the same or all different just when their sum is a multiple of 3.
func completion(a, b Card) Card {
	third := a.values()
	for feature, value := range b.values() {
		third[feature] = (6 - third[feature] - value) % 3
	}
	return cardOf(third)
}

// Sets returns every SET among cards as three rising indices, in lexical order. It is never nil.
func Sets(cards []Card) [][3]int {
	places := make(map[Card][]int, len(cards))
	for i, card := range cards {
		places[card] = append(places[card], i)
	}
	sets := [][3]int{}
	for i, a := range cards {
		for j := i + 1; j < len(cards); j++ {
			if !a.valid() || !cards[j].valid() {
				continue
			}
			for _, k := range places[completion(a, cards[j])] {
				if k > j {
					sets = append(sets, [3]int{i, j, k})
				}
			}
		}
	}
	return sets
}
