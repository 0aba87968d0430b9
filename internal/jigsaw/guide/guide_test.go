package guide_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
)

const rows, cols = 5, 6

var box = sync.OnceValue(func() scanstest.Box {
	return scanstest.New(scans.Options{Rows: rows, Cols: cols, PieceSize: 80, Seed: 1})
})

func solveBox(b scanstest.Box) (*solve.Solution, error) {
	ctx := context.Background()
	scan, _, err := puzzle.Extract(ctx, b.Pages[0].Image, puzzle.ScanOptions{})
	if err != nil {
		return nil, err
	}
	z, err := puzzle.Collect(ctx, []*puzzle.Scan{scan}, puzzle.Numbering{})
	if err != nil {
		return nil, err
	}
	return solve.Solve(ctx, z, solve.Options{})
}

var whole = sync.OnceValues(func() (*solve.Solution, error) { return solveBox(box()) })

// A person has the pieces in front of them, and so knows the truth.
type person struct {
	*testing.T
	*guide.Guide
	key score.Key
}

func sit(t *testing.T, solve func() (*solve.Solution, error)) person {
	t.Helper()
	if testing.Short() {
		t.Skip("left out under -short")
	}
	plan, err := solve()
	if err != nil {
		t.Fatal(err)
	}
	var found []score.Piece
	for i, p := range plan.Pieces {
		found = append(found, score.Piece{Number: i, File: box().Pages[0].Name, X: p.Centre.X, Y: p.Centre.Y})
	}
	return person{t, guide.New(plan, nil), score.Identify(found, box().Truth)}
}

func (p person) next() (guide.Question, bool) {
	p.Helper()
	q, more, err := p.Next(p.Context())
	if err != nil {
		p.Fatal(err)
	}
	return q, more
}

func (p person) fits(q guide.Question) bool {
	angles := p.Puzzle().Matches.Pair(q.Join).Angles
	return p.key.Fits(score.Piece{Number: q.A.Piece, Angle: angles[0]}, score.Piece{Number: q.B.Piece, Angle: angles[1]})
}

// With no journal, neither of these can fail.
func (p person) say(step guide.Answer) { _ = p.Add(step) }
func (p person) takeBack(step int)     { _ = p.Remove(step) }

func (p person) truthfully(q guide.Question) guide.Verb {
	if p.fits(q) {
		return guide.Yes
	}
	return guide.No
}

// answer replies to at most so many questions, and fails on any that is repeated or idle.
func (p person) answer(most int, reply func(guide.Question) guide.Verb) (asked []guide.Question) {
	p.Helper()
	for range most {
		q, more := p.next()
		if !more {
			break
		}
		facts, pair := guide.Facts(p.Answers()), q.Join
		refused := slices.ContainsFunc(facts.Refused, func(old layout.Join) bool { return old == pair || old == pair.Reversed() })
		if refused || slices.Contains(facts.Closed, q.A) || slices.Contains(facts.Closed, q.B) || slices.Contains(p.Group(q.A.Piece), q.B.Piece) {
			p.Fatalf("%+v has been answered", q)
		}
		p.say(q.Answer(reply(q)))
		asked = append(asked, q)
	}
	return asked
}

const all = 5000 // questions

func (p person) wantJoins(want int) {
	p.Helper()
	if made, _ := p.Joins(); made != want {
		p.Fatalf("%d joins, want %d", made, want)
	}
}

func (p person) plan() *solve.Solution {
	p.Helper()
	plan, err := p.Plan(p.Context())
	if err != nil {
		p.Fatal(err)
	}
	return plan
}

func TestOneGroupGrowsFromACornerPieceByPiece(t *testing.T) {
	p := sit(t, whole)
	asked := p.answer(all, p.truthfully)
	p.wantJoins(rows*cols - 1)
	if len(asked) != rows*cols-1 || p.Puzzle().Pieces[asked[0].A.Piece].Flats() != 2 {
		t.Fatalf("asked %+v", asked)
	}
	built := map[int]bool{asked[0].A.Piece: true}
	for _, q := range asked {
		if !q.Sure || !built[q.A.Piece] || built[q.B.Piece] {
			t.Errorf("%+v does not add a loose piece to the group, surely", q)
		}
		built[q.B.Piece] = true
	}
	if !p.Built().Solved() {
		t.Error(report.Summary(p.Built()))
	}
}

func TestNoAndBoundaryBindThePlan(t *testing.T) {
	for _, verb := range []guide.Verb{guide.No, guide.Boundary} {
		p := sit(t, whole)
		first, _ := p.next()
		p.say(first.Answer(verb))
		// Every place for the two together has that seam, so the piece stays out.
		p.answer(all, p.truthfully)
		p.wantJoins(rows*cols - 2)
		if p.plan().Has(first.Join) {
			t.Errorf("the plan ignores %q", verb)
		}
	}
}

