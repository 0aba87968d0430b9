package solve_test

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/picture"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
	"puzzler/internal/testkit"
)

// faces returns one puzzle from both sides, each in a layout of its own.
func faces(o scans.Options) (front, back scanstest.Box) {
	o.PieceSize, o.Face = pieceSize, scans.Backs
	back = scanstest.New(o).Named(func(old string) string { return "back-" + old })
	o.Face, o.AnyAngle = scans.Fronts, true
	return scanstest.New(o), back
}

// otherSightings returns where a piece was seen besides its own scan.
func otherSightings(z *puzzle.Puzzle, index int) []puzzle.Sighting {
	return slices.DeleteFunc(slices.Concat(z.Sightings...), func(s puzzle.Sighting) bool { return s.Piece != index || s.Seen.Scan == z.Pieces[index].Scan })
}

func TestBothFacesGiveTheFrontsSolution(t *testing.T) {
	notShort(t)
	for _, twins := range []bool{false, true} {
		front, back := faces(scans.Options{Rows: 4, Cols: 6, Seed: 5, Twins: twins})
		s := solvePages(t, extract(t, back.With(front)))
		if marks := score.Solution(placed(s), front.Truth); !marks.Perfect() || len(s.Warnings(0)) > 0 {
			t.Fatalf("twins %v: %+v\n%s%v", twins, marks, report.Summary(s), s.Warnings(0))
		}
		for i, p := range s.Pieces {
			also := otherSightings(s.Puzzle, i)
			if len(also) != 1 || s.Scans[also[0].Seen.Scan].Source.File != back.Pages[0].Name || !also[0].OtherFace {
				t.Fatalf("piece %d is also in %+v", i, also)
			}
			seen, doubtful := also[0].Seen.Centre, also[0].Doubtful
			own := score.Identify([]score.Piece{{File: s.Source(i).File, X: p.Centre.X, Y: p.Centre.Y}}, front.Truth)[0]
			other := score.Identify([]score.Piece{{File: back.Pages[0].Name, X: seen.X, Y: seen.Y}}, back.Truth)[0]
			if same := own.Row == other.Row && own.Col == 5-other.Col; !same && !doubtful || doubtful && !twins {
				t.Errorf("row %d, column %d has the back of %d, %d; doubtful: %v", own.Row, own.Col, other.Row, other.Col, doubtful)
			}
		}
	}
}

func TestPiecesThatLieFaceDownAreNamedAndPlaced(t *testing.T) {
	notShort(t)
	o := scans.Options{Rows: 5, Cols: 6, PieceSize: pieceSize, Seed: 1, Face: scans.Fronts}
	for name, down := range map[string]func(scans.Piece) bool{
		"a few": func(p scans.Piece) bool { return p.Row == 2 && p.Col%3 == 1 },
		"half":  func(p scans.Piece) bool { return (p.Row+p.Col/2)%2 == 0 },
	} {
		hidden := backs().Only(func(p scans.Piece) bool { p.Col = o.Cols - 1 - p.Col; return down(p) }).As("down.png")
		s := solvePages(t, extract(t, scanstest.New(o).Only(func(p scans.Piece) bool { return !down(p) }).With(hidden)))
		named := wantWarning(t, s.Puzzle, "the wrong way up").Pieces
		if !s.Whole || len(s.Seams) != 49 || len(named) != len(hidden.Truth.Pieces) || s.Source(named[0]).File != "down.png" {
			t.Errorf("%s: named %v\n%s", name, named, report.Summary(s))
		}
	}
}

func TestTwinsOnTwoPagesAreNotMerged(t *testing.T) {
	notShort(t)
	box := scanstest.New(scans.Options{Rows: 4, Cols: 8, PieceSize: pieceSize, Twins: true})
	for name, pageOf := range map[string]func(scans.Piece) int{
		"scattered":                   func(p scans.Piece) int { return min((p.Row*3+p.Col*p.Col)%5/2, 1) },
		"one page is another's twins": func(p scans.Piece) int { return [8]int{2, 0, 0, 2, 2, 1, 1, 2}[p.Col] },
	} {
		var pages scanstest.Box
		for n := range 3 {
			pages = pages.With(box.Only(func(p scans.Piece) bool { return pageOf(p) == n }).As(fmt.Sprint(n, ".png")))
		}
		if z := collect(t, extract(t, pages), puzzle.Numbering{}); len(z.Pieces) != 32 {
			t.Errorf("%s: %d pieces: %v", name, len(z.Pieces), z.Warnings(0))
		}
	}
}

// onOneTable returns a box with its pages side by side in one picture.
func onOneTable(box scanstest.Box) scanstest.Box {
	size, across := box.Pages[0].Image.Bounds().Size(), int(math.Ceil(math.Sqrt(float64(len(box.Pages)))))
	table := image.NewRGBA(image.Rect(0, 0, size.X*across, size.Y*((len(box.Pages)+across-1)/across)))
	draw.Draw(table, table.Rect, image.NewUniform(box.Pages[0].Image.At(2, 2)), image.Point{}, draw.Src)
	box.Truth.Pieces = slices.Clone(box.Truth.Pieces)
	for n, page := range box.Pages {
		corner := image.Pt(n%across*size.X, n/across*size.Y)
		draw.Draw(table, page.Image.Bounds().Add(corner), page.Image, image.Point{}, draw.Src)
		for i := range box.Truth.Pieces {
			if p := &box.Truth.Pieces[i]; p.File == page.Name {
				p.File, p.X, p.Y = "table", p.X+float64(corner.X), p.Y+float64(corner.Y)
			}
		}
	}
	box.Pages = []scanstest.Page{{Name: "table", Image: table}}
	return box
}

