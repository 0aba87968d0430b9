package workspace

import (
	"fmt"
	"math"
	"slices"

	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/jigsaw"
)

// cornersWait reports that poor corners are no news yet: most such pieces are just cut askew, and fit.
func (w *Workspace) cornersWait() bool { return w.opts.WillSolve && w.opts.Collect.SkewLimit == 0 }

func (w *Workspace) warnOfScans() {
	limit := w.opts.Collect.SkewLimit
	if w.cornersWait() {
		limit = math.Inf(1)
	}
	for _, text := range report.Warnings(w.seen(), limit) {
		w.opts.Warn(text)
	}
}

func (w *Workspace) warnOfDoubtfulCorners(s *jigsaw.Solution) {
	var pieces []int
	for i, p := range s.Pieces {
		if !p.Sure && p.Twin < 0 && slices.Equal(p.Faults, []string{string(puzzle.PoorCorners)}) {
			pieces = append(pieces, i)
		}
	}
	if w.cornersWait() && len(pieces) > 0 {
		w.opts.Warn(fmt.Sprintf("in doubt, and with corners far from a rectangle: %s; check with --adjust-corners", report.Name(inner.Of(s).Puzzle, pieces...)))
	}
}

// stranded returns, for each answer that has any, the marks of pieces that no picture shows, other than by a person's correction.
func (w *Workspace) stranded() (marks [][]mark) {
	f := newFinder(inner.Of(w.found))
	accounted := func(m mark) bool {
		_, found := f.find(m)
		return found || slices.ContainsFunc(w.journal.entries, func(e entry) bool { return e.rejects(m) })
	}
	for _, e := range w.journal.entries {
		if lost := slices.DeleteFunc(slices.Clone(e.Sides), accounted); len(lost) > 0 && !isCorrection(e) && e.Say != sayUp {
			marks = append(marks, lost)
		}
	}
	return marks
}

func (w *Workspace) warnOfStrandedAnswers() {
	if count := len(w.stranded()); count > 0 {
		w.opts.Warn(fmt.Sprintf("%s: no picture shows all the pieces of %s; add one that does, or put the original files back, to use those again", w.journal.path, report.Count(count, "saved answer")))
	}
}
