package workspace

import (
	"fmt"
	"math"
	"slices"

	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
)

// cornersWait reports that poor corners are no news yet: most such pieces are just cut askew, and fit.
func (w *Workspace) cornersWait() bool { return w.opts.WillSolve && w.opts.SkewLimit == 0 }

func (w *Workspace) warnOfScans() {
	limit := w.opts.SkewLimit
	if w.cornersWait() {
		limit = math.Inf(1)
	}
	for _, text := range report.Warnings(w.puzzle, limit) {
		w.opts.Warn(text)
	}
}

func (w *Workspace) warnOfDoubtfulCorners(s *solve.Solution) {
	var pieces []int
	for i, place := range s.Placements {
		if !place.Sure && place.Twin < 0 && slices.Equal(s.Faults(i, 0), []puzzle.Kind{puzzle.PoorCorners}) {
			pieces = append(pieces, i)
		}
	}
	if w.cornersWait() && len(pieces) > 0 {
		w.opts.Warn(fmt.Sprintf("in doubt, and with corners far from a rectangle: %s; check with --adjust-corners", report.Name(s.Puzzle, pieces...)))
	}
}

// stranded returns, for each answer that has any, the marks of pieces that no picture shows, other than by a person's correction.
func (w *Workspace) stranded() (marks [][]mark) {
	f := newFinder(w.found)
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
