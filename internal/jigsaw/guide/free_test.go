package guide_test

import (
	"testing"

	"puzzler/cut"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func TestAnIrregularPuzzleWithClumpsIsGuidedToTheEnd(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 4, Cols: 5, Style: cut.Voronoi, Clumps: 0.25, AnyAngle: true}, nil)
	p := person{t, guide.New(must(solve.Solve(t.Context(), box.Puzzle, solve.Options{})), nil), box.Key()}
	first, _ := p.next()
	if !box.Pieces[first.A.Piece].Clump {
		t.Error("the first fit is not to a clump")
	}
	p.say(first.Answer(guide.No))
	if next, _ := p.next(); next == first || p.plan().Has(first.Join) {
		t.Error("a no is ignored")
	}
	p.takeBack(0)
	p.answer(3, p.truthfully)
	if accepted := must(p.SureFits(t.Context())); len(accepted.Sides) != 2*(len(box.Pieces)-1-3) {
		t.Errorf("%d sides are sure to fit", len(accepted.Sides))
	}
	asked := p.answer(all, p.truthfully)
	p.wantJoins(len(box.Pieces) - 1)
	if marks := box.Marks(p.Built().Layout); len(asked) != len(box.Pieces)-1-3 || !marks.Perfect() {
		t.Errorf("%d questions: %+v", len(asked), marks)
	}
}
