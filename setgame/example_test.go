package setgame_test

import (
	"context"
	"fmt"
	"log"

	"puzzler/internal/simulate/tables"
	"puzzler/setgame"
)

func ExampleRead() {
	photo := tables.Example().Image // any image.Image, such as one from image.Decode

	table, err := setgame.Read(context.Background(), photo, setgame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(table.Cards), "cards, certain:", table.Certain())
	for _, set := range table.Sets() {
		fmt.Println(table.Cards[set[0]].Card, table.Cards[set[1]].Card, table.Cards[set[2]].Card)
	}
	// Output:
	// 12 cards, certain: true
	// 2-red-striped-oval 3-purple-solid-squiggle 1-green-open-diamond
	// 2-red-striped-oval 3-green-striped-squiggle 1-purple-striped-diamond
	// 3-red-solid-diamond 3-green-striped-squiggle 3-purple-open-oval
}

func ExampleTable_Corrected() {
	table := &setgame.Table{Cards: []setgame.Reading{
		{Card: setgame.Card{Number: 1, Color: setgame.Red, Shading: setgame.Open, Shape: setgame.Oval}, Sure: true},
		{Card: setgame.Card{Number: 2, Color: setgame.Red, Shading: setgame.Open, Shape: setgame.Oval}, Sure: true},
		{Card: setgame.Card{Number: 3, Color: setgame.Purple, Shading: setgame.Open, Shape: setgame.Oval}, Doubt: "its color could be red"},
	}}
	fmt.Println(table.Sets(), table.Certain())

	card, err := setgame.ParseCard("three red open ovals")
	if err != nil {
		log.Fatal(err)
	}
	table, err = table.Corrected(map[int]setgame.Card{2: card})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Sets(), table.Certain())
	// Output:
	// [] false
	// [[0 1 2]] true
}

func ExampleSets() {
	deck := setgame.Deck()
	sets := setgame.Sets(deck)
	fmt.Println(len(sets), "SETs, starting with:")
	for _, i := range sets[0] {
		fmt.Println(deck[i].Words())
	}
	// Output:
	// 1080 SETs, starting with:
	// 1 red solid diamond
	// 1 red solid oval
	// 1 red solid squiggle
}
