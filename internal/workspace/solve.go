package workspace

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
	"puzzler/jigsaw"
)

const solutionEntry = "solution"

// cachedSolution is the cache entry of the last solve.
type cachedSolution struct {
	Build   string
	Key     string
	Pieces  []string // as the task had them
	Answers int      // how many there were
	Saved   solve.Saved
}

// A task names what a solution depends on.
type task struct {
	pieces []string // each as it is now, by where it was seen and how
	key    string   // those and all else, other than the answers
}

func (w *Workspace) task() task {
	z, opts := w.seen(), w.opts.Solve
	pieces := make([]string, len(z.Pieces))
	for i, p := range z.Pieces {
		pieces[i] = fmt.Sprint(z.Source(i).Hash, z.Source(i).Page, p.Corners)
	}
	values := []any{w.opts.Scan, opts.ChordLimit, opts.EdgeLimit, cmp.Or(solve.Cut(opts.Cut), solve.Auto), w.boxHash, pieces}
	for _, scan := range z.Scans {
		values = append(values, scan.Source.Hash, scan.Source.Page)
	}
	return task{pieces, cacheKey(values...)}
}

// lastSolution returns the cached solution, or none if a log of the making is wanted.
func (w *Workspace) lastSolution() (last cachedSolution) {
	if w.opts.Log != nil || !w.recall(solutionEntry, &last) {
		return cachedSolution{}
	}
	return last
}

// settled returns what the solution knows of its sides, if there are more pieces now.
func (c cachedSolution) settled(pieces []string) map[match.Side][]match.Side {
	if len(pieces) <= len(c.Pieces) || c.Build != build() {
		return nil
	}
	numbers := make(map[string]int, len(pieces)) // from 1, so that a piece that is gone gets the index -1
	for i, key := range pieces {
		numbers[key] = i + 1
	}
	now := make([]int, len(c.Pieces))
	for i, key := range c.Pieces {
		now[i] = numbers[key] - 1
	}
	return c.Saved.Settled(now)
}

// is reports that this is the solution of a task under some answers.
func (c cachedSolution) is(t task, answers []guide.Answer) bool {
	return c.Key == t.key && reflect.DeepEqual(c.Saved.Facts, guide.Facts(answers))
}

// Solve assembles the pieces of the last Scan, bound by the journal's answers. It writes only to the cache.
func (w *Workspace) Solve(ctx context.Context) (*jigsaw.Solution, error) {
	steps, _ := stepsOf(w.seen(), w.journal)
	return w.solveUnder(ctx, guide.InForce(steps), w.task(), w.lastSolution())
}

// solveUnder restores the last solution if that is the one asked for, and otherwise makes it.
func (w *Workspace) solveUnder(ctx context.Context, answers []guide.Answer, t task, last cachedSolution) (s *jigsaw.Solution, err error) {
	opts, how := w.opts.Solve, inner.Solving{Answers: answers, Options: solve.Options{Progress: w.opts.Progress}}
	if last.is(t, answers) {
		how.Saved = &last.Saved
	} else {
		how.Settled = last.settled(t.pieces)
		opts.Picture, err = w.loadPicture()
		if err != nil {
			return nil, err
		}
	}
	if w.opts.Log != nil {
		how.Merged = func(p assemble.Proposal) {
			w.opts.Log(fmt.Sprintf("merge %s: %d seams, log odds %.1f, lead %.1f", report.Name(w.seen(), p.Seams[0].A.Piece, p.Seams[0].B.Piece), len(p.Seams), p.Odds, p.Lead))
		}
	}
	inner.Set(&opts, how)
	s, err = w.puzzle.Solve(ctx, opts)
	if err != nil {
		return nil, err
	}
	if how.Saved == nil {
		w.remember(solutionEntry, cachedSolution{build(), t.key, t.pieces, len(answers), solve.Save(w.seen(), inner.Of(s))})
	}
	w.warnOfPicture(s)
	return s, nil
}

// Guide resumes from the journal's answers. If they have only grown since the last solve,
// it goes on from that solution, as a session that had never stopped would.
func (w *Workspace) Guide(ctx context.Context) (*Session, error) {
	steps, ids := stepsOf(w.seen(), w.journal)
	answers, t, last := guide.InForce(steps), w.task(), w.lastSolution()
	if last.Answers <= len(answers) && last.is(t, answers[:last.Answers]) {
		answers = answers[:last.Answers]
	}
	plan, err := w.solveUnder(ctx, answers, t, last)
	if err != nil {
		return nil, err
	}
	return w.newSession(plan, t, steps, ids), nil
}
