package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/picture"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
)

func TestAnswersOutliveTheirScan(t *testing.T) {
	again := scans.Options{Rows: 3, Cols: 4, PieceSize: 80, Seed: 2, AnyAngle: true}
	fronts := again
	fronts.Face = scans.Fronts
	for name, replacement := range map[string]scanstest.Box{
		"saved again":    small().As("1.jpg"),
		"turned":         small().UpsideDown("1.png"),
		"laid out anew":  scanstest.New(again),
		"the other face": scanstest.New(fronts),
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t, small().As("1.png").Write(t, t.TempDir()), t.TempDir(), Options{})
			w.sit().sayYes(5)
			check(t, os.Remove(filepath.Join(w.In, "1.png")))
			check(t, os.RemoveAll(w.path(cacheFolder)))
			replacement.Write(t, w.In)
			w = w.reopen(Options{})
			if len(w.Puzzle().Pieces) != 12 || w.warnings.Len() > 0 {
				t.Fatalf("%d pieces: %s", len(w.Puzzle().Pieces), w.warnings)
			}
			s := w.sit()
			s.wantJoins(5)
			s.finish()
		})
	}
}

func TestABadFlagSpoilsNoKeptOutlines(t *testing.T) {
	w := open(t, small().As("1.png").Write(t, t.TempDir()), t.TempDir(), Options{})
	w.sit().sayYes(5)
	w.opts.Scan.MinSize = 500
	if _, err := w.Scan(t.Context()); !errors.Is(err, ErrNoPieces) {
		t.Fatal(err)
	}
	small().UpsideDown("1.png").Write(t, w.In)
	w.reopen(Options{}).sit().wantJoins(5)
}

func TestAPieceSeenTwiceIsRejectedInBothScans(t *testing.T) {
	w := open(t, small().With(small().UpsideDown("z.png")).Write(t, t.TempDir()), t.TempDir(), Options{})
	first := w.PiecesReport().Pieces[0]
	check(t, w.Correct(t.Context(), Correction{Say: NotAPiece, Points: [][2]float64{{first.X, first.Y}}}))
	if got := len(w.Puzzle().Pieces); got != 11 {
		t.Errorf("%d pieces", got)
	}
}

func TestAnswersAboutAPieceThatLiesFaceDown(t *testing.T) {
	o := scans.Options{Rows: 3, Cols: 4, PieceSize: 80, Seed: 2, Face: scans.Fronts}
	up := scanstest.New(o).Only(func(p scans.Piece) bool { return p.Row != 1 || p.Col != 1 })
	down := small().Only(func(p scans.Piece) bool { return p.Row == 1 && p.Col == 2 }).As("0.png")
	w := open(t, down.With(up).Write(t, t.TempDir()), t.TempDir(), Options{})
	corners := [4][2]float64(w.PiecesReport().Pieces[0].Corners)
	corners[0][0]++
	check(t, w.SetCorners(t.Context(), 0, &corners))
	s := w.sit()
	check(t, s.WorkOn(0))
	s.sayYes(4)
	w = w.reopen(Options{})
	if p := w.PiecesReport().Pieces[0]; !p.TurnedOver || toPolygon(p.Corners)[0].Dist(toPolygon(corners[:])[0]) > 0.2 {
		t.Errorf("turned over %v, with corners %v for %v", p.TurnedOver, p.Corners, corners)
	}
	w.sit().finish()
}

// keptFixture holds the outlines of the fixture's left scan. Every later version must read it, so it is never rewritten.
const keptFixture = "testdata/answered1"

func TestKeptOutlinesOfFormat1OpenWhole(t *testing.T) {
	in, out := t.TempDir(), t.TempDir()
	check(t, os.CopyFS(in, os.DirFS(filepath.Join(fixture, "scans"))))
	check(t, os.WriteFile(filepath.Join(out, journalName), fixtureJournal(), 0o666))
	w := open(t, in, out, Options{})
	want := spell(w.seen(), w.sit().answers())

	check(t, os.RemoveAll(w.path(outlinesFolder)))
	check(t, os.CopyFS(w.path(outlinesFolder), os.DirFS(keptFixture)))
	left := filepath.Join(in, "left.jpg")
	check(t, picture.Save(left, must(picture.Load(left))))
	w = w.reopen(Options{})
	if got := spell(w.seen(), w.sit().answers()); got != want || w.warnings.Len() > 0 {
		t.Errorf("got  %s\nwant %s\n%s", got, want, w.warnings)
	}

	for _, path := range must(filepath.Glob(w.path(outlinesFolder, "*"))) {
		check(t, os.WriteFile(path, []byte("{"), 0o666))
	}
	w = w.reopen(Options{})
	if !strings.Contains(w.warnings.String(), "damaged") || len(guide.Facts(w.sit().answers()).Joined) == 0 {
		t.Errorf("warned %q", w.warnings)
	}
}

func FuzzKeptOutlines(f *testing.F) {
	f.Add(must(os.ReadFile(must(filepath.Glob(filepath.Join(keptFixture, "*")))[0])))
	f.Add([]byte(`{"format":1,"width":9,"height":9,"pieces":[{"outline":[[0,0]]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if scan, err := parseKept(data); err == nil {
			must(puzzle.Collect(t.Context(), []*puzzle.Scan{scan}, puzzle.Numbering{}, scan))
		}
	})
}

func TestKeptNumbersSurviveAScanThatSortsFirst(t *testing.T) {
	left, right := halves("b.png", "a.png")
	in := filepath.Join(t.TempDir(), "scans")
	w := open(t, left.Write(t, in), "", Options{})
	check(t, KeepNumbers(w.In))
	if got := string(must(os.ReadFile(w.path(orderName)))); got != `{"format":1,"files":["b.png"]}` {
		t.Errorf("the order is kept as %s", got)
	}
	before := w.PiecesReport().Pieces
	right.Write(t, w.In)
	after := w.reopen(Options{}).PiecesReport().Pieces
	for i, p := range before {
		if after[i].Position != p.Position {
			t.Errorf("%+v is now %+v", p.Position, after[i].Position)
		}
	}
}

func TestKeptOutlinesAreMendedAndFollowCorrections(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	w.sit().sayYes(1)
	path := w.outlinesPath(w.seen().Source(0))
	want := string(must(os.ReadFile(path)))
	check(t, os.WriteFile(path, []byte("{"), 0o666))
	w = w.reopen(Options{})
	if string(must(os.ReadFile(path))) != want {
		t.Error("a damaged file was not written again")
	}
	last := w.PiecesReport().Pieces[11]
	check(t, w.Correct(t.Context(), Correction{Say: NotAPiece, Points: [][2]float64{{last.X, last.Y}}}))
	if got := len(must(readKept(path)).Pieces); got != 11 {
		t.Errorf("%d pieces are kept after a correction", got)
	}
}
