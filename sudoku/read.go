package sudoku

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/sudoku/digits"
	"puzzler/internal/sudoku/locate"
)

// ErrNotFound is returned for a picture that shows no whole sudoku.
var ErrNotFound = errors.New("no sudoku found")

// Model is a net that reads digits, as `puzzler sudoku train` writes.
type Model struct{ digits *digits.Model }

// DecodeModel reads the content of a model file.
func DecodeModel(data []byte) (*Model, error) {
	model, err := digits.Decode(data)
	if err != nil {
		return nil, err
	}
	return &Model{model}, nil
}

// Options adjusts Read. The zero value is ready to use.
type Options struct {
	// Model replaces the built-in one.
	Model *Model
	// Steps, if set, receives a picture of each stage.
	Steps func(title, caption string, img image.Image)
	// AllKinds also returns grids smaller than 9x9, and those that are
	// Unsupported. Without it they are left out, so that every Grid is 9x9.
	AllKinds bool
	// Kind, if set, overrules what the picture says of the rules.
	Kind Kind
}

// Read finds, reads and solves each sudoku in a picture, and returns them in
// reading order. It leaves out small answer grids printed beside a puzzle. With
// none it returns ErrNotFound.
func Read(ctx context.Context, img image.Image, options Options) ([]Reading, error) {
	return read(ctx, img, options, math.MaxInt)
}

// detection is a reading, with what the steps show of how it came about.
type detection struct {
	Reading
	page       *digits.Page
	pass       locate.Pass
	traced     *locate.Mesh // before the digits turned it
	faults     int          // digits that must be wrong
	unclear    bool         // its regions are irregular, and could not be made out
	drawn      bool         // its regions are plain to see
	foundAgain bool         // from another seed, in the same place
}

// search gathers the best reading of each grid over several passes.
type search struct {
	img        image.Image
	pyramid    *locate.Pyramid
	model      *digits.Model
	kind       Kind
	detections []detection
	tried      []*locate.Mesh
}

func read(ctx context.Context, img image.Image, options Options, mostPasses int) ([]Reading, error) {
	if err := options.Kind.Validate(); err != nil {
		return nil, err
	}
	if img == nil || img.Bounds().Empty() {
		return nil, ErrNotFound
	}
	s := search{img: img, pyramid: locate.NewPyramid(img), kind: options.Kind}
	if options.Model != nil && options.Model.digits != nil {
		s.model = options.Model.digits
	} else {
		s.model = digits.Shipped()
	}
	passes := s.pyramid.Passes()
	for i, pass := range passes[:min(len(passes), mostPasses)] {
		s.pyramid.Find(ctx, pass, s.finalMeshes(), locate.Judge{
			Grid:      func(mesh *locate.Mesh) bool { return s.consider(pass, mesh) },
			LargeGrid: func(large *locate.LargeGrid) bool { return s.considerLarge(pass, large) },
		})
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Doubts may come of lines that were traced badly, so the second pass, which needs none, gets its turn.
		if s.done() && (i > 0 || !slices.ContainsFunc(s.detections, func(f detection) bool { return len(f.Doubtful) > 0 })) {
			break
		}
	}
	s.considerMirrored()
	detections := inReadingOrder(withoutAnswerKeys(s.detections))
	if !options.AllKinds {
		detections = slices.DeleteFunc(detections, func(f detection) bool { return f.Status == Unsupported || f.Rules.Size != 0 })
	}
	if options.Steps != nil {
		s.showSteps(detections, options.Steps)
	}
	if len(detections) == 0 {
		return nil, ErrNotFound
	}
	readings := make([]Reading, len(detections))
	for i, f := range detections {
		readings[i] = f.Reading
	}
	return readings, nil
}

// consider reads a grid unless it has been read, and reports whether that place now has its final reading.
func (s *search) consider(pass locate.Pass, mesh *locate.Mesh) bool {
	const sameMesh = 0.12 // cells
	if slices.ContainsFunc(s.tried, func(m *locate.Mesh) bool { return m.Matches(mesh, sameMesh) }) {
		for i := range s.detections {
			if f := &s.detections[i]; f.traced.Matches(mesh, sameMesh) {
				f.foundAgain = true
				return f.isFinal()
			}
		}
		return false
	}
	s.tried = append(s.tried, mesh)
	f, ok := s.readGrid(pass, mesh)
	return ok && s.keep(f)
}

// considerMirrored reads the first grid again as a front camera shows it, if no reading is final.
func (s *search) considerMirrored() {
	if len(s.tried) == 0 || slices.ContainsFunc(s.detections, func(f detection) bool { return f.isFinal() }) {
		return
	}
	if f, ok := s.readGrid(s.pyramid.Passes()[0], s.tried[0].Mirrored()); ok && f.Status == Solved {
		s.keep(f)
	}
}

