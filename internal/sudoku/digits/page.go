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

	fewestDigits = 12  // a proper puzzle has 17 or more
	leastUpright = 0.7 // share of the marked cells in a sudoku
)

// Page is a grid's cells, the right way up.
type Page struct {
	Mesh    *locate.Mesh
	Cells   [81]*raster.Gray
	Guesses [81]Guess
	// Lone marks empty cells whose ink, seen close, is one digit.
	Lone  [81]bool
	marks [81]mark
}

// ReadPage reads a grid whichever way up its digits are. It returns nil if they
// are too few, or not digits.
func (m *Model) ReadPage(img image.Image, pyramid *locate.Pyramid, mesh *locate.Mesh) *Page {
	level := pyramid.ForPitch(mesh.Pitch())
	page := m.readAll(level, mesh)
	if page.isDark() { // the net has seen handwriting only in dark ink
		level.Gray = raster.Invert(level.Gray)
		page = m.readAll(level, mesh)
	}
	marked, upright := page.marked()
	if len(marked) < fewestDigits {
		return nil
	}
	if upright < plainlyUpright {
		if turn := m.bestTurn(level, page, marked); turn != 0 {
			page = m.readAll(level, mesh.Turned(turn))
			marked, upright = page.marked()
		}
	}
	if len(marked) < fewestDigits || upright < leastUpright {
		return nil
	}
	m.readColours(page, img)
	for i, cell := range page.Cells {
		page.marks[i] = markOf(cell)
	}
	m.lookCloser(page, level)
	return page
}

func (m *Model) readAll(level locate.Level, mesh *locate.Mesh) *Page {
	page, local := &Page{Mesh: mesh}, mesh.Map(level.FromPicture)
	for i := range page.Cells {
		page.Cells[i] = Cut(level.Gray, local.Cell(i))
		page.Guesses[i] = m.Read(page.Cells[i])
	}
	return page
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
		if markOf(p.Cells[cell]).bright {
			bright++
		}
	}
	return len(marked) >= fewestDigits && bright > nearlyAll*float64(len(marked))
}

func (m *Model) bestTurn(level locate.Level, page *Page, marked []int) (best int) {
	const floor = 0.02 // no one cell has a veto
	local, count := page.Mesh.Map(level.FromPicture), min(len(marked), turnSample)
	var scores [4]float64
	for turn := range scores {
		for k := range count {
			cell := marked[k*len(marked)/count]
			guess := page.Guesses[cell]
			if turn != 0 {
				guess = m.Read(Cut(level.Gray, Turn(local.Cell(cell), turn)))
			}
			scores[turn] += math.Log(floor + float64(guess.Content[Upright]))
		}
		if scores[turn] > scores[best] {
			best = turn
		}
	}
	return best
}
