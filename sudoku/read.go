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
}

// Read finds, reads and solves each sudoku in a picture, and returns them in
// reading order. It leaves out small answer grids printed beside a puzzle. With
// none it returns ErrNotFound.
func Read(ctx context.Context, img image.Image, options Options) ([]Reading, error) {
	return read(ctx, img, options, math.MaxInt)
}

// find is a reading, with what the steps show of how it came about.
type find struct {
	Reading
	page       *digits.Page
	pass       locate.Pass
	traced     *locate.Mesh // before the digits turned it
	foundAgain bool         // from another seed, in the same place
}

// search gathers the best reading of each grid over several passes.
type search struct {
	img     image.Image
	pyramid *locate.Pyramid
	model   *digits.Model
	finds   []find
	tried   []*locate.Mesh
}

func read(ctx context.Context, img image.Image, options Options, mostPasses int) ([]Reading, error) {
	if img == nil || img.Bounds().Empty() {
		return nil, ErrNotFound
	}
	s := search{img: img, pyramid: locate.NewPyramid(img)}
	if options.Model != nil && options.Model.digits != nil {
		s.model = options.Model.digits
	} else {
		s.model = digits.Shipped()
	}
	passes := s.pyramid.Passes()
	for i, pass := range passes[:min(len(passes), mostPasses)] {
		s.pyramid.Find(ctx, pass, s.settled(), func(mesh *locate.Mesh) bool { return s.consider(pass, mesh) })
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Doubts may come of lines that were traced badly, so the second pass, which needs none, gets its turn.
		if s.done() && (i > 0 || !slices.ContainsFunc(s.finds, func(f find) bool { return len(f.Doubtful) > 0 })) {
			break
		}
	}
	s.considerMirrored()
	finds := inReadingOrder(withoutAnswerKeys(s.finds))
	if options.Steps != nil {
		s.showSteps(finds, options.Steps)
	}
	if len(finds) == 0 {
		return nil, ErrNotFound
	}
	readings := make([]Reading, len(finds))
	for i, f := range finds {
		readings[i] = f.Reading
	}
	return readings, nil
}

// consider reads a grid unless it has been read, and reports whether that place is now settled.
func (s *search) consider(pass locate.Pass, mesh *locate.Mesh) bool {
	const sameMesh = 0.12 // cells
	if slices.ContainsFunc(s.tried, func(m *locate.Mesh) bool { return m.Matches(mesh, sameMesh) }) {
		for i := range s.finds {
			if f := &s.finds[i]; f.traced.Matches(mesh, sameMesh) {
				f.foundAgain = true
				return f.isSettled()
			}
		}
		return false
	}
	s.tried = append(s.tried, mesh)
	f, ok := s.readGrid(pass, mesh)
	return ok && s.keep(f)
}

// considerMirrored reads the first grid again as a front camera shows it, if nothing is settled.
func (s *search) considerMirrored() {
	if len(s.tried) == 0 || slices.ContainsFunc(s.finds, func(f find) bool { return f.isSettled() }) {
		return
	}
	if f, ok := s.readGrid(s.pyramid.Passes()[0], s.tried[0].Mirrored()); ok && f.Status == Solved {
		s.keep(f)
	}
}

func (s *search) readGrid(pass locate.Pass, mesh *locate.Mesh) (find, bool) {
	page := s.model.ReadPage(s.img, s.pyramid, mesh)
	if page == nil {
		return find{}, false
	}
	return find{Reading: interpret(page, page.Entered(s.img)), page: page, pass: pass, traced: mesh}, true
}

// keep stores a sudoku that betters any that it overlaps, and reports whether that place is now settled.
func (s *search) keep(f find) bool {
	overlaps := func(other find) bool { return other.traced.Overlaps(f.traced) }
	if !f.believable() || slices.ContainsFunc(s.finds, func(other find) bool { return overlaps(other) && other.unease() <= f.unease() }) {
		return false
	}
	s.finds = append(slices.DeleteFunc(s.finds, overlaps), f)
	return f.isSettled()
}

// believable tells a sudoku from a table of numbers, or from marks that only pass for digits.
func (f *find) believable() bool {
	const mostWrong, mostDoubtful = 0.3, 0.8 // shares of the digits
	if f.pass.Lineless() && !f.HasSolution() {
		return false
	}
	digits := float64(f.filled())
	return digits > 0 && float64(len(f.Mistakes)) < mostWrong*digits && float64(len(f.Doubtful)) < mostDoubtful*digits+float64(len(f.Mistakes))
}

// unease ranks readings of one grid, in about the number of cells expected to be
// wrong. A digit that is cut badly reads as surely empty, so more digits are better.
func (f *find) unease() float64 {
	const perDigit, unsolved = 0.4, 2
	sum := float64(len(f.Mistakes)) - perDigit*float64(f.filled())
	for _, confidence := range f.Confidence {
		sum += 1 - confidence
	}
	if f.Status != Solved {
		sum += unsolved
	}
	return sum
}

// isSettled reports whether another look at the grid is unlikely to do better.
func (f *find) isSettled() bool {
	const fewDoubts = 8
	return f.HasSolution() && (len(f.Doubtful) == 0 || f.foundAgain && len(f.Doubtful) <= fewDoubts)
}

func (s *search) settled() (meshes []*locate.Mesh) {
	for _, f := range s.finds {
		if f.isSettled() {
			meshes = append(meshes, f.page.Mesh)
		}
	}
	return meshes
}

// done reports whether the puzzles are all settled. A full grid that is small in
// the picture may be the answer key of a puzzle that is yet to be found,
// and a page of many puzzles may well have one more.
func (s *search) done() bool {
	const smallShare, many = 0.4, 3 // of the picture's shorter side, and puzzles
	size, found := s.img.Bounds().Size(), false
	for _, f := range withoutAnswerKeys(s.finds) {
		if !f.isSettled() {
			return false
		}
		found = found || f.filled() < 81 || 9*f.page.Mesh.Pitch() > smallShare*float64(min(size.X, size.Y))
	}
	return found && len(withoutAnswerKeys(s.finds)) < many
}

func withoutAnswerKeys(finds []find) []find {
	const (
		smaller    = 0.8 // of another grid's side
		nearlyFull = 72  // digits, since small print is easily missed
	)
	return slices.DeleteFunc(slices.Clone(finds), func(f find) bool {
		return f.filled() >= nearlyFull && slices.ContainsFunc(finds, func(other find) bool {
			return f.page.Mesh.Pitch() < smaller*other.page.Mesh.Pitch()
		})
	})
}

// inReadingOrder sorts grids as on their own page, whichever way up that is.
func inReadingOrder(finds []find) []find {
	if len(finds) < 2 {
		return finds
	}
	first := finds[0].page.Mesh
	across := first[4][9].Sub(first[4][0]).Unit()
	place := func(f find) geom.Point {
		return geom.Pt(across.Dot(f.page.Mesh.Centre()), across.Cross(f.page.Mesh.Centre()))
	}
	return geom.ReadingOrder(finds, place, func(f find) float64 { return 4.5 * f.page.Mesh.Pitch() })
}
