package logic

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzler/internal/sudoku/rules"
)

// Mark is a digit in a cell.
type Mark struct{ Cell, Digit int }

// Link joins two candidates of a chain. Of a strong link's ends at least one is true, and of a weak link's at most one.
type Link struct {
	From, To Mark
	Strong   bool
}

// Step is one deduction, in words.
type Step struct {
	Technique     string
	Level         Level
	Look          string // where to look, without the answer
	Text          string
	Cells         []int
	Pattern       []Mark // the candidates that make the pattern
	Contrast      []Mark // those of it with another part to play: fins, the other colour, or the false ones of a chain
	Links         []Link
	Remove, Place []Mark
}

// deduction is a step as a technique finds it. Most are never shown, so the words wait until they are asked for.
type deduction struct {
	technique         string
	level             Level
	pattern, contrast marks
	links             []Link
	remove            marks
	place             Mark  // if its digit is not 0
	needs             marks // the candidates whose absence it relies on
	look              string
	why               func() string
}

// A technique yields every deduction of its kind, the plainest first, for as long as yield returns true.
type technique func(b *Board, yield func(*deduction) bool)

// effect returns every candidate that a deduction rules out.
func (b *Board) effect(d *deduction) marks {
	if d.place.Digit != 0 {
		return b.ruledOutBy(d.place.Cell, d.place.Digit)
	}
	return d.remove
}

func (b *Board) apply(d *deduction) {
	if d.place.Digit != 0 {
		b.place(d.place.Cell, d.place.Digit)
	} else {
		b.remove(d.remove)
	}
}

func (b *Board) describe(d *deduction) Step {
	step := Step{
		Technique: d.technique, Level: d.level, Look: d.look, Text: d.why(), Links: d.links,
		Cells:   slices.Collect(d.pattern.or(d.contrast).cells().All()),
		Pattern: d.pattern.minus(d.contrast).list(), Contrast: d.contrast.list(), Remove: d.remove.list(),
	}
	if step.Look == "" {
		step.Look = "at " + b.nameCells(d.pattern.or(d.contrast).cells(), "and")
	}
	if d.place.Digit != 0 {
		step.Place = []Mark{d.place}
	} else {
		step.Text += " Remove " + b.nameMarks(d.remove) + "."
	}
	return step
}

func (m marks) list() (all []Mark) {
	for cell := range m.cells().All() {
		for digit, in := range m {
			if in.Has(cell) {
				all = append(all, Mark{cell, digit})
			}
		}
	}
	return all
}

// join writes a list as "a, b and c".
func join(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + last + " " + words[len(words)-1]
}

func nameDigits(ds digits, last string) string {
	var words []string
	for digit := range ds.All() {
		words = append(words, strconv.Itoa(digit))
	}
	return join(words, last)
}

func (b *Board) nameCells(in cells, last string) string {
	var words []string
	for cell := range in.All() {
		words = append(words, b.CellName(cell))
	}
	return join(words, last)
}

// nameMarks writes "1 and 2 from r1c1; 3 from r2c2 and r2c3".
func (b *Board) nameMarks(m marks) string {
	var parts []string
	for _, in := range m {
		var alike digits
		for digit := range m {
			if m[digit] == in && !in.Empty() {
				alike |= 1 << digit
			}
		}
		if part := nameDigits(alike, "and") + " from " + b.nameCells(in, "and"); alike != 0 && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "; ")
}

// nameLines writes "rows 1 and 4", given their indices as bits.
func nameLines(shape rules.Shape, indices digits) string {
	return map[rules.Shape]string{rules.Row: "rows ", rules.Column: "columns "}[shape] + nameDigits(indices<<1, "and")
}

func atDigit(digit int) string { return fmt.Sprintf("at the places for %d", digit) }
