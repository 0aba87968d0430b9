package workspace

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/jigsaw"
)

func TestATakeOutIsOneStep(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	s.sayYes(3)
	must(s.AcceptSure(t.Context()))
	before := len(guide.Facts(s.answers()).Joined)
	check(t, s.TakeOut(s.answers()[0].Sides[0].Piece))

	s = w.reopen(Options{}).sit()
	if last := s.Last(); !strings.HasPrefix(last.Words, "taking out piece ") || len(guide.Facts(s.answers()).Joined) >= before {
		t.Fatalf("the last step is %q, and %v are left", last.Words, s.answers())
	}
	check(t, s.obey("undo"))
	s.wantJoins(11)
	if last := s.Last(); last.Words != "accepting 8 sure fits" {
		t.Errorf("the last step is %q", last.Words)
	}
}

func TestAJournalOfFormat2StillOpens(t *testing.T) {
	out := t.TempDir()
	check(t, os.CopyFS(out, os.DirFS("testdata/format2")))
	w := open(t, "testdata/format1/scans", out, Options{})
	s := w.sit()
	if last := s.Last(); !strings.HasPrefix(last.Words, "taking out") || w.Turn(s.Plan) != 180 || len(s.answers()) != 1 {
		t.Errorf("the last step is %q, the turn %d and the answers %v", last.Words, w.Turn(s.Plan), s.answers())
	}
}

func TestAQuestionStandsUntilItIsAnswered(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	for _, answer := range []jigsaw.Answer{jigsaw.No, jigsaw.Yes, jigsaw.Boundary, jigsaw.No, jigsaw.Yes} {
		check(t, s.Answer(s.ask(), answer))
		asked := s.ask()
		must(s.Solution(t.Context()))
		afterALook := s.ask()
		must(w.Solve(t.Context()))
		w = w.reopen(Options{})
		s = w.sit()
		if afterALook != asked || s.ask() != asked {
			t.Fatalf("after answer %d, %v became %v and then %v", answer, asked, afterALook, s.ask())
		}
	}
}

func TestAStrayBoundaryIsPointedOut(t *testing.T) {
	s := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{}).sit()
	s.sayYes(10)
	if slips := s.Slips(); len(slips) > 0 {
		t.Errorf("with no slip made: %v", slips)
	}
	check(t, s.Answer(s.ask(), jigsaw.Boundary))
	slips := s.Slips()
	if len(slips) != 1 || !strings.HasPrefix(slips[0].Words, "the boundary on piece") {
		t.Fatalf("got %v", slips)
	}
	must(s.Obey(t.Context(), Command{Say: "take-back", Step: slips[0].ID}))
	s.sayYes(1)
}

func TestLeftoversFromTwoGapsAreAssembled(t *testing.T) {
	gaps := scanstest.New(scans.Options{Rows: 2, Cols: 5, PieceSize: 100, Seed: 2}).Only(func(p scans.Piece) bool { return p.Col != 2 })
	w := open(t, gaps.Write(t, t.TempDir()), t.TempDir(), Options{})
	if summary := must(w.Solve(t.Context())).Summary(); !strings.HasPrefix(summary, "Assembled: 8 pieces in 2 separate groups, all sure.") {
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
	if !reflect.DeepEqual(s.Turned(1).Turned(3).Grids(), s.Grids()) {
		t.Error("four quarters are not a whole turn")
	}
	want := w.Upright(s).Pieces[0].Angle

	right.Write(t, in)
	w = w.reopen(Options{})
	if got := w.Upright(must(w.Solve(t.Context()))).Pieces[0].Angle; int(got-want+405)%360/90 != 0 {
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

func TestAStandingQuestionIsCachedOnce(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	s.ask()
	check(t, os.Remove(w.path(cacheFolder, questionEntry)))
	s.ask()
	if _, err := os.Stat(w.path(cacheFolder, questionEntry)); err == nil {
		t.Error("it was written again")
	}
}
