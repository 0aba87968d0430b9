package cli

import (
	"fmt"
	"math"
	"strings"

	"puzzler/setgame"
)

type setResultJSON struct {
	source
	Status   string          `json:"status"`
	Error    string          `json:"error,omitempty"`
	Certain  bool            `json:"certain"`
	Cards    []setCardJSON   `json:"cards"`
	Unread   [][4][2]float64 `json:"unread,omitempty"`
	Sets     [][3]int        `json:"sets,omitzero"`
	SetCount *int            `json:"set_count,omitempty"`
	Hint     *int            `json:"hint,omitempty"`
	Picture  string          `json:"picture,omitempty"`
}

type setCardJSON struct {
	Name    string        `json:"name"`
	Corners [4][2]float64 `json:"corners"`
	Sure    bool          `json:"sure"`
	Doubt   string        `json:"doubt,omitempty"`
}

func setCornersJSON(corners [4]setgame.Point) (rounded [4][2]float64) {
	for i, p := range corners {
		rounded[i] = [2]float64{float64(int(math.Round(p.X))), float64(int(math.Round(p.Y)))} // through int, to lose -0
	}
	return rounded
}

func (r *setRun) failed(from source, status string, err error) {
	if r.json {
		r.printJSON(setResultJSON{source: from, Status: status, Error: err.Error(), Cards: []setCardJSON{}, Sets: [][3]int{}})
	}
	r.fail(err)
}

func (r *setRun) print(from source, table *setgame.Table, saved string) {
	if r.json {
		r.printJSON(r.resultJSON(from, table, saved))
		return
	}
	var text strings.Builder
	headed := r.headed || from.Page > 0
	if headed {
		fmt.Fprintf(&text, "%s\n", from)
	}
	if r.hint {
		setWriteHint(&text, table)
	} else {
		fmt.Fprintf(&text, "%s:\n", setCount(len(table.Cards), "card"))
		setWriteCards(&text, table, true)
		if !r.annotate {
			setWriteSets(&text, table)
		}
	}
	if !table.Certain() {
		text.WriteString("\nCheck what is marked ?, and correct it with --card N=NAME (or N=none). --show shows where it lies.\n")
	}
	if saved != "" {
		fmt.Fprintf(&text, "\nPicture: %s\n", saved)
	}
	if headed {
		text.WriteString("\n")
	}
	r.printf("%s", text.String())
}

func (r *setRun) resultJSON(from source, table *setgame.Table, saved string) setResultJSON {
	result := setResultJSON{source: from, Status: "read", Certain: table.Certain(), Cards: []setCardJSON{}, Picture: saved}
	for _, card := range table.Cards {
		result.Cards = append(result.Cards, setCardJSON{card.Card.String(), setCornersJSON(card.Corners), card.Sure, card.Doubt})
	}
	for _, corners := range table.Unread {
		result.Unread = append(result.Unread, setCornersJSON(corners))
	}
	switch {
	case r.hint:
		result.SetCount = new(len(table.Sets()))
		if card, ok := table.Hint(); ok {
			result.Hint = &card
		}
	case !r.annotate:
		result.Sets = table.Sets()
	}
	return result
}

func setCount(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// setWriteCards lists the doubtful cards and unread things, and the sure cards too if all is set.
func setWriteCards(text *strings.Builder, table *setgame.Table, all bool) {
	for i, card := range table.Cards {
		if !card.Sure {
			fmt.Fprintf(text, "%5s  %-26s ? %s\n", fmt.Sprintf("#%d", i+1), card.Card.Words(), card.Doubt)
		} else if all {
			fmt.Fprintf(text, "%5s  %s\n", fmt.Sprintf("#%d", i+1), card.Card.Words())
		}
	}
	for i := range table.Unread {
		fmt.Fprintf(text, "%5s  %-26s ? it looks like a card, but could not be read\n", fmt.Sprintf("#%d", len(table.Cards)+i+1), "unread")
	}
}

// setVerdict says how many SETs there are, as a sentence without its last mark.
func setVerdict(table *setgame.Table, sets int) string {
	switch certain := table.Certain(); {
	case sets == 0 && certain:
		return "No SET, for certain"
	case sets == 0:
		return "No SET among the cards as read, but that is not certain"
	case certain:
		return setCount(sets, "SET")
	}
	return setCount(sets, "SET") + " among the cards as read"
}

func setMention(table *setgame.Table, card int) string {
	mention := fmt.Sprintf("%s (#%d)", table.Cards[card].Card.Words(), card+1)
	if !table.Cards[card].Sure {
		mention += "?"
	}
	return mention
}

func setWriteSets(text *strings.Builder, table *setgame.Table) {
	sets, mark := table.Sets(), ":"
	if len(sets) == 0 {
		mark = "."
	}
	fmt.Fprintf(text, "\n%s%s\n", setVerdict(table, len(sets)), mark)
	for i, set := range sets {
		fmt.Fprintf(text, "%4d.  %s, %s, %s\n", i+1, setMention(table, set[0]), setMention(table, set[1]), setMention(table, set[2]))
	}
}

func setWriteHint(text *strings.Builder, table *setgame.Table) {
	fmt.Fprintf(text, "%s.\n", setVerdict(table, len(table.Sets())))
	if card, ok := table.Hint(); ok {
		fmt.Fprintf(text, "Hint: start from %s\n", setMention(table, card))
	}
	if !table.Certain() {
		text.WriteString("\n")
		setWriteCards(text, table, false)
	}
}
