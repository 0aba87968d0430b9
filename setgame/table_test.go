package setgame_test

import (
	"strings"
	"testing"

	"puzzler/setgame"
)

// tableOf lays out named cards, 100 px apart. A name that ends in ? is doubtful.
func tableOf(tb testing.TB, names ...string) *setgame.Table {
	tb.Helper()
	table := &setgame.Table{}
	for i, name := range names {
		name, doubtful := strings.CutSuffix(name, "?")
		table.Cards = append(table.Cards, setgame.Reading{Card: card(tb, name), Corners: place(i), Sure: !doubtful})
	}
	return table
}

func place(i int) [4]setgame.Point {
	x, y := float64(20+100*(i%9)), float64(20+140*(i/9))
	return [4]setgame.Point{{x, y}, {x + 70, y}, {x + 70, y + 110}, {x, y + 110}}
}

func corrected(t *testing.T, table *setgame.Table, corrections map[int]setgame.Card) *setgame.Table {
	t.Helper()
	table, err := table.Corrected(corrections)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestCorrectingTheDoubtfulCardMakesTheTableCertain(t *testing.T) {
	before := tableOf(t, "1-red-open-oval", "2-red-open-oval", "3-green-open-oval?")
	after := corrected(t, before, map[int]setgame.Card{2: card(t, "3-red-open-oval")})
	if !after.Certain() || len(after.Sets()) != 1 || after.Cards[2].Corners != place(2) {
		t.Errorf("after: %+v", after)
	}
	if before.Certain() || len(before.Sets()) != 0 {
		t.Errorf("the original changed: %+v", before)
	}
}

func TestCorrectionsNameDismissAndAdd(t *testing.T) {
	table := tableOf(t, "1-red-open-oval", "1-green-solid-oval?")
	table.Unread = [][4]setgame.Point{place(2), place(3)}
	if partly := corrected(t, table, map[int]setgame.Card{1: {}, 2: {}}); partly.Certain() || len(partly.Unread) != 1 || partly.Unread[0] != place(3) {
		t.Errorf("one unread thing should be left: %+v", partly)
	}
	got := corrected(t, table, map[int]setgame.Card{1: {}, 2: {}, 3: card(t, "2-red-open-oval"), 4: card(t, "3-red-open-oval")})
	if !got.Certain() || len(got.Cards) != 3 || len(got.Sets()) != 1 || got.Cards[1].Corners != place(3) {
		t.Errorf("got %+v", got)
	}
}

func TestCorrectionThatMakesATwinCastsDoubtOnTheOther(t *testing.T) {
	table := corrected(t, tableOf(t, "1-red-open-oval", "2-red-open-oval?"), map[int]setgame.Card{1: card(t, "1-red-open-oval")})
	if table.Cards[0].Sure || !table.Cards[1].Sure {
		t.Errorf("got %+v", table.Cards)
	}
	table = corrected(t, table, map[int]setgame.Card{1: card(t, "3-red-open-oval")})
	if !table.Certain() {
		t.Errorf("the doubt outlived the twin: %+v", table.Cards)
	}
}

func TestBadCorrectionsAreRefused(t *testing.T) {
	good := card(t, "1-red-open-oval")
	for _, corrections := range []map[int]setgame.Card{{-1: good}, {2: good}, {0: {Number: 4}}} {
		if _, err := tableOf(t, "2-red-open-oval").Corrected(corrections); err == nil {
			t.Errorf("%v was taken", corrections)
		}
	}
}

func TestHintPrefersASureSet(t *testing.T) {
	table := tableOf(t, "1-red-open-oval", "2-red-open-oval?", "3-red-open-oval", "1-green-solid-diamond", "1-green-solid-oval", "1-green-solid-squiggle")
	if hint, ok := table.Hint(); !ok || hint != 3 {
		t.Errorf("got %d, %v", hint, ok)
	}
	if _, ok := tableOf(t, "1-red-open-oval").Hint(); ok {
		t.Error("a hint without a SET")
	}
}
