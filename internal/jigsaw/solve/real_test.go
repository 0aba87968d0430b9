package solve_test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/parallel"
	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
	"puzzler/internal/stats"
	"puzzler/internal/testkit"
)

// A realSet is a data set's scans with its truth.
type realSet struct {
	pages []*puzzle.Scan
	truth scans.Truth
}

// unaltered holds the sets that have been read, since several tests use each.
var unaltered = map[string]realSet{}

// readSet extracts a set's pieces, from pictures that are first altered if alter is not nil. A bare name is of a set in jigsaw/.
func readSet(t *testing.T, name string, alter func(image.Image) image.Image) realSet {
	t.Helper()
	if !strings.Contains(name, "/") {
		name = "jigsaw/" + name
	}
	folder := testkit.Data(t, filepath.FromSlash(name))
	if set, ok := unaltered[name]; ok && alter == nil {
		return set
	}
	truth, truthErr := score.ReadTruth(folder)
	files, listErr := picture.List(filepath.Join(folder, "scans"))
	pages, errs := make([]*puzzle.Scan, len(files)), make([]error, len(files))
	err := parallel.For(t.Context(), len(files), func(i int) {
		var img image.Image
		img, errs[i] = picture.Load(files[i])
		if errs[i] != nil {
			return
		}
		if alter != nil {
			img = alter(img)
		}
		pages[i], _, errs[i] = puzzle.Extract(t.Context(), img, puzzle.ScanOptions{})
		if errs[i] == nil {
			pages[i].Source.File = filepath.Base(files[i])
		}
	})
	if err := cmp.Or(truthErr, listErr, err, errors.Join(errs...)); err != nil {
		t.Fatal(err)
	}
	if alter == nil {
		unaltered[name] = realSet{pages, truth}
	}
	return realSet{pages, truth}
}

// only keeps the pieces that pass a test.
func (r realSet) only(keep func(scans.Piece) bool) realSet {
	r.truth.Pieces = slices.DeleteFunc(slices.Clone(r.truth.Pieces), func(p scans.Piece) bool { return !keep(p) })
	var pages []*puzzle.Scan
	for _, page := range r.pages {
		fewer := *page
		fewer.Pieces = slices.DeleteFunc(slices.Clone(page.Pieces), func(p *piece.Piece) bool {
			return len(score.Identify([]score.Piece{{File: page.Source.File, X: p.Centre.X, Y: p.Centre.Y}}, r.truth)) == 0
		})
		if len(fewer.Pieces) > 0 {
			pages = append(pages, &fewer)
		}
	}
	return realSet{pages, r.truth}
}

// allSure stands for every piece, in a puzzle that is solved.
const allSure = -1

// want demands every piece, so many right seams and no wrong one, and at least so many sure pieces. The figures are those of docs/performance.md.
func (r realSet) want(t *testing.T, seams, sure int) *solve.Solution {
	t.Helper()
	s := solvePages(t, r.pages)
	m := score.Solution(placed(s), r.truth)
	t.Logf("%+v, %d sure", m, s.Sure())
	if !m.Perfect() || m.Right != seams || s.Sure() < sure || sure == allSure && (!s.Solved() || s.Sure() < m.Pieces) {
		t.Errorf("want %d seams and %d sure (%d is all)\n%s", seams, sure, allSure, report.Summary(s))
	}
	return s
}

func TestRealSets(t *testing.T) {
	testkit.Long(t)
	for _, set := range []struct {
		name        string
		seams, sure int
	}{
		{"playground-12-back", 17, allSure},
		{"playground-12-back-white", 17, allSure},
		{"playground-12-front-white", 17, 9},
		{"toy-story-48-front", 82, allSure},
		{"toy-story-33-back-partial", 41, 29},
		{"yoshi-49-back", 84, allSure},
		{"yoshi-49-back-grey", 84, allSure},
		{"yoshi-49-front", 84, allSure},
		{"donkey-54-photo", 93, allSure},
		{"unicorn-77-back", 136, allSure},
		{"unicorn-77-front", 136, allSure},
		{"white-144-sheet", 264, allSure},
		{"jigsaw-hard/alike-50", 85, allSure},
		{"jigsaw-hard/rounded-30", 49, allSure},
		{"jigsaw-photos/beige-49", 84, allSure},
		{"jigsaw-photos/clutter-35-1", 58, 0},
		{"jigsaw-photos/clutter-35-2", 58, 0},
		{"jigsaw-photos/clutter-35-3", 58, 2},
	} {
		t.Run(set.name, func(t *testing.T) { readSet(t, set.name, nil).want(t, set.seams, set.sure) })
	}
}

// No two of these pieces are known to be neighbours.
func TestRealStrangersAreNotSure(t *testing.T) {
	s := readSet(t, "bliss-14-unsolved", nil).want(t, 0, 0)
	if s.Sure() > 0 {
		t.Error(report.Summary(s))
	}
}

