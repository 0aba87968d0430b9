package describe

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// WriteCSV writes a solution with a row for each piece.
func WriteCSV(out io.Writer, solution Document) error {
	whole := func(v *int) string {
		if v == nil {
			return ""
		}
		return strconv.Itoa(*v)
	}
	decimal := func(v float64) string { return strconv.FormatFloat(v, 'f', 1, 64) }
	rows := [][]string{{"number", "file", "page", "x", "y", "group", "row", "col", "angle", "sure", "twin", "shown_group", "shown_row", "shown_col", "shown_angle", "at_x", "at_y", "neighbours", "clump", "kind", "turned_over"}}
	for _, p := range solution.Pieces {
		shown := make([]string, 4)
		if s := p.Shown; s != nil {
			shown = []string{strconv.Itoa(s.Group), whole(s.Row), whole(s.Col), decimal(s.Angle)}
		}
		at, neighbours := make([]string, 2), strings.Trim(fmt.Sprint(p.Neighbours), "[]")
		if p.At != nil {
			at = []string{fmt.Sprint(p.At[0]), fmt.Sprint(p.At[1])}
		}
		rows = append(rows, slices.Concat([]string{
			strconv.Itoa(p.Number), asText(p.File), strconv.Itoa(max(p.Page, 1)), decimal(p.X), decimal(p.Y),
			whole(p.Group), whole(p.Row), whole(p.Col), decimal(p.Angle), strconv.FormatBool(p.Sure), whole(p.Twin),
		}, shown, at, []string{neighbours, strconv.FormatBool(p.Clump), p.Role, strconv.FormatBool(p.TurnedOver)}))
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// asText stops a spreadsheet from running a file's name as a formula.
func asText(name string) string {
	if strings.IndexAny(strings.TrimLeft(name, " "), "=+-@\t\r\n") == 0 {
		return "'" + name
	}
	return name
}
