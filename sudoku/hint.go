package sudoku

import (
	"fmt"
	"slices"
	"strings"

	"puzzler/internal/sudoku/logic"
	"puzzler/internal/sudoku/rules"
	"puzzler/internal/sudoku/solver"
)

// Mark is a digit in a cell.
type Mark struct {
	Cell  int   `json:"cell"`
	Digit uint8 `json:"digit"`
}

// Link joins two candidates of a chain. Of a strong link's ends at least one is true.
type Link struct {
	From   Mark `json:"from"`
	To     Mark `json:"to"`
	Strong bool `json:"strong"`
}

// Step is one deduction that a player can check.
type Step struct {
	// Technique is its usual name, such as "x-wing". It is "guess" where none
	// works, "wrong-entry" for a mistake, and "lost-candidate" for a cell whose
	// candidates left out its digit.
	Technique string `json:"technique"`
	// Level is "easy", "medium", "hard", "expert" or "extreme".
	Level string `json:"level"`
	// Look says where to look without giving the answer, as in "in row 3".
	Look   string `json:"look"`
	Text   string `json:"text"`
	Cells  []int  `json:"cells"`
	Remove []Mark `json:"remove"`
	Place  []Mark `json:"place"`
	// Pattern, Contrast and Links draw the step. Contrast is the candidates with
	// another part to play: fins, the second colour, or the false ones of a chain.
	Pattern  []Mark `json:"pattern,omitempty"`
	Contrast []Mark `json:"contrast,omitempty"`
	Links    []Link `json:"links,omitempty"`
}

func markOf(m logic.Mark) Mark { return Mark{m.Cell, uint8(m.Digit)} }

func marksOf(from []logic.Mark) []Mark {
	marks := make([]Mark, len(from))
	for i, m := range from {
		marks[i] = markOf(m)
	}
	return marks
}

func stepOf(s logic.Step) Step {
	step := Step{
		Technique: s.Technique, Level: s.Level.String(), Look: s.Look, Text: s.Text, Cells: s.Cells,
		Remove: marksOf(s.Remove), Place: marksOf(s.Place), Pattern: marksOf(s.Pattern), Contrast: marksOf(s.Contrast),
	}
	for _, link := range s.Links {
		step.Links = append(step.Links, Link{markOf(link.From), markOf(link.To), link.Strong})
	}
	return step
}

// Difficulty returns the Level of the hardest step.
func Difficulty(path []Step) string {
	level := logic.Extreme
	for level > logic.Easy && !slices.ContainsFunc(path, func(s Step) bool { return s.Level == level.String() }) {
		level--
	}
	return level.String()
}

// Path returns every step to the solution, always the easiest next, after any
// that mend the player's mistakes. It returns none if there is no solution.
func (r Result) Path() []Step { return r.explain((*logic.Board).Path) }

// NextSteps returns the steps up to the next digit, less those that it does not
// need. If there are mistakes, it returns just the step that mends the first.
func (r Result) NextSteps() []Step {
	if mends := r.mends(); len(mends) > 0 && len(mends[0].Place) > 0 {
		return mends[:1]
	}
	return r.explain((*logic.Board).Next)
}

// StepsTo returns the steps that one cell's digit needs, after any that mend the player's mistakes.
func (r Result) StepsTo(cell int) []Step {
	return r.explain(func(b *logic.Board) []logic.Step { return b.To(cell) })
}

// Remaining returns each empty cell's candidates: those that it came with, or all, less what the digits rule out.
func (r Result) Remaining() (remaining Candidates) {
	compiled, err := r.Rules.compile()
	if err != nil {
		return remaining
	}
	for cell := range compiled.Cells.All() {
		if r.Grid[cell] != 0 {
			continue
		}
		digits := compiled.Digits
		if r.Candidates[cell] != 0 {
			digits &= rules.Digits(r.Candidates[cell])
		}
		for peer := range compiled.Peers[cell].All() {
			digits = digits.Without(int(r.Grid[peer]))
		}
		remaining[cell] = uint16(digits)
	}
	return remaining
}

