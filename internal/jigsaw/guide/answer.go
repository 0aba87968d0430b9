package guide

import (
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
)

// Verb is the kind of an answer.
type Verb string

// The kinds of answer. These are also their words in the journal.
const (
	Yes      Verb = "yes"      // the sides fit, two by two
	No       Verb = "no"       // the two sides do not
	Boundary Verb = "boundary" // the side meets the part that was finished before scanning
	WorkOn   Verb = "work-on"  // grow the group of the side's piece
	TakeOut  Verb = "take-out" // earlier answers no longer count for the side's piece
)

// SidesTogether is how many sides make one statement, for each verb.
var SidesTogether = map[Verb]int{Yes: 2, No: 2, Boundary: 1, WorkOn: 1, TakeOut: 1}

// Answer is one thing that a person has said.
type Answer struct {
	Verb  Verb
	Sides []layout.Spot
}

// without returns an answer less what it says of one piece.
func (a Answer) without(piece int) Answer {
	rest := Answer{Verb: a.Verb}
	for sides := range slices.Chunk(a.Sides, SidesTogether[a.Verb]) {
		if a.Verb == WorkOn || !slices.ContainsFunc(sides, func(s layout.Spot) bool { return s.Piece == piece }) {
			rest.Sides = append(rest.Sides, sides...)
		}
	}
	return rest
}

// remains returns each step less what it says of pieces that were taken out later. Of a take-out, nothing remains.
func remains(steps []Answer) []Answer {
	left := slices.Clone(steps)
	for n, step := range steps {
		if step.Verb == TakeOut {
			for i := range left[:n+1] {
				left[i] = left[i].without(step.Sides[0].Piece)
			}
		}
	}
	return left
}

// InForce returns the answers that remain of some steps.
func InForce(steps []Answer) []Answer {
	return slices.DeleteFunc(remains(steps), func(a Answer) bool { return len(a.Sides) == 0 })
}

// Facts returns what some answers say of the puzzle.
func Facts(answers []Answer) assemble.Facts {
	var facts assemble.Facts
	for _, a := range answers {
		for pair := range slices.Chunk(a.Sides, 2) {
			switch {
			case a.Verb == Boundary:
				facts.Closed = append(facts.Closed, pair...)
			case a.Verb == Yes && len(pair) == 2:
				facts.Joined = append(facts.Joined, layout.Join{A: pair[0], B: pair[1]})
			case a.Verb == No && len(pair) == 2:
				facts.Refused = append(facts.Refused, layout.Join{A: pair[0], B: pair[1]})
			}
		}
	}
	return facts
}
