package grid

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"puzzler/internal/jigsaw/match"
)

// drawn is a puzzle drawn in letters. Pieces with the same letter have the same shape, and a small letter is a lost piece.
// The others are numbered from 0 in reading order.
type drawn struct {
	rows    []string
	cells   []image.Point
	printed float64                // what print adds to a true seam, and takes from a false one
	shapes  map[match.Pair]float64 // the odds of those seams whose shape is not the usual
}

const goodShape = 14 // log odds

func draw(picture string) *drawn {
	d := &drawn{rows: strings.Fields(picture), shapes: map[match.Pair]float64{}}
	for y, row := range d.rows {
		for x, letter := range row {
			if unicode.IsUpper(letter) {
				d.cells = append(d.cells, image.Pt(x, y))
			}
		}
	}
	return d
}

// letter returns the shape in a cell, or 0 outside the puzzle.
func (d *drawn) letter(cell image.Point) rune {
	if !cell.In(image.Rect(0, 0, len(d.rows[0]), len(d.rows))) {
		return 0
	}
	return unicode.ToUpper(rune(d.rows[cell.Y][cell.X]))
}

func (d *drawn) beyond(s match.Side) image.Point { return d.cells[s.Piece()].Add(steps[s.Index()]) }

func (d *drawn) Len() int                                  { return len(d.cells) }
func (d *drawn) Widen(context.Context, []match.Side) error { return nil }
func (d *drawn) Chance() float64                           { return math.Log(float64(4 * d.Len())) }
func (d *drawn) Depth(match.Side) float64                  { return 0 }
func (d *drawn) Closure([4]match.Pair) float64             { return 0 }

func (d *drawn) Flatness(s match.Side) float64 {
	if d.letter(d.beyond(s)) == 0 {
		return 1
	}
	return 0
}

// Snug holds if either side's true mate has the shape of the other.
func (d *drawn) Snug(a, b match.Side) (bool, float64) {
	if a.Next(2).Index() != b.Index() || d.Flatness(a)+d.Flatness(b) > 0 {
		return false, 0
	}
	if d.beyond(a) == d.cells[b.Piece()] {
		return true, d.printed
	}
	return d.letter(d.beyond(a)) == d.letter(d.cells[b.Piece()]) || d.letter(d.beyond(b)) == d.letter(d.cells[a.Piece()]), -d.printed
}

func (d *drawn) Odds(a, b match.Side) float64 {
	if snug, printed := d.Snug(a, b); snug {
		return cmp.Or(d.shapes[match.Pair{A: a, B: b}.Ordered()], goodShape) + printed
	}
	return match.WorstOdds
}

func (d *drawn) Candidates(s match.Side) (best []match.Candidate) {
	for other := range match.Side(4 * d.Len()) {
		if odds := d.Odds(s, other); odds > match.WorstOdds && other.Piece() != s.Piece() {
			best = append(best, match.Candidate{Side: other, Odds: odds})
		}
	}
	slices.SortStableFunc(best, func(a, b match.Candidate) int { return cmp.Compare(b.Odds, a.Odds) })
	return best
}

// beside is the seam of a piece with one on its right, and over that with one below.
func beside(p, q int) match.Pair {
	return match.Pair{A: match.SideOf(p, 1), B: match.SideOf(q, 3)}.Ordered()
}

func over(p, q int) match.Pair {
	return match.Pair{A: match.SideOf(p, 2), B: match.SideOf(q, 0)}.Ordered()
}

// seamsOf returns those of pieces that are laid in rows, with -1 in empty cells.
func seamsOf(rows [][]int) (seams []match.Pair) {
	for y, row := range rows {
		for x, piece := range row {
			if piece >= 0 && x > 0 && row[x-1] >= 0 {
				seams = append(seams, beside(row[x-1], piece))
			}
			if piece >= 0 && y > 0 && rows[y-1][x] >= 0 {
				seams = append(seams, over(rows[y-1][x], piece))
			}
		}
	}
	return seams
}

// solved returns the board with every piece in its own place.
func (d *drawn) solved(said facts) *board {
	rows := make([][]int, len(d.rows))
	for y := range rows {
		for x := range d.rows[y] {
			rows[y] = append(rows[y], slices.Index(d.cells, image.Pt(x, y)))
		}
	}
	return said.bindWith(d, seamsOf(rows))
}
