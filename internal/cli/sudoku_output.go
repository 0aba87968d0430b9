package cli

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"puzzler/sudoku"
)

// sudokuAnswer is one line of --json.
type sudokuAnswer struct {
	source
	Status    string         `json:"status"`
	Error     string         `json:"error,omitempty"`
	Grid      *sudoku.Grid   `json:"grid,omitempty"`
	Solution  *sudoku.Grid   `json:"solution,omitempty"`
	Doubtful  []int          `json:"doubtful,omitzero"`
	Conflicts []int          `json:"conflicts,omitempty"`
	Mistakes  []int          `json:"mistakes,omitempty"`
	Suspects  []int          `json:"suspects,omitempty"`
	Hint      *sudoku.Hint   `json:"hint,omitempty"`
	Search    *sudoku.Effort `json:"search,omitempty"`
	Corners   [][2]int       `json:"corners,omitempty"`
	Picture   string         `json:"picture,omitempty"`
}

// answer fills in what the flags ask to know about a result.
func (r *sudokuRun) answer(a sudokuAnswer, result sudoku.Result) sudokuAnswer {
	a.Status, a.Grid, a.Doubtful = string(result.Status), &result.Grid, []int{}
	a.Conflicts, a.Mistakes, a.Suspects = result.Conflicts, result.Mistakes, result.Suspects
	if r.hint {
		if hint, ok := result.Hint(); ok {
			a.Hint = &hint
		}
	} else if result.HasSolution() {
		a.Solution = &result.Solution
	}
	if r.explain {
		a.Search = new(sudoku.Explain(result.Grid))
	}
	return a
}

func (r *sudokuRun) solveText(input string, grids []sudoku.Grid) func() {
	if r.json || r.explain || r.stdoutTerminal {
		answers := make([]sudokuAnswer, len(grids))
		for i, grid := range grids {
			answers[i] = r.answer(sudokuAnswer{source: source{File: input}}, sudoku.Solve(grid))
		}
		return func() { r.print(answers) }
	}
	lines := make([]byte, 0, len(grids)*(len(sudoku.Grid{})+1))
	statuses := make([]sudoku.Status, len(grids))
	for i, grid := range grids {
		result := sudoku.Solve(grid)
		statuses[i], lines = result.Status, r.appendLine(lines, result)
	}
	return func() {
		for _, status := range statuses {
			r.count(string(status))
		}
		_, _ = r.stdout.Write(lines) // the console reports a failed write
	}
}

// appendLine adds the one line that a pipe gets for a text puzzle.
func (r *sudokuRun) appendLine(lines []byte, result sudoku.Result) []byte {
	shown := result.Solution
	if r.hint {
		if hint, ok := result.Hint(); ok {
			return append(append(lines, sudokuHintText(&hint)...), '\n')
		}
	}
	lines, _ = shown.AppendText(lines)
	if result.Status != sudoku.Solved {
		lines = append(append(lines, ' '), result.Status...)
	}
	return append(lines, '\n')
}

// present draws a picture's readings, and returns the function that saves and prints them.
func (r *sudokuRun) present(where sudokuAnswer, img image.Image, readings []sudoku.Reading) func() {
	answers := make([]sudokuAnswer, len(readings))
	for i, reading := range readings {
		answers[i] = r.answer(where, reading.Result)
		answers[i].Doubtful = reading.Doubtful
		for _, p := range reading.Corners() {
			answers[i].Corners = append(answers[i].Corners, [2]int{int(p.X + 0.5), int(p.Y + 0.5)})
		}
	}
	if r.drawings == nil {
		return func() { r.print(answers) }
	}
	drawn := sudoku.Draw(img, readings, sudoku.DrawOptions{Hint: r.hint})
	return func() {
		path, err := r.drawings.save(where.source, "solved", drawn)
		for i := range answers {
			answers[i].Picture = path
		}
		if r.print(answers); err != nil {
			r.fail(err)
		}
	}
}

func (r *sudokuRun) count(status string) {
	if r.statuses[status]++; status != string(sudoku.Solved) {
		r.raise(exitNoAnswer)
	}
}

func (r *sudokuRun) print(answers []sudokuAnswer) {
	for _, a := range answers {
		if r.count(a.Status); len(a.Doubtful) > 0 {
			r.doubtful++
		}
		if r.json {
			r.printJSON(a)
		} else {
			r.printf("%s\n", a.describe(r.hint))
		}
	}
}

