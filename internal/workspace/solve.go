package workspace

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
)

const solutionEntry = "solution"

// cachedSolution is the cache entry of the last solve.
type cachedSolution struct {
	Build   string
	Key     string
	Pieces  []string // the pieceKey of each
	Answers int      // how many there were
	Saved   solve.Saved
}

// pieceKeys names each piece as it is now, by where it was seen and how.
func (w *Workspace) pieceKeys() []string {
	keys := make([]string, len(w.puzzle.Pieces))
	for i, p := range w.puzzle.Pieces {
		source := w.puzzle.Source(i)
		keys[i] = fmt.Sprint(source.Hash, source.Page, p.Corners)
	}
	return keys
}

// solutionKey names all that a solution depends on, other than the answers.
func (w *Workspace) solutionKey() string {
	values := []any{w.opts.Scan, w.opts.Limits, cmp.Or(w.opts.Cut, solve.Auto), w.boxHash, w.pieceKeys()}
	for _, scan := range w.puzzle.Scans {
		values = append(values, scan.Source.Hash, scan.Source.Page)
	}
	return cacheKey(values...)
}

// lastSolution returns the cached solution, and whether it is of these pieces and no log of its making is wanted.
func (w *Workspace) lastSolution() (last cachedSolution, ok bool) {
	ok = w.opts.Log == nil && w.recall(solutionEntry, &last) && last.Key == w.solutionKey()
	return last, ok
}

// settled returns what the solution knows of its sides, if there are more pieces now.
func (c cachedSolution) settled(pieces []string) map[match.Side][]match.Side {
	if len(pieces) <= len(c.Pieces) || c.Build != build() {
		return nil
	}
	now := make([]int, len(c.Pieces))
	for i, key := range c.Pieces {
		now[i] = slices.Index(pieces, key)
	}
	return c.Saved.Settled(now)
}

func (c cachedSolution) madeUnder(answers []guide.Answer) bool {
	return reflect.DeepEqual(c.Saved.Facts, guide.Facts(answers))
}

// Solve assembles the pieces of the last Scan, bound by the journal's answers. It writes only to the cache.
func (w *Workspace) Solve(ctx context.Context) (*solve.Solution, error) {
	answers := answersOf(stepsOf(w.puzzle, w.journal))
	last, current := w.lastSolution()
	if current && last.madeUnder(answers) {
		return w.warnOfPicture(last.Saved.Restore(ctx, w.puzzle))
	}
	box, err := w.loadPicture()
	if err != nil {
		return nil, err
	}
	opts := solve.Options{Picture: box, Cut: w.opts.Cut, Limits: w.opts.Limits, Facts: guide.Facts(answers), Progress: w.opts.Progress}
	opts.Settled = last.settled(w.pieceKeys())
	if w.opts.Log != nil {
		opts.Merged = func(p assemble.Proposal) {
			w.opts.Log(fmt.Sprintf("merge %s: %d seams, log odds %.1f, lead %.1f", report.Name(w.puzzle, p.Seams[0].A.Piece, p.Seams[0].B.Piece), len(p.Seams), p.Odds, p.Lead))
		}
	}
	s, err := solve.Solve(ctx, w.puzzle, opts)
	if err == nil {
		w.remember(solutionEntry, cachedSolution{build(), w.solutionKey(), w.pieceKeys(), len(answers), solve.Save(w.puzzle, s)})
	}
	return w.warnOfPicture(s, err)
}

// Guide resumes from the journal's answers. If they have only grown since the last solve,
// it goes on from that solution, as a session that had never stopped would.
func (w *Workspace) Guide(ctx context.Context) (*Session, error) {
	steps := stepsOf(w.puzzle, w.journal)
	answers := answersOf(steps)
	var plan *solve.Solution
	var err error
	planned := len(answers)
	if last, ok := w.lastSolution(); ok && last.Answers <= planned && last.madeUnder(answers[:last.Answers]) {
		planned = last.Answers
		plan, err = w.warnOfPicture(last.Saved.Restore(ctx, w.puzzle))
	} else {
		plan, err = w.Solve(ctx)
	}
	if err != nil {
		return nil, err
	}
	g := guide.New(plan, answers[:planned])
	g.Add(answers[planned:]...)
	var last cachedQuestion
	w.recall(questionEntry, &last)
	return &Session{Guide: g, workspace: w, pieces: w.solutionKey(), steps: steps, asked: map[string]guide.Question{last.Key: last.Question}}, nil
}
