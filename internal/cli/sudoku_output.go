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
	Status     string         `json:"status"`
	Error      string         `json:"error,omitempty"`
	Kind       sudoku.Kind    `json:"kind,omitempty"`
	Grid       string         `json:"grid,omitempty"`
	Regions    string         `json:"regions,omitempty"`
	Solution   string         `json:"solution,omitempty"`
	Doubtful   []int          `json:"doubtful,omitzero"`
	Conflicts  []int          `json:"conflicts,omitempty"`
	Mistakes   []int          `json:"mistakes,omitempty"`
	Suspects   []int          `json:"suspects,omitempty"`
	Hint       *sudoku.Hint   `json:"hint,omitempty"`
	Difficulty string         `json:"difficulty,omitempty"`
	Path       []sudoku.Step  `json:"path,omitempty"`
	Search     *sudoku.Effort `json:"search,omitempty"`
	Corners    [][2]int       `json:"corners,omitempty"`
	Picture    string         `json:"picture,omitempty"`

	rules sudoku.Rules
}

// answer fills in what the flags ask to know about a result.
func (r *sudokuRun) answer(a sudokuAnswer, result sudoku.Result) sudokuAnswer {
	a.Status, a.Kind, a.Doubtful, a.rules = string(result.Status), result.Rules.Kind(), []int{}, result.Rules
	if err := result.Rules.Validate(); err != nil {
		a.Error = err.Error()
		return a
	}
	a.Grid, a.Regions = result.Rules.Format(result.Grid), result.Rules.Regions
	a.Conflicts, a.Mistakes, a.Suspects = result.Conflicts, result.Mistakes, result.Suspects
	switch {
	case !result.HasSolution():
	case r.hint:
		r.addHint(&a, result)
	default:
		a.Solution = result.Rules.Format(result.Solution)
		if r.path {
			a.Path = result.Path()
			a.Difficulty = sudoku.Difficulty(a.Path)
		}
	}
	if r.explain && result.Rules == (sudoku.Rules{}) {
		a.Search = new(sudoku.Explain(result.Grid))
	}
	return a
}

// askedCell returns the cell that --cell names.
func (r *sudokuRun) askedCell(under sudoku.Rules) (int, error) {
	row, column, side := int(r.cell[1]-'1'), int(r.cell[3]-'1'), under.Side()
	if max(row, column) >= side {
		return 0, fmt.Errorf("a grid of %d by %[1]d has no cell %s", side, r.cell)
	}
	return row*side + column, nil
}

func (r *sudokuRun) addHint(a *sudokuAnswer, result sudoku.Result) {
	if r.cell == "" {
		a.Path = result.NextSteps()
	} else {
		cell, err := r.askedCell(result.Rules)
		if err != nil {
			a.Error = err.Error()
			return
		}
		if result.Grid[cell] == result.Solution[cell] {
			a.Hint = &sudoku.Hint{Cell: cell, Digit: result.Grid[cell], Reason: "it is already filled in"}
			return
		}
		a.Path = result.StepsTo(cell)
		if i := slices.IndexFunc(a.Path, func(s sudoku.Step) bool { return len(s.Place) > 0 && s.Place[0].Cell == cell }); i >= 0 {
			a.Path = a.Path[:i+1] // it may be one of several wrong entries
		}
	}
	if hint, ok := result.HintFrom(a.Path); ok {
		a.Hint = &hint
	}
}

func (r *sudokuRun) solveText(input string, puzzles []sudoku.Puzzle) func() {
	where := sudokuAnswer{source: source{File: input}}
	if r.json || r.explain || r.path || r.stdoutTerminal {
		answers := make([]sudokuAnswer, len(puzzles))
		for i, puzzle := range puzzles {
			answers[i] = r.answer(where, puzzle.Check().Result)
		}
		return func() { r.print(answers) }
	}
	lines := make([]byte, 0, len(puzzles)*(len(sudoku.Grid{})+1))
	statuses := make([]sudoku.Status, len(puzzles))
	for i := range puzzles {
		statuses[i], lines = r.appendLine(lines, &puzzles[i])
	}
	return func() {
		for _, status := range statuses {
			r.count(string(status))
		}
		_, _ = r.stdout.Write(lines) // the console reports a failed write
	}
}

// appendLine adds the one line that a pipe gets for a text puzzle.
func (r *sudokuRun) appendLine(lines []byte, puzzle *sudoku.Puzzle) (sudoku.Status, []byte) {
	result := puzzle.Solve()
	if r.hint {
		a := r.answer(sudokuAnswer{}, puzzle.Check().Result)
		if a.Hint != nil {
			return result.Status, append(append(lines, a.hintText()...), '\n')
		}
		result.Solution = result.Grid
	}
	side, start := result.Rules.Side(), len(lines)
	lines, _ = result.Solution.AppendText(lines)
	lines = lines[:start+side*side]
	if result.Status != sudoku.Solved {
		lines = append(append(lines, ' '), result.Status...)
	}
	return result.Status, append(lines, '\n')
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
	if r.hint { // only the cell that each hint is about
		readings = slices.Clone(readings)
		for i, a := range answers {
			readings[i].Solution = readings[i].Grid
			if a.Hint != nil {
				readings[i].Solution[a.Hint.Cell] = a.Hint.Digit
			}
		}
	}
	drawn := sudoku.Draw(img, readings, sudoku.DrawOptions{})
	return func() {
		path, err := r.drawings.save(where.source, "solved", drawn)
		for i := range answers {
			answers[i].Picture = path
		}
		r.print(answers)
		if err != nil {
			r.fail(err)
		}
	}
}

func (r *sudokuRun) count(status string) {
	r.statuses[status]++
	if status != string(sudoku.Solved) {
		r.raise(exitNoAnswer)
	}
}

func (r *sudokuRun) print(answers []sudokuAnswer) {
	for _, a := range answers {
		r.count(a.Status)
		if len(a.Doubtful) > 0 {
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
	r.fail(err)
	if r.json {
		r.printJSON(a)
	}
}

// finish sums up a batch, and shows the first picture if asked to.
func (r *sudokuRun) finish(inputs int) {
	r.endProgress()
	if inputs > 1 {
		var parts []string
		for _, status := range []string{string(sudoku.Solved), string(sudoku.Ambiguous), string(sudoku.Unsolvable), string(sudoku.Unsupported), statusNotFound, statusError} {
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