// Each photo is turned and slanted in its own way, and cuts through the pieces at its edge.
func TestATableInNineOverlappingPhotos(t *testing.T) {
	testkit.Long(t)
	const shown = 0.47 // of the table's width and height
	table := onOneTable(scanstest.New(scans.Options{Rows: 20, Cols: 25, PieceSize: 90, Seed: 6, Face: scans.Fronts, AnyAngle: true, Background: scans.Paper}))
	whole := geom.Pt(float64(table.Pages[0].Image.Bounds().Dx()), float64(table.Pages[0].Image.Bounds().Dy()))
	size, toTable := whole.Mul(shown), map[string]geom.Homography{}
	var photos scanstest.Box
	for n := range 9 {
		name, wobble := fmt.Sprint(n, ".jpg"), geom.Polar(2.4*float64(n))
		centre := geom.Pt(whole.X*(0.2+0.3*float64(n%3)), whole.Y*(0.2+0.3*float64(n/3)))
		slant := geom.Homography{1, 0, 0, 0, 1, 0, 0.06 * wobble.X / size.X, 0.06 * wobble.Y / size.Y, 1}
		toView := geom.Scaling(1, centre.Mul(-1)).Then(geom.NewRigid(0.03*wobble.X, geom.Point{}).Homography()).Then(slant).Then(geom.Scaling(1+0.03*wobble.Y, size.Mul(0.5)))
		photos, toTable[name] = photos.With(table.Viewed(name, image.Pt(int(size.X), int(size.Y)), toView)), toView.Inverse()
	}
	s := solvePages(t, extract(t, photos))
	pieces := placed(s)
	for i, p := range pieces {
		at := toTable[p.File].Apply(geom.Pt(p.X, p.Y))
		pieces[i].File, pieces[i].X, pieces[i].Y = "table", at.X, at.Y
	}
	marks := score.Solution(pieces, table.Truth)
	t.Logf("%+v, from %d sightings", marks, len(slices.Concat(s.Sightings...)))
	if len(s.Pieces) != 500 || marks.Found != 500 || marks.WrongSure > 0 || 100*marks.Right < 99*marks.Seams {
		t.Error(len(s.Pieces), "pieces:", report.Summary(s))
	}
}

func TestRealPiecesSeenAgain(t *testing.T) {
	testkit.Long(t)
	for _, sets := range []struct {
		first, second string
		pieces        int
		solved        bool
	}{
		{"jigsaw/yoshi-49-back", "jigsaw/yoshi-49-back-grey", 49, true},
		{"jigsaw/playground-12-back", "jigsaw/playground-12-back-white", 12, true},
		{"jigsaw/playground-12-back", "jigsaw/playground-12-front-white", 12, true},
		{"jigsaw/unicorn-77-front", "jigsaw/unicorn-77-back", 77, true},
		{"jigsaw-photos/clutter-35-1", "jigsaw-photos/clutter-35-2", 35, false},
	} {
		t.Run(sets.second, func(t *testing.T) {
			s := solvePages(t, slices.Concat(readSet(t, sets.first, nil).pages, readSet(t, sets.second, nil).pages))
			if len(s.Pieces) != sets.pieces || len(s.Groups[0].Pieces) != sets.pieces || sets.solved && !s.Solved() {
				t.Error(report.Summary(s))
			}
		})
	}
}

// Each page's pieces are turned over in place. These pages hold twins, and a clipped piece that has one.
func TestRealPagesOfBothFaces(t *testing.T) {
	testkit.Long(t)
	folder := testkit.Data(t, "jigsaw-hard", "painting-3168-both")
	var box scanstest.Box
	for _, name := range []string{"26b", "26f", "27b", "27f", "51b", "51f", "52b", "52f"} {
		img, err := picture.Load(filepath.Join(folder, "scans", name+".jpg"))
		if err != nil {
			t.Fatal(err)
		}
		box.Pages = append(box.Pages, scanstest.Page{Name: name, Image: img})
	}
	z := collect(t, extract(t, box), puzzle.Numbering{})
	for i := range z.Pieces {
		if also := otherSightings(z, i); len(also) != 1 || z.Source(i).File != z.Scans[also[0].Seen.Scan].Source.File[:2]+"f" || !also[0].OtherFace || z.IsTurnedOver(i) {
			t.Errorf("piece %d is in %s, and also in %+v", i, z.Source(i), also)
		}
	}
	if len(z.Pieces) < 100 {
		t.Errorf("%d pieces", len(z.Pieces))
	}
}

func TestAddedPiecesAloneAreSearchedFor(t *testing.T) {
	notShort(t)
	late := func(p scans.Piece) bool { return p.Row == 2 && p.Col > 1 }
	pages := extract(t, backs().Only(func(p scans.Piece) bool { return !late(p) }).With(backs().Only(late).As("late.png")))
	before := solvePages(t, pages[:1])
	now := make([]int, len(before.Pieces))
	for i := range now {
		now[i] = i
	}
	settled := solve.Save(before.Puzzle, before).Settled(now)
	s, err := solve.Solve(t.Context(), collect(t, pages, puzzle.Numbering{}), solve.Options{Settled: settled})
	if err != nil || !s.Solved() || len(s.Seams) != 49 || len(settled) != 4*len(now) {
		t.Fatalf("%d sides were settled (%v)\n%s", len(settled), err, report.Summary(s))
	}
	for side, candidates := range solve.Save(s.Puzzle, s).Grid.Candidates[:len(settled)] {
		for _, c := range candidates {
			if mates, old := settled[c.Side]; old && !slices.Contains(mates, match.Side(side)) && !slices.Contains(settled[match.Side(side)], c.Side) {
				t.Fatalf("the old sides %d and %d were matched again", side, c.Side)
			}
		}
	}
}
