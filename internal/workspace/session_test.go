package workspace

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/jigsaw"
)

// fixture holds a journal of format 1 with its scans. Every later version must read it, so it is never rewritten.
const fixture = "testdata/format1"

func TestFormat1OpensWhole(t *testing.T) {
	out := t.TempDir()
	check(t, os.WriteFile(filepath.Join(out, journalName), fixtureJournal(), 0o666))
	w := open(t, filepath.Join(fixture, "scans"), out, Options{})
	if w.warnings.Len() > 0 {
		t.Error(w.warnings)
	}
	s := w.sit()
	const want = "yes 7r 8l; yes 8r 11r; yes 1t 3l 1r 5b 2t 10r 2r 6t 2b 4l 3r 4t 6r 9t 7b 10l; work-on 12t; no 12t 11t; boundary 1t"
	if got := spell(inner.Of(s.Plan).Puzzle, s.answers()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for i := range w.Puzzle().Pieces {
		if w.Edited(i) != (i == 4) { // piece 2 was edited too, and put back
			t.Errorf("piece %d: edited is %v", i+1, w.Edited(i))
		}
	}
	if got, want := w.PiecesReport().Pieces[4].Corners, [][2]float64{{495, 170}, {578, 175}, {573, 251}, {494, 247}}; !reflect.DeepEqual(got, want) {
		t.Errorf("corners %v, want %v", got, want)
	}
}

// spell writes each side as its piece's number and a letter for top, right, bottom or left.
func spell(z *puzzle.Puzzle, answers []guide.Answer) string {
	var text []string
	for _, a := range answers {
		words := []byte(a.Verb)
		for _, side := range a.Sides {
			words = fmt.Appendf(words, " %d%c", side.Piece+1, "trbl"[z.Pieces[side.Piece].SideAt(side.At)])
		}
		text = append(text, string(words))
	}
	return strings.Join(text, "; ")
}

func TestASessionResumesWhereItStopped(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	if err := s.obey("undo"); !errors.Is(err, jigsaw.ErrNoAnswer) {
		t.Error(err)
	}
	s.sayYes(3)
	third := s.ask()
	s.sayYes(1)
	fourth := s.ask()

	w = w.reopen(Options{})
	s = w.sit()
	if s.ask() != fourth {
		t.Errorf("asked %+v, want %+v", s.ask(), fourth)
	}
	check(t, s.obey("undo"))
	s = w.reopen(Options{}).sit()
	if s.ask() != third {
		t.Errorf("after an undo asked %+v, want %+v", s.ask(), third)
	}
	s.finish()
}

func TestAnswersFollowTheirPieces(t *testing.T) {
	left, right := halves("b.png", "a.png")
	in := left.Write(t, t.TempDir())
	w := open(t, in, t.TempDir(), Options{})
	w.sit().sayYes(4)

	// The new scan sorts first, so every number changes.
	right.Write(t, in)
	w = w.reopen(Options{})
	w.sit().wantJoins(4)

	check(t, os.Rename(filepath.Join(in, "b.png"), filepath.Join(in, "0 renamed.png")))
	flags := Options{Collect: jigsaw.CollectOptions{Order: "btrl", Skip: 99}}
	flags.Scan.Binary, flags.Scan.Threshold, flags.Scan.Median = true, 110, 3
	w = w.reopen(flags)
	s := w.sit()
	s.wantJoins(4)
	s.finish()
	if _, err := os.Stat(filepath.Join(w.Out, "numbered", "b.png.jpg")); err == nil || w.warnings.Len() > 0 {
		t.Errorf("the picture with the old numbers is still there, or: %s", w.warnings)
	}
}

func TestAnswersWaitForAScanThatIsAway(t *testing.T) {
	left, right := halves("a.png", "b.png")
	in := left.With(right).Write(t, t.TempDir())
	w := open(t, in, t.TempDir(), Options{})
	s := w.sit()
	must(s.AcceptSure(t.Context()))
	others := slices.DeleteFunc(guide.Facts(s.answers()).Joined, func(p layout.Join) bool { return p.A.Piece == 0 || p.B.Piece == 0 })

	check(t, os.Remove(filepath.Join(in, "b.png")))
	w = w.reopen(Options{})
	if !strings.Contains(w.warnings.String(), "pieces of 1 saved answer") {
		t.Errorf("warned %q", w.warnings)
	}
	check(t, w.sit().TakeOut(0))

	right.Write(t, in)
	w.reopen(Options{}).sit().wantJoins(len(others))
}

func TestAnswersFollowAPieceToItsBetterScan(t *testing.T) {
	// The first scan clips its leftmost pieces, and the second is upside down.
	page := small().Pages[0]
	bounds, cut := page.Image.Bounds(), int(geom.Bounds(page.Outlines[0]).Min.X)+10
	in := small().Viewed("1.png", image.Pt(bounds.Dx()-cut, bounds.Dy()), geom.Scaling(1, geom.Pt(float64(-cut), 0))).Write(t, t.TempDir())
	w := open(t, in, t.TempDir(), Options{})
	s := w.sit()
	check(t, s.WorkOn(0))
	s.sayYes(3)

	small().UpsideDown("2.png").Write(t, in)
	w = w.reopen(Options{})
	if z := w.seen(); len(z.Pieces) != 12 || z.Source(0).File != "2.png" {
		t.Fatalf("%d pieces, the first from %s", len(z.Pieces), z.Source(0))
	}
	s = w.sit()
	s.wantJoins(3)
	s.finish()
}

func TestAMistakeIsTakenOutEveningsLater(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	s.sayYes(2)
	grid := s.Plan.Grids()[0]
	stranger := grid[len(grid)-1][len(grid[0])-1]
	check(t, s.Answer(jigsaw.Question{Left: s.ask().Left, Right: jigsaw.Side{Piece: stranger}}, jigsaw.Yes))
	wrong := guide.Facts(s.answers()).Joined[2]
	check(t, s.WorkOn(grid[2][0]))
	s.sayYes(1)

	w = w.reopen(Options{})
	if !inner.Of(must(w.Solve(t.Context()))).Has(wrong) {
		t.Error("a yes does not bind Solve")
	}
	s = w.sit()
	check(t, s.TakeOut(stranger))
	if err := s.TakeOut(stranger); !errors.Is(err, jigsaw.ErrNoAnswer) {
		t.Error(err)
	}
	s.wantJoins(3)
	s = w.reopen(Options{}).sit()
	s.wantJoins(3)
	s.finish()
}

func TestCornerEditsLast(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	w.sit().sayYes(11)
	found := w.PiecesReport().Pieces[0]
	corners := [4][2]float64(found.Corners)
	for _, bad := range [][2]float64{{-500, 0}, corners[1], {math.NaN(), 0}} {
		if err := w.SetCorners(t.Context(), 0, &[4][2]float64{bad, corners[1], corners[2], corners[3]}); err == nil || w.Edited(0) {
			t.Errorf("a corner at %v was taken", bad)
		}
	}
	corners[0][0] += 2
	check(t, w.SetCorners(t.Context(), 0, &corners))

	w = w.reopen(Options{Collect: jigsaw.CollectOptions{Order: "rlbt"}})
	const last = 11
	if got := w.PiecesReport().Pieces[last].Corners; !w.Edited(last) || math.Abs(got[0][0]-corners[0][0]) > 0.11 {
		t.Errorf("corners %v, want %v", got, corners)
	}
	w.sit().finish()
	check(t, w.SetCorners(t.Context(), last, nil))
	if got := w.reopen(Options{}).PiecesReport().Pieces[0]; !reflect.DeepEqual(got, found) {
		t.Errorf("corners %v, want those that were found: %v", got.Corners, found.Corners)
	}
}