func (r *sudokuRun) reportError(a sudokuAnswer, err error) {
	if errors.Is(err, sudoku.ErrNotFound) {
		a.Status, err = statusNotFound, noAnswer(fmt.Errorf("%s: %s", a.source, sudokuNotFound))
	} else {
		a.Status = statusError
	}
	a.Error = err.Error()
	r.count(a.Status)
	if r.fail(err); r.json {
		r.printJSON(a)
	}
}

// finish sums up a batch, and shows the first picture if asked to.
func (r *sudokuRun) finish(inputs int) {
	r.endProgress()
	if inputs > 1 {
		var parts []string
		for _, status := range []string{string(sudoku.Solved), string(sudoku.Ambiguous), string(sudoku.Unsolvable), statusNotFound, statusError} {
			if n := r.statuses[status]; n > 0 {
				parts = append(parts, fmt.Sprint(n, " ", strings.NewReplacer("-", " ", "error", "unreadable").Replace(status)))
			}
		}
		if r.doubtful > 0 {
			parts = append(parts, fmt.Sprint(r.doubtful, " with doubtful cells"))
		}
		r.notef("%d inputs: %s", inputs, strings.Join(parts, ", "))
	}
	r.showFirst(r.drawings)
}

// describe writes an answer for a person.
func (a sudokuAnswer) describe(hintOnly bool) string {
	var b strings.Builder
	if !sudokuIsLiteral(a.File) && a.File != "-" {
		fmt.Fprintf(&b, "%s: ", a.source)
	}
	b.WriteString(a.verdict(hintOnly) + "\n")
	rows := sudokuBoard(*a.Grid, a.Doubtful)
	if a.Solution != nil && *a.Solution != *a.Grid {
		for i, row := range sudokuBoard(*a.Solution, nil) {
			rows[i] += "    " + row
		}
	}
	b.WriteString(strings.Join(rows, "\n") + "\n")
	list := func(what string, cells []int) {
		if len(cells) > 0 {
			names := make([]string, len(cells))
			for i, cell := range cells {
				names[i] = fmt.Sprintf("%s (%s)", sudoku.CellName(cell), strings.Replace(fmt.Sprint(a.Grid[cell]), "0", "empty", 1))
			}
			fmt.Fprintf(&b, "%s: %s\n", what, strings.Join(names, ", "))
		}
	}
	list("Doubtful, please check", a.Doubtful)
	list("Repeated in a row, column or box", a.Conflicts)
	list("Wrong entries", a.Mistakes)
	list("Or the fault may lie with", a.Suspects)
	if a.Hint != nil {
		fmt.Fprintf(&b, "Hint: %s\n", sudokuHintText(a.Hint))
	}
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

func (a sudokuAnswer) verdict(hintOnly bool) string {
	switch {
	case a.Status == string(sudoku.Ambiguous):
		return "ambiguous: it has more than one solution, so a digit may be missing"
	case a.Status == string(sudoku.Unsolvable) && a.Solution != nil:
		return "unsolvable as shown; on the right, the solution without the wrong entries"
	case a.Status == string(sudoku.Unsolvable):
		return "unsolvable"
	case !slices.Contains(a.Grid[:], 0):
		return "solved: it is already complete and correct"
	case hintOnly:
		return "it has one solution"
	}
	return "solved"
}

func sudokuHintText(h *sudoku.Hint) string {
	text := fmt.Sprintf("%s is %d", sudoku.CellName(h.Cell), h.Digit)
	if h.Reason != "" {
		text += ": " + h.Reason
	}
	return text
}

// sudokuBoard returns the lines of a ruled grid, with a question mark after each doubtful cell.
func sudokuBoard(g sudoku.Grid, doubtful []int) (lines []string) {
	const rule = "+-------+-------+-------+"
	line := ""
	for cell, digit := range g.String() {
		if cell%27 == 0 {
			lines = append(lines, rule)
		}
		if cell%3 == 0 {
			line += "| "
		}
		if line += string(digit); slices.Contains(doubtful, cell) {
			line += "?"
		} else {
			line += " "
		}
		if cell%9 == 8 {
			lines, line = append(lines, line+"|"), ""
		}
	}
	return append(lines, rule)
}
