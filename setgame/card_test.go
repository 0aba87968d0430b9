package setgame_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"puzzler/setgame"
)

func card(tb testing.TB, name string) setgame.Card {
	tb.Helper()
	c, err := setgame.ParseCard(name)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func TestEveryNameParsesBack(t *testing.T) {
	seen := map[setgame.Card]bool{}
	for _, c := range setgame.Deck() {
		seen[c] = true
		if card(t, c.String()) != c || card(t, c.Words()) != c {
			t.Errorf("%v does not parse back", c)
		}
	}
	if len(seen) != 81 {
		t.Errorf("the deck has %d different cards", len(seen))
	}
}

func TestParseCardTakesPlayersWords(t *testing.T) {
	want := setgame.Card{Number: 2, Color: setgame.Purple, Shading: setgame.Open, Shape: setgame.Diamond}
	for _, name := range []string{"2-purple-open-diamond", " Two EMPTY violet diamonds ", "rectangle,open,2,purple"} {
		if got := card(t, name); got != want {
			t.Errorf("%q is %v", name, got)
		}
	}
}

func TestParseCardNamesTheFault(t *testing.T) {
	for name, fault := range map[string]string{
		"":                      "lacks a number",
		"2-red-oval":            "lacks a shading (solid, striped, open)",
		"4-red-open-oval":       `"4" is no number`,
		"2-red-green-open-oval": "color twice",
	} {
		if _, err := setgame.ParseCard(name); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%q: got %v, want %q", name, err, fault)
		}
	}
}

func FuzzParseCard(f *testing.F) {
	f.Add("2-red-striped-oval")
	f.Add("three solid waves, Green")
	deck := setgame.Deck()
	f.Fuzz(func(t *testing.T, name string) {
		if c, err := setgame.ParseCard(name); err == nil && !slices.Contains(deck, c) {
			t.Errorf("%q gave %v, which is not in the deck", name, c)
		}
	})
}

func TestTheDeckHas1080Sets(t *testing.T) {
	if n := len(setgame.Sets(setgame.Deck())); n != 1080 {
		t.Errorf("got %d", n)
	}
}

// byTheRuleBook checks the features one by one, as the rules put it.
func byTheRuleBook(a, b, c setgame.Card) bool {
	x, y, z := strings.Split(a.String(), "-"), strings.Split(b.String(), "-"), strings.Split(c.String(), "-")
	for i := range x {
		same, different := x[i] == y[i] && y[i] == z[i], x[i] != y[i] && y[i] != z[i] && x[i] != z[i]
		if !same && !different {
			return false
		}
	}
	return true
}

func TestSetsFollowTheRuleBook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cards := rapid.SliceOfN(rapid.SampledFrom(setgame.Deck()), 0, 15).Draw(t, "cards")
		want := [][3]int{}
		for i := range cards {
			for j := i + 1; j < len(cards); j++ {
				for k := j + 1; k < len(cards); k++ {
					is := byTheRuleBook(cards[i], cards[j], cards[k])
					if is {
						want = append(want, [3]int{i, j, k})
					}
					if setgame.IsSet(cards[i], cards[j], cards[k]) != is {
						t.Fatalf("IsSet(%v, %v, %v) is not %v", cards[i], cards[j], cards[k], is)
					}
				}
			}
		}
		if got := setgame.Sets(cards); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestCardsOutsideTheDeckAreInNoSet(t *testing.T) {
	if sets := setgame.Sets(make([]setgame.Card, 3)); len(sets) != 0 {
		t.Errorf("got %v", sets)
	}
}
