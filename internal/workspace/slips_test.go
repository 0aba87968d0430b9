package workspace

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
)

func TestATakeOutIsOneStep(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	s.sayYes(3)
	must(s.AcceptSure(t.Context()))
	before := len(guide.Facts(s.Answers()).Joined)
	check(t, s.TakeOut(s.Answers()[0].Sides[0].Piece))

	s = w.reopen(Options{}).sit()
	if last, _ := s.Last(); !strings.HasPrefix(last.Words, "taking out piece ") || len(guide.Facts(s.Answers()).Joined) >= before {
		t.Fatalf("the last step is %q, and %v are left", last.Words, s.Answers())
	}
	check(t, s.Undo())
	s.wantJoins(11)
	if last, _ := s.Last(); last.Words != "accepting 8 sure fits" {
		t.Errorf("the last step is %q", last.Words)
	}
}

func TestAJournalOfFormat2StillOpens(t *testing.T) {
	out := t.TempDir()
	check(t, os.CopyFS(out, os.DirFS("testdata/format2")))
	w := open(t, "testdata/format1/scans", out, Options{})
	s := w.sit()
	if last, _ := s.Last(); !strings.HasPrefix(last.Words, "taking out") || w.Turn(s.Puzzle()) != 180 || len(s.Answers()) != 1 {
		t.Errorf("the last step is %q, the turn %d and the answers %v", last.Words, w.Turn(s.Puzzle()), s.Answers())
	}
}

func TestAQuestionStandsUntilItIsAnswered(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	for _, verb := range []guide.Verb{guide.No, guide.Yes, guide.Boundary, guide.No, guide.Yes} {
		check(t, s.Say(s.ask().Answer(verb)))
		asked := s.ask()
		must(s.Plan(t.Context()))
		afterALook := s.ask()
		must(w.Solve(t.Context()))
		w = w.reopen(Options{})
		s = w.sit()
		if afterALook != asked || s.ask() != asked {
			t.Fatalf("after %s, %v became %v and then %v", verb, asked, afterALook, s.ask())
		}
	}
}

func TestAStrayBoundaryIsPointedOut(t *testing.T) {
	s := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{}).sit()
	s.sayYes(10)
	if slips := s.Slips(); len(slips) > 0 {
		t.Errorf("with no slip made: %v", slips)
	}
	check(t, s.Say(s.ask().Answer(guide.Boundary)))
	slips := s.Slips()
	if len(slips) != 1 || !strings.HasPrefix(slips[0].Words, "the boundary on piece") {
		t.Fatalf("got %v", slips)
	}
	check(t, s.TakeBack(slips[0].ID))
	s.sayYes(1)
}

func TestLeftoversFromTwoGapsAreAssembled(t *testing.T) {
	gaps := scanstest.New(scans.Options{Rows: 2, Cols: 5, PieceSize: 100, Seed: 2}).Only(func(p scans.Piece) bool { return p.Col != 2 })
	w := open(t, gaps.Write(t, t.TempDir()), t.TempDir(), Options{})
	if summary := report.Summary(must(w.Solve(t.Context()))); !strings.HasPrefix(summary, "Assembled: 8 pieces in 2 separate groups, all sure.") {
		t.Error(summary)
	}
}

func TestTheTurnOutlivesNewScans(t *testing.T) {
	left, right := halves("a.png", "b.png")
	in := left.Write(t, t.TempDir())
	w := open(t, in, t.TempDir(), Options{})
	s := must(w.Solve(t.Context()))
	for _, degrees := range []int{90, 0, 270, 180} {
		check(t, w.SetTurn(s, degrees))
		if got := w.Turn(s); got != degrees {
			t.Errorf("a turn of %d is kept as %d", degrees, got)
		}
	}
	if !reflect.DeepEqual(s.Turned(1).Turned(3).Grid(0), s.Grid(0)) {
		t.Error("four quarters are not a whole turn")
	}
	want := w.Upright(s).Placements[0].Angle

	right.Write(t, in)
	w = w.reopen(Options{})
	if got := w.Upright(must(w.Solve(t.Context()))).Placements[0].Angle; int(got-want+405)%360/90 != 0 {
		t.Errorf("the first piece was shown at %v degrees, and is now at %v", want, got)
	}
}

func TestPuzzleSolversFilesAreNamed(t *testing.T) {
	out := t.TempDir()
	for _, name := range []string{"guided-matches.dat", "corners-001-002-0002.dat"} {
		check(t, os.WriteFile(filepath.Join(out, name), []byte("1 2\n"), 0o666))
	}
	if w := open(t, small().Write(t, t.TempDir()), out, Options{}); !strings.Contains(w.warnings.String(), "not used (guided-matches.dat, corners-001-002-0002.dat)") {
		t.Errorf("warned %q", w.warnings)
	}
}