// Where mates are lost, strangers close rings, the more readily if the knobs are alike.
func TestRealLeftoversAreNotSurelyMisjoined(t *testing.T) {
	testkit.Long(t)
	for _, test := range []struct {
		name string
		lost float64
		seed uint64
	}{
		{"donkey-54-photo", 0.5, 10},
		{"donkey-54-photo", 0.5, 16},
		{"unicorn-77-front", 0.7, 11},
		{"jigsaw-hard/alike-50", 0.2, 113},
		{"jigsaw-hard/rounded-30", 0.2, 3},
		{"jigsaw-hard/rounded-30", 0.5, 4},
		{"jigsaw-hard/rounded-30", 0.7, 5},
		{"horse-300-back", 0.7, 5},
	} {
		rng := rand.New(rand.NewPCG(test.seed, 1))
		set := readSet(t, test.name, nil).only(func(scans.Piece) bool { return rng.Float64() > test.lost })
		box := jigsawtest.Box{Puzzle: collect(t, set.pages, puzzle.Numbering{}), Truth: set.truth}
		for _, cut := range []solve.Cut{solve.Auto, solve.Free} {
			if marks := box.Marks(solveBox(t, box, cut).Layout); marks.WrongSure > 0 || marks.Found < marks.Pieces {
				t.Errorf("%+v, %s: %+v", test, cut, marks)
			}
		}
	}
}

func TestRealThousandMasks(t *testing.T) {
	testkit.Long(t)
	set := readSet(t, "white-1000-masks", nil)
	set.want(t, 1935, allSure)
	t.Run("one in twenty lost", func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		set.only(func(scans.Piece) bool { return rng.IntN(20) > 0 }).want(t, 1751, allSure)
	})
	t.Run("a patch with no border", func(t *testing.T) {
		set.only(func(p scans.Piece) bool { return image.Pt(p.Col, p.Row).In(image.Rect(10, 5, 25, 15)) }).want(t, 275, allSure)
	})
}

func TestRealHorse(t *testing.T) {
	testkit.Long(t)
	const name, seams = "horse-300-back", 565
	set := readSet(t, name, nil)
	set.want(t, seams, allSure)
	// Dust lies across some sockets.
	if corner, border, inner := collect(t, set.pages, puzzle.Numbering{}).Counts(); corner != 4 || border != 62 {
		t.Errorf("%d corner, %d border and %d inner pieces", corner, border, inner)
	}
	t.Run("a scan lost", func(t *testing.T) {
		set.only(func(p scans.Piece) bool { return p.File != set.pages[1].Source.File }).want(t, 412, 239)
	})
	t.Run("half size", func(t *testing.T) {
		half := readSet(t, name, func(img image.Image) image.Image { return render.Resize(img, img.Bounds().Dx()/2, img.Bounds().Dy()/2) })
		half.truth.PieceSize /= 2
		for i := range half.truth.Pieces {
			half.truth.Pieces[i].X /= 2
			half.truth.Pieces[i].Y /= 2
		}
		half.want(t, seams, allSure)
	})
	for label, factor := range map[string]float64{"dim": 0.7, "bright": 1.15} {
		t.Run(label, func(t *testing.T) {
			readSet(t, name, func(img image.Image) image.Image { return brightened(img, factor) }).want(t, seams, allSure)
		})
	}
}

func brightened(img image.Image, factor float64) image.Image {
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
	for i, v := range out.Pix {
		if i%4 != 3 {
			out.Pix[i] = uint8(min(factor*float64(v), 255))
		}
	}
	return out
}

// separation is how well a solved puzzle's sides tell their mates from the rest.
type separation struct {
	noise           float64 // residual of a typical mate, in piece sizes
	mate, impostor  float64 // median log odds of the mate, and of the best other side
	outranked, weak float64 // share of sides with an impostor above the mate, and the 5th percentile of the mate's lead
}

func (s separation) String() string {
	return fmt.Sprintf("residual %.5f, mate %.1f, best impostor %.1f, outranked %.2f%%, weak lead %.1f", s.noise, s.mate, s.impostor, 100*s.outranked, s.weak)
}

func separationOf(s *solve.Solution) separation {
	var mates, impostors, leads []float64
	outranked := 0.0
	var sides []assemble.Side
	for piece := range s.Pieces {
		sides = append(sides, s.Matches.Sides(piece, s.Layout, s.Facts)...)
	}
	for _, side := range sides {
		candidates := side.Candidates
		mate := slices.IndexFunc(candidates, func(c assemble.Fit) bool { return s.Has(c.Join) })
		i := slices.IndexFunc(candidates, func(c assemble.Fit) bool { return !s.Has(c.Join) })
		if mate < 0 || i < 0 {
			continue
		}
		odds := candidates[mate].Odds
		mates, impostors, leads = append(mates, odds), append(impostors, candidates[i].Odds), append(leads, odds-candidates[i].Odds)
		if candidates[i].Odds > odds {
			outranked++
		}
	}
	return separation{s.Matches.Calibration().Noise, stats.Median(mates), stats.Median(impostors), outranked / float64(len(mates)), stats.Quantile(leads, 0.05)}
}

func TestRealAndSimulatedScansScoreAlike(t *testing.T) {
	testkit.Long(t)
	scanned := separationOf(readSet(t, "horse-300-back", nil).want(t, 565, allSure))
	simulated := separationOf(solveWell(t, scanstest.New(scans.Options{Pieces: 300})))
	t.Logf("real %v\nsimulated %v", scanned, simulated)
	if ratio := simulated.noise / scanned.noise; ratio < 0.9 || ratio > 1.4 {
		t.Errorf("simulated mates differ %.2f times as much as real ones", ratio)
	}
	if lead := simulated.mate - simulated.impostor - (scanned.mate - scanned.impostor); math.Abs(lead) > 3 {
		t.Errorf("simulated mates lead by %.1f log odds more than real ones", lead)
	}
}