// trusted returns the rules of a result whose solution keeps them. Its fields are open to anyone, so they are checked.
func (r *Result) trusted() (*rules.Rules, bool) {
	compiled, err := r.Rules.compile()
	return compiled, err == nil && r.HasSolution() && !slices.Contains(r.Solution[:r.Rules.cells()], 0) &&
		len(compiled.Conflicts((*rules.Grid)(&r.Solution))) == 0 && !slices.ContainsFunc(r.Grid[r.Rules.cells():], func(digit uint8) bool { return digit != 0 })
}

// mends returns a step for each wrong entry, and then for each cell whose candidates have lost its digit.
func (r *Result) mends() []Step {
	if _, ok := r.trusted(); !ok {
		return nil
	}
	var wrong, lost []Step
	for cell, digit := range r.Solution[:r.Rules.cells()] {
		name := r.Rules.CellName(cell)
		step := Step{Level: logic.Easy.String(), Look: "at " + name, Cells: []int{cell}, Remove: []Mark{}, Place: []Mark{}}
		switch {
		case r.Grid[cell] != 0 && r.Grid[cell] != digit:
			step.Technique, step.Place = "wrong-entry", []Mark{{cell, digit}}
			step.Text = fmt.Sprintf("The %d in %s leaves the puzzle with no solution. It should be %d.", r.Grid[cell], name, digit)
			wrong = append(wrong, step)
		case r.Grid[cell] == 0 && r.Candidates[cell] != 0 && !rules.Digits(r.Candidates[cell]).Has(int(digit)):
			step.Technique, step.Text = "lost-candidate", fmt.Sprintf("None of the candidates in %s is right. Start that cell afresh.", name)
			lost = append(lost, step)
		}
	}
	return append(wrong, lost...)
}

func (r *Result) explain(deduce func(*logic.Board) []logic.Step) []Step {
	compiled, ok := r.trusted()
	if !ok {
		return nil
	}
	steps, grid := r.mends(), rules.Grid(r.Grid)
	for _, step := range steps {
		for _, m := range step.Place {
			grid[m.Cell] = m.Digit
		}
	}
	_, count := solver.SolveUnder(compiled, &grid)
	for _, step := range deduce(logic.NewBoard(compiled, &grid, (*rules.Grid)(&r.Solution), new(r.Candidates.sets()), count == 1)) {
		steps = append(steps, stepOf(step))
	}
	return steps
}

// Hint is one cell of the solution.
type Hint struct {
	Cell   int    `json:"cell"`
	Digit  uint8  `json:"digit"`
	Reason string `json:"reason,omitempty"` // empty if no technique finds it
}

// Hint corrects a mistake if there is one, and otherwise reveals the cell that
// is easiest to see. It reports false if there is no solution, or nothing left to fill.
func (r Result) Hint() (Hint, bool) { return r.HintFrom(r.NextSteps()) }

// HintFrom sums up what NextSteps or StepsTo returned. It reports false if they end in no digit of the grid.
func (r Result) HintFrom(steps []Step) (Hint, bool) {
	if len(steps) == 0 || len(steps[len(steps)-1].Place) == 0 {
		return Hint{}, false
	}
	last := steps[len(steps)-1]
	hint := Hint{Cell: last.Place[0].Cell, Digit: last.Place[0].Digit}
	if hint.Cell < 0 || hint.Cell >= r.Rules.cells() {
		return Hint{}, false
	}
	look := strings.Fields(last.Look) // as in "in box 2"
	plain := len(steps) == 1 && r.Rules.Kind() == Classic && r.Candidates == Candidates{}
	switch {
	case last.Technique == "guess":
	case last.Technique == "wrong-entry":
		hint.Reason = fmt.Sprintf("the %d there leaves the puzzle with no solution", r.Grid[hint.Cell])
	case plain && last.Technique == "naked-single":
		hint.Reason = "every other digit is already in its row, column or box"
	case plain && len(look) > 1:
		hint.Reason = fmt.Sprintf("it is the only place for %d in its %s", hint.Digit, look[1])
	default:
		texts := make([]string, len(steps))
		for i, step := range steps {
			texts[i] = step.Text
		}
		hint.Reason = strings.Join(texts, " ")
	}
	return hint, true
}
