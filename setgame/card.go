package setgame

import (
	"fmt"
	"slices"
	"strings"
)

// Color is the colour of a card's symbols.
type Color int

// The three colours.
const (
	Red Color = iota
	Green
	Purple
)

// Shading is how a card's symbols are filled.
type Shading int

// The three shadings. The speckles of some editions count as Striped.
const (
	Solid Shading = iota
	Striped
	Open
)

// Shape is the outline of a card's symbols.
type Shape int

// The three shapes. The rectangle of some editions counts as Diamond.
const (
	Diamond Shape = iota
	Oval
	Squiggle
)

// The features, in the order of a card's name.
const (
	numberFeature = iota
	colorFeature
	shadingFeature
	shapeFeature
)

var (
	featureNames = [4]string{"number", "color", "shading", "shape"}
	valueNames   = [4][3]string{
		{"1", "2", "3"},
		{"red", "green", "purple"},
		{"solid", "striped", "open"},
		{"diamond", "oval", "squiggle"},
	}
	// synonyms are the other words players use for a value.
	synonyms = map[string]string{
		"one": "1", "two": "2", "three": "3",
		"orange": "red", "violet": "purple", "blue": "purple",
		"filled": "solid", "full": "solid", "stripe": "striped", "shaded": "striped", "speckled": "striped",
		"empty": "open", "outline": "open", "outlined": "open", "hollow": "open",
		"rectangle": "diamond", "ellipse": "oval", "pill": "oval", "wave": "squiggle",
	}
)

func valueName(feature, value int) string {
	if value < 0 || value > 2 {
		return "?"
	}
	return valueNames[feature][value]
}

// String returns "red", "green" or "purple".
func (c Color) String() string { return valueName(colorFeature, int(c)) }

// String returns "solid", "striped" or "open".
func (s Shading) String() string { return valueName(shadingFeature, int(s)) }

// String returns "diamond", "oval" or "squiggle".
func (s Shape) String() string { return valueName(shapeFeature, int(s)) }

// Card is one of the 81 cards of the deck.
type Card struct {
	Number  int // 1 to 3
	Color   Color
	Shading Shading
	Shape   Shape
}

func cardOf(values [4]int) Card {
	return Card{values[numberFeature] + 1, Color(values[colorFeature]), Shading(values[shadingFeature]), Shape(values[shapeFeature])}
}

// values gives each feature as 0, 1 or 2.
func (c Card) values() [4]int {
	return [4]int{c.Number - 1, int(c.Color), int(c.Shading), int(c.Shape)}
}

func (c Card) valid() bool {
	values := c.values()
	return slices.Min(values[:]) >= 0 && slices.Max(values[:]) <= 2
}

// String returns the card's name, such as "2-red-striped-oval".
func (c Card) String() string {
	return fmt.Sprintf("%d-%s-%s-%s", c.Number, c.Color, c.Shading, c.Shape)
}

// Words returns the card as a player says it, such as "2 red striped ovals".
func (c Card) Words() string {
	words := fmt.Sprintf("%d %s %s %s", c.Number, c.Color, c.Shading, c.Shape)
	if c.Number > 1 {
		words += "s"
	}
	return words
}

// ParseCard reads a name such as "2-red-striped-oval". The four words may come in any order and case,
// parted by hyphens, underscores, commas or spaces. Plurals and common synonyms are understood.
func ParseCard(name string) (Card, error) {
	values := [4]int{-1, -1, -1, -1}
	isSeparator := func(r rune) bool { return strings.ContainsRune("-_, \t\r\n", r) }
	for _, word := range strings.FieldsFunc(strings.ToLower(name), isSeparator) {
		feature, value, ok := lookUp(word)
		if !ok {
			return Card{}, fmt.Errorf("%q is not a card: %q is no number, color, shading or shape; write it like 2-red-striped-oval", name, word)
		}
		if values[feature] >= 0 {
			return Card{}, fmt.Errorf("%q is not a card: it gives the %s twice; write it like 2-red-striped-oval", name, featureNames[feature])
		}
		values[feature] = value
	}
	if missing := slices.Index(values[:], -1); missing >= 0 {
		return Card{}, fmt.Errorf("%q is not a card: it lacks a %s (%s); write it like 2-red-striped-oval",
			name, featureNames[missing], strings.Join(valueNames[missing][:], ", "))
	}
	return cardOf(values), nil
}

func lookUp(word string) (feature, value int, ok bool) {
	word = strings.TrimSuffix(word, "s")
	if usual, ok := synonyms[word]; ok {
		word = usual
	}
	for feature, names := range valueNames {
		if value := slices.Index(names[:], word); value >= 0 {
			return feature, value, true
		}
	}
	return 0, 0, false
}
