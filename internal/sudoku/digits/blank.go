package digits

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/raster"
)

// readCells reads a grid's cells, those with the most ink first. Once several in
// a row are only paper, any with less are blank too, and the net is spared them.
// A page with handwriting is read to the end, since pencil may be fainter than grain.
func (m *Model) readCells(cells []*raster.Gray) []Guess {
	const (
		givenShare = 8    // at least one cell in so many holds a digit
		paperShare = 0.2  // of such a digit's ink, below which a blank cell has no pencil marks or stains
		blankFrom  = 0.95 // probability
		enough     = 8    // cells of bare paper in a row
	)
	inks, order := make([]float64, len(cells)), make([]int, len(cells))
	for i, cell := range cells {
		inks[i], order[i] = strokeEnergy(cell), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(inks[b], inks[a]) })
	paper := paperShare * inks[order[len(order)/givenShare]]

	guesses := make([]Guess, len(cells))
	bare, written := 0, false
	for _, i := range order {
		guess := &guesses[i]
		if bare >= enough && !written {
			guess.Digit[0], guess.Content[Blank] = 1, 1
			continue
		}
		*guess = m.Read(cells[i])
		written = written || guess.Digit[0] < 0.5 && guess.Written > 0.5
		bare++
		if inks[i] > paper || min(guess.Digit[0], guess.Content[Blank]) < blankFrom {
			bare = 0
		}
	}
	return guesses
}

// strokeEnergy is the size of the second differences in the middle of a cell. Strokes raise it, and uneven light does not.
func strokeEnergy(cell *raster.Gray) float64 {
	const reach, inset = 3, 9 // px: from a stroke to the paper beside it, and clear of the cell's lines
	sum := 0
	for y := inset; y < Side-inset; y++ {
		above, row, below := cell.Row(y-reach), cell.Row(y), cell.Row(y+reach)
		for x := inset; x < Side-inset; x++ {
			across, down := 2*int(row[x])-int(row[x-reach])-int(row[x+reach]), 2*int(row[x])-int(above[x])-int(below[x])
			sum += across*across + down*down
		}
	}
	return math.Sqrt(float64(sum))
}
