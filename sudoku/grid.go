// Package sudoku reads, solves and explains sudoku, from text, pictures and video frames.
//
// Cells are numbered in reading order: 0 to 80, or in a grid of 6x6, 0 to 35.
// Positions are pixels from the top left of the picture. No function changes its
// arguments, all are safe for concurrent use, and the same input always gives the
// same result.
package sudoku

import (
	"errors"
	"io"
	"iter"
	"strings"

	"puzzler/internal/sudoku/rules"
	"puzzler/internal/sudoku/text"
)

// Grid holds each cell's digit, or 0 if it is empty. A smaller grid than 9x9
// uses only its start. In JSON it is a string of 81 characters.
type Grid [81]uint8

// String returns the grid as 81 characters, with a dot for an empty cell.
func (g Grid) String() string {
	line, _ := g.AppendText(make([]byte, 0, len(g)))
	return string(line)
}

// AppendText appends what String returns.
func (g Grid) AppendText(to []byte) ([]byte, error) {
	for cell, digit := range g {
		g[cell] = ".123456789?"[min(digit, 10)]
	}
	return append(to, g[:]...), nil
}

// MarshalText returns what String does.
func (g Grid) MarshalText() ([]byte, error) { return g.AppendText(nil) }

// UnmarshalText accepts what Parse does.
func (g *Grid) UnmarshalText(data []byte) (err error) {
	*g, err = Parse(string(data))
	return err
}

// Parse reads one puzzle, in any form that ParseAll knows.
func Parse(puzzle string) (Grid, error) {
	var grids []Grid
	for g, err := range ParseAll(strings.NewReader(puzzle)) {
		if err != nil {
			return Grid{}, err
		}
		grids = append(grids, g)
		if len(grids) > 1 {
			return Grid{}, errors.New("there is more than one puzzle; give one at a time")
		}
	}
	return grids[0], nil
}

// ParseAll yields each 9x9 grid in a text as soon as it has been read. It knows
// lines of 81 cells, nine rows with or without bars and rules, the .sdk, .ss and
// .sdm formats, and CSV, in UTF-8, or UTF-16 with a byte order mark.
//
// A bad puzzle yields an error that gives its line, and the rest still follow.
// A text with no puzzle at all yields one error.
func ParseAll(r io.Reader) iter.Seq2[Grid, error] {
	return func(yield func(Grid, error) bool) {
		text.Scan(r, func(p text.Puzzle, err error) bool {
			if err == nil && p.Size != rules.Largest {
				return yield(Grid{}, errors.New("the grid is not 9 by 9; ParsePuzzles reads other sizes"))
			}
			return yield(p.Grid, err)
		})
	}
}

// CellName returns a cell's row and column, counted from 1, as in "r3c7".
func CellName(cell int) string { return Rules{}.CellName(cell) }
