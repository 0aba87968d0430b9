package cli

import (
	"fmt"
	"strings"

	"puzzler/internal/jigsaw/report"
	"puzzler/internal/setjson"
	"puzzler/setgame"
)

type setResultJSON struct {
	source
	Status string `json:"status"`
	Error  string `json:"error,omitempty"`
	setjson.Table
	SetCount *int   `json:"set_count,omitempty"`
	Picture  string `json:"picture,omitempty"`
}

func (r *setRun) failed(from source, status string, err error) {
	if r.json {
		r.printJSON(setResultJSON{source: from, Status: status, Error: err.Error(), Table: setjson.Table{Cards: []setjson.Card{}, Sets: [][3]int{}}})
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
		fmt.Fprintf(&text, "%s:\n", report.Count(len(table.Cards), "card"))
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
	result := setResultJSON{source: from, Status: "read", Table: setjson.Of(table), Picture: saved}
	if len(result.Unread) == 0 {
		result.Unread = nil
	}
	if r.hint {
		result.SetCount = new(len(result.Sets))
	} else {
		result.Hint = nil
	}
	if r.hint || r.annotate {
		result.Sets = nil
	}
	return result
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
		return report.Count(sets, "SET")
	}
	return report.Count(sets, "SET") + " among the cards as read"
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