// keep stores a sudoku that betters any that it overlaps, and reports whether that place now has its final reading.
func (s *search) keep(f detection) bool {
	overlaps := func(other detection) bool { return other.traced.Overlaps(f.traced) }
	if !f.believable() || slices.ContainsFunc(s.detections, func(other detection) bool { return overlaps(other) && !f.betters(&other) }) {
		return false
	}
	s.detections = append(slices.DeleteFunc(s.detections, overlaps), f)
	return f.isFinal()
}

// believable tells a sudoku from a table of numbers, or from marks that only pass for digits.
func (f *detection) believable() bool {
	const mostWrong, mostDoubtful = 0.3, 0.8 // shares of the digits
	if f.Status == Unsupported {
		return true
	}
	// Much passes for a small grid or for one without lines, unless its regions are plain to see.
	if (f.pass.Lineless() || f.traced.Size < 9 && !f.drawn) && !f.HasSolution() || f.traced.Size < 9 && f.page.TooHigh() > 1 {
		return false
	}
	digits := float64(f.filled())
	return digits > 0 && float64(f.faults) < mostWrong*digits && float64(len(f.Doubtful)) < mostDoubtful*digits+float64(f.faults)
}

// betters chooses between two readings of one place.
func (f *detection) betters(other *detection) bool {
	const same = 0.85 // of each other's sides
	if f.Status == Unsupported || other.Status == Unsupported {
		if f.unclear || other.unclear {
			return !f.unclear && (f.HasSolution() || f.Status == Unsupported) || f.unclear && other.Status == Unsolvable && other.faults > 1
		}
		// A part of a large grid or of a samurai may well look like a whole sudoku.
		if ratio := f.traced.Side() / other.traced.Side(); ratio < same || ratio > 1/same {
			return ratio > 1
		}
		return other.Status != Unsupported
	}
	return f.expectedErrors() < other.expectedErrors()
}

// expectedErrors ranks readings of one grid, in about the number of cells expected to be
// wrong. A digit that is cut badly reads as surely empty, so more digits are better.
func (f *detection) expectedErrors() float64 {
	const perDigit, unsolved = 0.4, 2
	sum := float64(f.faults) - perDigit*float64(f.filled())
	for _, confidence := range f.Confidence[:f.traced.Cells()] {
		sum += 1 - confidence
	}
	if f.Status != Solved {
		sum += unsolved
	}
	return sum
}

// isFinal reports whether another look at the grid is unlikely to do better.
func (f *detection) isFinal() bool {
	const fewDoubts = 8
	return f.Status == Unsupported && !f.unclear || f.HasSolution() && (len(f.Doubtful) == 0 || f.foundAgain && len(f.Doubtful) <= fewDoubts)
}

func (s *search) finalMeshes() (meshes []*locate.Mesh) {
	for _, f := range s.detections {
		if f.isFinal() {
			meshes = append(meshes, f.page.Mesh)
		}
	}
	return meshes
}

// done reports whether the puzzles all have their final reading. A full grid that is small in
// the picture may be the answer key of a puzzle that is yet to be found,
// and a page of many puzzles may well have one more.
func (s *search) done() bool {
	const smallShare, many = 0.4, 3 // of the picture's shorter side, and puzzles
	size, puzzles, found := s.img.Bounds().Size(), withoutAnswerKeys(s.detections), false
	for _, f := range puzzles {
		if !f.isFinal() {
			return false
		}
		found = found || f.filled() < f.traced.Cells() || f.traced.Side() > smallShare*float64(min(size.X, size.Y))
	}
	return found && len(puzzles) < many
}

// withoutAnswerKeys leaves out the grids that stand beside a larger one, unless they look like puzzles.
func withoutAnswerKeys(detections []detection) []detection {
	const (
		smaller    = 0.8 // of another grid's cells
		nearlyFull = 0.8 // of the cells, since small print is easily missed
		// A key that is cut off or blurred has lost more, and with them its one solution.
		halfFull = 0.5
	)
	return slices.DeleteFunc(slices.Clone(detections), func(f detection) bool {
		full := float64(f.filled()) / float64(f.traced.Cells())
		// Crowded small print, or a keypad, may pass for sums or regions.
		suspect := full >= nearlyFull || full >= halfFull && f.Status != Solved || f.Status == Unsupported
		return suspect && slices.ContainsFunc(detections, func(other detection) bool {
			return f.page.Mesh.Pitch() < smaller*other.page.Mesh.Pitch()
		})
	})
}

// inReadingOrder sorts grids as on their own page, whichever way up that is.
func inReadingOrder(detections []detection) []detection {
	if len(detections) < 2 {
		return detections
	}
	first := detections[0].page.Mesh
	across := first.Across().Unit()
	place := func(f detection) geom.Point {
		return geom.Pt(across.Dot(f.page.Mesh.Centre()), across.Cross(f.page.Mesh.Centre()))
	}
	return geom.ReadingOrder(detections, place, func(f detection) float64 { return f.page.Mesh.Side() / 2 })
}
