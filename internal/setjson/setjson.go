// Package setjson is a table of SET cards as JSON, for the command line and the app alike. docs/set.md describes it.
package setjson

import (
	"fmt"
	"math"
	"strings"

	"puzzler/setgame"
)

// NoCardsAdvice is what to try after setgame.ErrNoCards.
const NoCardsAdvice = "photograph them face up, from above and in focus"

// ParseCorrection reads a card's name, or "none", for setgame.Table.Corrected.
func ParseCorrection(name string) (setgame.Card, error) {
	if strings.EqualFold(strings.TrimSpace(name), "none") {
		return setgame.Card{}, nil
	}
	return setgame.ParseCard(name)
}

// Table is what a picture shows. A nil list is left out.
type Table struct {
	Certain bool     `json:"certain"`
	Cards   []Card   `json:"cards"`
	Unread  []Quad   `json:"unread,omitzero"`
	Sets    [][3]int `json:"sets,omitzero"`
	Hint    *int     `json:"hint,omitempty"`
}

// Card is one card as it was read.
type Card struct {
	Name    string `json:"name"`
	Corners Quad   `json:"corners"`
	Sure    bool   `json:"sure"`
	Doubt   string `json:"doubt,omitempty"`
}

// Quad is four corners, in whole pixels.
type Quad [4][2]float64

func quadOf(corners [4]setgame.Point) (q Quad) {
	for i, p := range corners {
		q[i] = [2]float64{float64(int(math.Round(p.X))), float64(int(math.Round(p.Y)))} // through int, to lose -0
	}
	return q
}

func (q Quad) points() (corners [4]setgame.Point) {
	for i, p := range q {
		corners[i] = setgame.Point{X: p[0], Y: p[1]}
	}
	return corners
}

// Of describes a table in full. No list is nil.
func Of(t *setgame.Table) Table {
	out := Table{Certain: t.Certain(), Cards: []Card{}, Unread: []Quad{}, Sets: t.Sets()}
	for _, c := range t.Cards {
		out.Cards = append(out.Cards, Card{c.Card.String(), quadOf(c.Corners), c.Sure, c.Doubt})
	}
	for _, corners := range t.Unread {
		out.Unread = append(out.Unread, quadOf(corners))
	}
	if hint, ok := t.Hint(); ok {
		out.Hint = &hint
	}
	return out
}

// Parse undoes Of.
func (t Table) Parse() (*setgame.Table, error) {
	const mostCards = 300 // several decks; the SETs among more would take long to list
	if len(t.Cards) > mostCards {
		return nil, fmt.Errorf("a table has at most %d cards", mostCards)
	}
	parsed := &setgame.Table{}
	for _, c := range t.Cards {
		named, err := setgame.ParseCard(c.Name)
		if err != nil {
			return nil, err
		}
		parsed.Cards = append(parsed.Cards, setgame.Reading{Card: named, Corners: c.Corners.points(), Sure: c.Sure, Doubt: c.Doubt})
	}
	for _, corners := range t.Unread {
		parsed.Unread = append(parsed.Unread, corners.points())
	}
	return parsed, nil
}
