package web

import (
	"errors"
	"fmt"
	"net/http"

	"puzzler/internal/picture"
	"puzzler/setgame"
)

// table has the fields of "puzzler set --json". A page sends it back with each correction.
type table struct {
	Certain bool     `json:"certain"`
	Cards   []card   `json:"cards"`
	Unread  []quad   `json:"unread"`
	Sets    [][3]int `json:"sets"`
	Hint    *int     `json:"hint,omitempty"`
}

type card struct {
	Name    string `json:"name"`
	Corners quad   `json:"corners"`
	Sure    bool   `json:"sure"`
	Doubt   string `json:"doubt,omitempty"`
}

type quad [4][2]float64

func quadOf(corners [4]setgame.Point) (q quad) {
	for i, p := range corners {
		q[i] = [2]float64{p.X, p.Y}
	}
	return q
}

func (q quad) points() (corners [4]setgame.Point) {
	for i, p := range q {
		corners[i] = setgame.Point{X: p[0], Y: p[1]}
	}
	return corners
}

func tableOf(t *setgame.Table) table {
	out := table{Certain: t.Certain(), Cards: []card{}, Unread: []quad{}, Sets: t.Sets()}
	for _, c := range t.Cards {
		out.Cards = append(out.Cards, card{c.Card.String(), quadOf(c.Corners), c.Sure, c.Doubt})
	}
	for _, corners := range t.Unread {
		out.Unread = append(out.Unread, quadOf(corners))
	}
	if hint, ok := t.Hint(); ok {
		out.Hint = &hint
	}
	return out
}

func (t table) parse() (*setgame.Table, error) {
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

func (s *Server) readSet(r *http.Request) (any, error) {
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		img, err := picture.Decode(name, data)
		if err != nil {
			return nil, err
		}
		read, err := setgame.Read(r.Context(), img, setgame.Options{})
		if errors.Is(err, setgame.ErrNoCards) {
			return nil, fmt.Errorf("%s: %w; photograph them from above, face up and a little apart", name, err)
		} else if err != nil {
			return nil, err
		}
		shown, err := photoOf(img)
		return map[string]any{"photo": shown, "table": tableOf(read)}, err
	})
}

func correctSet(r *http.Request) (any, error) {
	var request struct {
		Table table  `json:"table"`
		Card  int    `json:"card"`
		Name  string `json:"name"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	before, err := request.Table.parse()
	var named setgame.Card
	if err == nil && request.Name != "none" {
		named, err = setgame.ParseCard(request.Name)
	}
	if err != nil {
		return nil, err
	}
	after, err := before.Corrected(map[int]setgame.Card{request.Card: named})
	if err != nil {
		return nil, err
	}
	return tableOf(after), nil
}
