package digits

import (
	"image"
	"math"

	"puzzler/internal/raster"
	"puzzler/internal/sudoku/locate"
)

const (
	// Upside down, only the 1s, 6s, 8s and 9s can pass for upright.
	plainlyUpright = 0.8 // share of the marked cells
	turnSample     = 14  // marked cells that are tried the other ways up

	leastUpright = 0.7 // share of the marked cells in a sudoku
)

// Page is a grid's cells, the right way up.
type Page struct {
	Mesh    *locate.Mesh
	Cells   []*raster.Gray
	Guesses []Guess
	// LoneDigit marks empty cells whose ink, seen close, is one digit.
	LoneDigit [81]bool
	// Overlooked marks cells of a page in small print that may hold a digit, but were not magnified.
	Overlooked [81]bool
	marks      [81]mark

	pyramid *locate.Pyramid
	views   []Quad // the part of the picture that each of Cells shows
	dark    bool   // so Cells are negatives
}

// ReadPage reads a grid whichever way up its digits are. It returns nil if they
// are too few, or not digits.
func (m *Model) ReadPage(img image.Image, pyramid *locate.Pyramid, mesh *locate.Mesh) *Page {
	page := m.readAll(pyramid, mesh, false)
	if page.isDark() { // the net has seen handwriting only in dark ink
		page = m.readAll(pyramid, mesh, true)
	}
	marked, upright := page.marked()
	if len(marked) < page.fewestDigits() {
		return nil
	}
	if upright < plainlyUpright {
		views := make([]Quad, len(marked))
		for i, cell := range marked {
			views[i] = page.views[cell]
		}
		if turn, _ := m.bestTurn(page.cut, views); turn != 0 {
			page = m.readAll(pyramid, mesh.Turned(turn), page.dark)
			marked, upright = page.marked()
		}
	}
	if len(marked) < page.fewestDigits() || upright < leastUpright {
		return nil
	}
	m.readColours(page, img)
	m.readHighlights(page)
	m.lookCloser(page)
	return page
}

func (m *Model) readAll(pyramid *locate.Pyramid, mesh *locate.Mesh, dark bool) *Page {
	page := &Page{Mesh: mesh, pyramid: pyramid, dark: dark}
	for i := range mesh.Cells() {
		page.views = append(page.views, mesh.Cell(i))
	}
	m.readViews(page)
	if !page.hasFullSizeDigits() && page.magnifySmallPrint() {
		m.readViews(page)
	}
	return page
}

func (m *Model) readViews(page *Page) {
	page.Cells = make([]*raster.Gray, len(page.views))
	for i, view := range page.views {
		page.Cells[i] = page.cut(view)
		page.marks[i] = markOf(page.Cells[i])
	}
	page.Guesses = m.readCells(page.Cells)
}

// cut returns a view of the picture as the net takes it.
func (p *Page) cut(view Quad) *raster.Gray {
	pitch := p.Mesh.Pitch()
	if side := view[0].Dist(view[1]); side < pitch/2 { // magnified print needs a finer level
		pitch = side
	}
	cell := cutFrom(p.pyramid.ForPitch(pitch), view)
	if p.dark {
		return raster.Invert(cell)
	}
	return cell
}

func cutFrom(level locate.Level, view Quad) *raster.Gray {
	for i, corner := range view {
		view[i] = level.FromPicture(corner)
	}
	return Cut(level.Gray, view)
}

// fewestDigits is 12 for nine cells a side, where a proper classic puzzle has 17 or more, and 3 for four.
func (p *Page) fewestDigits() int { return max(3, p.Mesh.Cells()*4/27) }

// TooHigh counts the clear digits that a grid of this size cannot hold.
func (p *Page) TooHigh() (count int) {
	for _, guess := range p.Guesses {
		if best := guess.Best(); best > p.Mesh.Size && guess.Digit[best] > sure {
			count++
		}
	}
	return count
}

// marked returns the cells that are not blank, and the share of them that hold an upright digit.
func (p *Page) marked() (cells []int, upright float64) {
	for i, guess := range p.Guesses {
		if guess.Content[Blank] < 0.5 {
			cells = append(cells, i)
			if guess.Content[Upright] > guess.Content[Other] {
				upright++
			}
		}
	}
	return cells, upright / float64(max(len(cells), 1))
}

// isDark reports whether nearly all the marks are brighter than their ground.
func (p *Page) isDark() bool {
	const nearlyAll = 0.75
	marked, _ := p.marked()
	bright := 0.0
	for _, cell := range marked {
		if p.marks[cell].bright {
			bright++
		}
	}
	return len(marked) >= p.fewestDigits() && bright > nearlyAll*float64(len(marked))
}

// bestTurn returns the quarter turns that make a sample of marked cells most like upright digits, and the share that then are.
func (m *Model) bestTurn(cut func(Quad) *raster.Gray, marked []Quad) (best int, upright float64) {
	const floor = 0.02 // no one cell has a veto
	count := min(len(marked), turnSample)
	var scores, shares [4]float64
	for turn := range scores {
		for k := range count {
			p := float64(m.Read(cut(Turn(marked[k*len(marked)/count], turn))).Content[Upright])
			scores[turn], shares[turn] = scores[turn]+math.Log(floor+p), shares[turn]+p/float64(count)
		}
		if scores[turn] > scores[best] {
			best = turn
		}
	}
	return best, shares[best]
}

// FillsLargeGrid reports whether digits are spread over a large grid, and not only over one 9x9 grid on squared paper.
func (m *Model) FillsLargeGrid(pyramid *locate.Pyramid, large *locate.LargeGrid) bool {
	const (
		leastMarked  = 0.12 // share of the cells
		leastOutside = 0.3  // of the number that an even spread would leave outside any one window of 9x9
		leastDigits  = 0.3  // share of them in a large grid, which also uses letters
	)
	cut := func(view Quad) *raster.Gray { return cutFrom(pyramid.ForPitch(large.Pitch), view) }
	var marked []Quad
	windows, fullest := map[image.Point]int{}, 0
	for _, cell := range large.Cells {
		if m.Read(cut(cell.Corners)).Content[Blank] > 0.5 {
			continue
		}
		marked = append(marked, cell.Corners)
		for k := range 81 {
			corner := cell.Place.Sub(image.Pt(k%9, k/9))
			windows[corner]++
			fullest = max(fullest, windows[corner])
		}
	}
	count, cells := float64(len(marked)), float64(len(large.Cells))
	if count < leastMarked*cells || count-float64(fullest) < leastOutside*count*(1-81/cells) {
		return false
	}
	_, upright := m.bestTurn(cut, marked)
	return upright > leastUpright || upright > leastDigits && !large.Notched
}
