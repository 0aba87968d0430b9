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

func (w *Workspace) warnOfStrandedAnswers() {
	f, stranded := newFinder(w.puzzle), 0
	for _, e := range w.journal.entries {
		for _, m := range e.Sides {
			if _, ok := f.find(m); !ok && !isCorrection(e) {
				stranded++
				break
			}
		}
	}
	if stranded > 0 {
		w.opts.Warn(fmt.Sprintf("%s: no picture shows all the pieces of %s; add one that does, or put the original files back, to use those again", w.journal.path, report.Count(stranded, "saved answer")))
	}
}
