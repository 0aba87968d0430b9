package cli

import (
	"fmt"
	"slices"
	"strings"

	"puzzler/internal/sudoku/rules"
	"puzzler/sudoku"
)

// describe writes an answer for a person.
func (a sudokuAnswer) describe(hintOnly bool) string {
	var b strings.Builder
	if !sudokuIsLiteral(a.File) && a.File != "-" {
		fmt.Fprintf(&b, "%s: ", a.source)
	}
	b.WriteString(a.verdict(hintOnly) + "\n")
	if a.Grid == "" {
		return b.String()
	}
	rows := sudokuBoard(a.rules, a.Grid, a.Doubtful)
	if a.Solution != "" && a.Solution != a.Grid {
		for i, row := range sudokuBoard(a.rules, a.Solution, nil) {
			rows[i] += "    " + row
		}
	}
	b.WriteString(strings.Join(rows, "\n") + "\n")
	list := func(what string, cells []int) {
		if len(cells) > 0 {
			names := make([]string, len(cells))
			for i, cell := range cells {
				names[i] = fmt.Sprintf("%s (%s)", a.rules.CellName(cell), strings.Replace(a.Grid[cell:cell+1], ".", "empty", 1))
			}
			fmt.Fprintf(&b, "%s: %s\n", what, strings.Join(names, ", "))
		}
	}
	list("Doubtful, please check", a.Doubtful)
	list("Repeated digits", a.Conflicts)
	list("Wrong entries", a.Mistakes)
	list("At least one of these is wrong", a.Suspects)
	a.describeSteps(&b)
	if a.Search != nil {
		fmt.Fprintf(&b, "Plain backtracking: %d guesses, %d backtracks", a.Search.Guesses, a.Search.Backtracks)
		if a.Search.GaveUp {
			b.WriteString(", and gave up")
		}
		b.WriteByte('\n')
	}
	if a.Picture != "" {
		fmt.Fprintf(&b, "Picture: %s\n", a.Picture)
	}
	return b.String()
}

func (a sudokuAnswer) describeSteps(b *strings.Builder) {
	switch {
	case a.Error != "":
		fmt.Fprintf(b, "No hint: %s\n", a.Error)
	case a.Difficulty != "":
		fmt.Fprintf(b, "Difficulty: %s\n", a.Difficulty)
	case a.Hint != nil && len(a.Path) <= 1:
		fmt.Fprintf(b, "Hint: %s\n", a.hintText())
		return
	case a.Hint != nil:
		fmt.Fprintf(b, "Hint: %s is %d\n", a.rules.CellName(a.Hint.Cell), a.Hint.Digit)
	}
	for i, step := range a.Path {
		fmt.Fprintf(b, "%3d. %s: %s\n", i+1, step.Technique, step.Text)
	}
}

func (a sudokuAnswer) verdict(hintOnly bool) string {
	kind := map[sudoku.Kind]string{sudoku.Regions: " (with irregular regions)", sudoku.Diagonal: " (with diagonals)"}[a.Kind]
	switch status := sudoku.Status(a.Status); {
	case status == sudoku.Unsupported:
		return "unsupported: " + a.Error
	case status == sudoku.Ambiguous:
		return "ambiguous" + kind + ": it has more than one solution, so a digit may be missing, or a rule (see --kind)"
	case status == sudoku.Unsolvable && a.Solution != "":
		return "unsolvable as shown" + kind + "; on the right, the solution without the wrong entries"
	case status == sudoku.Unsolvable:
		return "unsolvable" + kind
	case !strings.Contains(a.Grid, "."):
		return "solved" + kind + ": it is already complete and correct"
	case hintOnly:
		return "it has one solution" + kind
	}
	return "solved" + kind
}

func (a sudokuAnswer) hintText() string {
	text := fmt.Sprintf("%s is %d", a.rules.CellName(a.Hint.Cell), a.Hint.Digit)
	if a.Hint.Reason != "" {
		text += ": " + a.Hint.Reason
	}
	return text
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// sudokuBoard returns the lines of a grid with walls round its regions, and a question mark after each doubtful cell.
func sudokuBoard(r sudoku.Rules, grid string, doubtful []int) (lines []string) {
	side, regions := r.Side(), r.Regions
	if regions == "" {
		regions = rules.Boxes(side, false)
	}
	region := func(row, column int) byte {
		if min(row, column) < 0 || max(row, column) >= side {
			return 0
		}
		return regions[row*side+column]
	}
	above := func(row, column int) bool { return region(row, column) != region(row-1, column) }
	before := func(row, column int) bool { return region(row, column) != region(row, column-1) }
	anyWall := func(wall func(k int) bool) bool {
		for k := range side {
			if wall(k) {
				return true
			}
		}
		return false
	}
	for row := range side + 1 {
		rule, line := "", ""
		for column := range side + 1 {
			dash := either(above(row, column), "-", " ")
			if anyWall(func(k int) bool { return before(k, column) }) {
				across, down := above(row, column) || above(row, column-1), before(row, column) || before(row-1, column)
				rule += either(across, either(down, "+", "-"), either(down, "|", " ")) + dash
				line += either(before(row, column), "| ", "  ")
			}
			if max(row, column) < side {
				cell := row*side + column
				line += grid[cell:cell+1] + either(slices.Contains(doubtful, cell), "?", " ")
			}
			rule += dash + dash
		}
		if anyWall(func(k int) bool { return above(row, k) }) {
			lines = append(lines, strings.TrimRight(rule, " "))
		}
		if row < side {
			lines = append(lines, strings.TrimRight(line, " "))
		}
	}
	return lines
}
