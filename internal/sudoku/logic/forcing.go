package logic

import (
	"fmt"
	"slices"
	"strings"

	"puzzler/internal/sudoku/rules"
)

// forcing supposes each false candidate in turn, and follows singles and any
// further techniques to a contradiction. It yields the shortest such proof.
func forcing(further ...technique) technique {
	return func(b *Board, yield func(*deduction) bool) {
		var shortest []*deduction
		for _, m := range b.places.list() {
			if m.Digit == int(b.solution[m.Cell]) {
				continue
			}
			if proof := b.refute(m, further); proof != nil && (shortest == nil || len(proof) < len(shortest)) {
				shortest = proof
			}
		}
		if shortest != nil {
			yield(b.forced(shortest))
		}
	}
}

// refute returns a supposition, what it leads to, and the contradiction; or
// nil if there is none. Singles are taken a round at a time, which keeps proofs short.
func (b *Board) refute(supposed Mark, further []technique) []*deduction {
	trial := *b
	proof := []*deduction{{place: supposed}}
	trial.apply(proof[0])
	for {
		if end := trial.contradiction(); end != nil {
			return b.needed(append(proof, end))
		}
		before, length := trial, len(proof)
		take := func(d *deduction) bool {
			if trial.options[d.place.Cell].Has(d.place.Digit) || !d.remove.and(trial.places).empty() {
				trial.apply(d)
				proof = append(proof, d)
			}
			return true
		}
		nakedSingles(&before, take)
		hiddenSingles(&before, take)
		for _, t := range further {
			if len(proof) == length {
				t(&before, take)
			}
		}
		if len(proof) == length {
			return nil
		}
	}
}

// contradiction returns an empty cell with no candidate, or a digit with no place in a unit; or nil.
func (b *Board) contradiction() *deduction {
	if bare := b.open.Minus(b.places.cells()); !bare.Empty() {
		cell := bare.First()
		return &deduction{needs: marksOf(b.Digits, rules.Of(cell)), why: func() string { return b.CellName(cell) + " has no candidate left" }}
	}
	possible := b.places
	for cell := range b.Cells.Minus(b.open).All() {
		possible[b.grid[cell]] = possible[b.grid[cell]].With(cell)
	}
	for u := range b.Units {
		unit := &b.Units[u]
		for digit := range b.Digits.All() {
			if !possible[digit].Meets(unit.Cells) {
				return &deduction{needs: only(digit, unit.Cells), why: func() string { return fmt.Sprintf("%s has no place for %d", unit.Name, digit) }}
			}
		}
	}
	return nil
}

// forced turns a proof into a step. It is a chain if each digit in it follows from one before it, and otherwise a net.
func (b *Board) forced(proof []*deduction) *deduction {
	supposed, middle, end := proof[0].place, proof[1:len(proof)-1], proof[len(proof)-1]
	d := &deduction{
		technique: "forcing-chain", remove: only(supposed.Digit, rules.Of(supposed.Cell)), needs: end.needs,
		look: fmt.Sprintf("at what follows if %s is %d", b.CellName(supposed.Cell), supposed.Digit),
	}
	for i, step := range middle {
		d.needs, d.pattern = d.needs.or(step.needs), d.pattern.or(step.pattern)
		causes := slices.DeleteFunc(slices.Clone(proof[:i+1]), func(cause *deduction) bool { return step.needs.and(b.places).and(b.effect(cause)).empty() })
		sole := slices.IndexFunc(causes, func(cause *deduction) bool { return step.needs.and(b.places).minus(b.effect(cause)).empty() })
		if sole < 0 || step.place.Digit == 0 {
			d.technique = "forcing-net"
		} else {
			causes = causes[sole:][:1]
		}
		for _, cause := range causes {
			if cause.place.Digit != 0 && step.place.Digit != 0 {
				d.links = append(d.links, Link{From: cause.place, To: step.place})
			}
		}
	}
	d.needs = d.needs.minus(b.places)
	d.why = func() string {
		var clauses []string
		for _, step := range middle {
			clauses = append(clauses, b.tellConsequence(step))
		}
		return fmt.Sprintf("Suppose that %s is %d. Then %s.", b.CellName(supposed.Cell), supposed.Digit, strings.Join(append(clauses, "and "+end.why()), "; "))
	}
	return d
}

func (b *Board) tellConsequence(d *deduction) string {
	if d.place.Digit == 0 {
		return fmt.Sprintf("%s in %s removes %s", strings.ReplaceAll(d.technique, "-", " "), b.nameCells(d.pattern.cells(), "and"), b.nameMarks(d.remove))
	}
	reason := "its last candidate"
	if d.technique == "hidden-single" {
		reason = "the last place " + d.look
	}
	return fmt.Sprintf("%s is %d (%s)", b.CellName(d.place.Cell), d.place.Digit, reason)
}
