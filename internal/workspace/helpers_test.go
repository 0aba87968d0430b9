package workspace

import (
	"strings"
	"sync"
	"testing"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/jigsaw"
)

// small is 12 backs on one page.
var small = sync.OnceValue(func() scanstest.Box { return scanstest.New(scans.Options{Rows: 3, Cols: 4, PieceSize: 80, Seed: 2}) })

// halves returns the left and the right half of small, each on a page.
func halves(leftName, rightName string) (left, right scanstest.Box) {
	return small().Only(func(p scans.Piece) bool { return p.Col < 2 }).As(leftName), small().Only(func(p scans.Piece) bool { return p.Col >= 2 }).As(rightName)
}

// opened is a workspace that has been scanned.
type opened struct {
	*Workspace
	tb       testing.TB
	warnings *strings.Builder
}

func open(tb testing.TB, in, out string, opts Options) opened {
	tb.Helper()
	if testing.Short() {
		tb.Skip("left out under -short")
	}
	warnings := new(strings.Builder)
	opts.Warn = func(text string) { warnings.WriteString(text + "\n") }
	w, err := Open(in, out, opts)
	check(tb, err)
	tb.Cleanup(func() { _ = w.Close() }) // a test may have closed it
	_, err = w.Scan(tb.Context())
	check(tb, err)
	return opened{w, tb, warnings}
}

// reopen stands for running the program again.
func (w opened) reopen(opts Options) opened {
	w.tb.Helper()
	check(w.tb, w.Close())
	return open(w.tb, w.In, w.Out, opts)
}

type seated struct {
	*Session
	tb testing.TB
}

func (w opened) sit() seated { return seated{must(w.Guide(w.tb.Context())), w.tb} }

func (s seated) ask() jigsaw.Question {
	s.tb.Helper()
	q, err := s.Next(s.tb.Context())
	if q != nil {
		return *q
	}
	s.tb.Fatalf("no question (%v)", err)
	return jigsaw.Question{}
}

func (s seated) obey(say string) error {
	_, err := s.Obey(s.tb.Context(), Command{Say: say})
	return err
}

func (s seated) answers() []guide.Answer { return inner.Of(s.Guide).Answers() }

func (s seated) sayYes(times int) {
	s.tb.Helper()
	for range times {
		check(s.tb, s.Answer(s.ask(), jigsaw.Yes))
	}
}

func (s seated) wantJoins(want int) {
	s.tb.Helper()
	if made := s.Progress().Joins; made != want {
		s.tb.Fatalf("%d joins, want %d", made, want)
	}
}

// finish says yes to the rest, and demands that all the answers together solve the puzzle as the solver alone does.
func (s seated) finish() {
	s.tb.Helper()
	s.sayYes(s.Progress().AllJoins - s.Progress().Joins)
	built, unaided := inner.Of(s.Built()), must(inner.Of(s.Plan).Reassemble(s.tb.Context(), assemble.Facts{}))
	for _, seam := range built.Seams {
		if !unaided.Has(seam.Join) {
			s.tb.Fatalf("%s do not fit", report.Name(built.Puzzle, seam.A.Piece, seam.B.Piece))
		}
	}
	if !built.Solved() {
		s.tb.Fatal(report.Summary(built))
	}
}