func TestSayingNoToEverythingEnds(t *testing.T) {
	p := sit(t, whole)
	asked := p.answer(all, func(guide.Question) guide.Verb { return guide.No })
	const seams = rows*(cols-1) + cols*(rows-1)
	if right := len(slices.DeleteFunc(slices.Clone(asked), func(q guide.Question) bool { return !p.fits(q) })); len(asked) == all || right != seams {
		t.Errorf("%d questions, %d of them about the %d true seams", len(asked), right, seams)
	}
}

func TestWorkOnTurnsToANewGroupAndBack(t *testing.T) {
	p := sit(t, whole)
	workOn := func(piece int) { p.say(guide.Answer{Verb: guide.WorkOn, Sides: []layout.Spot{{Piece: piece}}}) }
	old := p.answer(2, p.truthfully)[0].A.Piece
	grid := p.Puzzle().Grid(0)
	for _, piece := range []int{grid[len(grid)-1][len(grid[0])-1], old} {
		workOn(piece)
		for _, q := range p.answer(2, p.truthfully) {
			if !slices.Contains(p.Group(piece), q.A.Piece) {
				t.Errorf("%+v is not about the group of %d", q, piece)
			}
		}
	}
	p.answer(all, p.truthfully)
	p.wantJoins(rows*cols - 1)
}

func TestAcceptingSureFitsLeavesTheDoubtfulOnes(t *testing.T) {
	p := sit(t, whole)
	p.answer(3, p.truthfully)
	answer, err := p.SureFits(t.Context())
	if err != nil || len(answer.Sides) != 2*(rows*cols-1-3) {
		t.Fatalf("%d sides (%v)", len(answer.Sides), err)
	}
	p.say(answer)
	if q, more := p.next(); more {
		t.Errorf("still asked %+v", q)
	}

	twins := sit(t, func() (*solve.Solution, error) {
		return solveBox(scanstest.New(scans.Options{Rows: 4, Cols: 8, PieceSize: 80, Twins: true}))
	})
	if answer, err = twins.SureFits(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, side := range answer.Sides {
		if !twins.Puzzle().Placements[side.Piece].Sure {
			t.Errorf("doubtful piece %d was accepted", side.Piece)
		}
	}
	if len(answer.Sides) > 0 {
		twins.say(answer)
	}
	if q, more := twins.next(); !more || q.Sure {
		t.Errorf("then asked %+v (%v)", q, more)
	}
}

func TestAMistakenYesIsObeyedUntilItIsUndone(t *testing.T) {
	p := sit(t, whole)
	p.answer(8, p.truthfully)
	q, _ := p.next()
	grid := p.Puzzle().Grid(0)
	stranger := grid[len(grid)-2][1]
	mistake := layout.Join{A: q.A, B: layout.Spot{Piece: stranger, At: p.Puzzle().Pieces[stranger].Middle(0)}}
	p.say(guide.Answer{Verb: guide.Yes, Sides: []layout.Spot{mistake.A, mistake.B}})
	for range 6 {
		q, _ := p.next()
		proposal, _ := p.Puzzle().Matches.Board(guide.Facts(p.Answers())).Weigh(q.Join)
		for _, seam := range proposal.Seams {
			if seam.Odds <= match.WorstOdds {
				t.Errorf("%+v is offered though it would make the impossible seam %v", q, seam)
			}
		}
		p.answer(1, p.truthfully)
	}
	if !p.plan().Has(mistake) {
		t.Error("the plan ignores a yes")
	}
	p.takeBack(8)
	p.answer(all, p.truthfully)
	p.wantJoins(rows*cols - 1)
	if !p.plan().Solved() {
		t.Error(report.Summary(p.plan()))
	}
}

func TestAHalfFinishedPuzzleWithSeveralGaps(t *testing.T) {
	p := sit(t, func() (*solve.Solution, error) {
		return solveBox(box().Only(func(p scans.Piece) bool { return p.Col != 2 && p.Row != 2 }))
	})
	asked := p.answer(all, func(q guide.Question) guide.Verb {
		if p.fits(q) {
			return guide.Yes
		}
		return guide.Boundary
	})
	p.wantJoins(20 - 4)
	if len(p.Built().Groups) != 4 || len(asked) > 16+4 {
		t.Errorf("%d questions\n%s", len(asked), report.Summary(p.Built()))
	}
}

func TestUndoingReturnsToTheSameQuestion(t *testing.T) {
	p, rng := sit(t, whole), rand.New(rand.NewPCG(1, 1))
	asked := p.answer(40, func(guide.Question) guide.Verb {
		return []guide.Verb{guide.Yes, guide.Yes, guide.Yes, guide.No, guide.Boundary}[rng.IntN(5)]
	})
	for n, want := range slices.Backward(asked) {
		p.takeBack(n)
		if got, _ := p.next(); got != want {
			t.Fatalf("question %d was %+v, and is now %+v", n, want, got)
		}
	}
}

func TestPlanningCanBeCancelled(t *testing.T) {
	p := sit(t, whole)
	p.answer(1, p.truthfully)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Plan(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
