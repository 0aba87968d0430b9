package sudoku

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"puzzler/internal/stats"
	"puzzler/internal/sudoku/rules"
)

// Kind names a kind of sudoku.
type Kind string

// The kinds that are solved, and then those that are only recognised.
const (
	Classic  Kind = rules.KindClassic  // boxes, at any size
	Regions  Kind = rules.KindRegions  // irregular regions in place of boxes
	Diagonal Kind = rules.KindDiagonal // each long diagonal also holds every digit once
	Killer   Kind = rules.KindKiller   // cages with sums
	Large    Kind = rules.KindLarge    // more than nine cells a side
	Samurai  Kind = rules.KindSamurai  // overlapping grids
	Other    Kind = rules.KindOther    // extra regions, or regions that could not be read
)

// Validate returns an error unless k is one of those kinds, or empty.
func (k Kind) Validate() error {
	if !slices.Contains([]Kind{"", Classic, Regions, Diagonal, Killer, Large, Samurai, Other}, k) {
		return fmt.Errorf("%q is not a kind of sudoku; those that are solved are classic, regions and diagonal", k)
	}
	return nil
}

// Rules says what a solution must obey. The zero value is classic 9x9 sudoku.
type Rules struct {
	// Size is the number of cells a side, from 4 to 8, or 0 for 9.
	Size int `json:"size,omitempty"`
	// Regions names each cell's region by a character. Empty means the usual boxes, which lie wide.
	Regions   string `json:"regions,omitempty"`
	Diagonals bool   `json:"diagonals,omitempty"`
	// Unsupported is the kind of a puzzle with further rules, which is not solved.
	Unsupported Kind `json:"unsupported,omitempty"`
}

// newRules returns the one Rules value that stands for a size and regions.
func newRules(size int, regions string) Rules {
	regions = rules.Renumber(regions)
	if regions == rules.Boxes(size, false) {
		regions = ""
	}
	return Rules{Size: size % rules.Largest, Regions: regions}
}

// Side returns the number of cells a side.
func (r Rules) Side() int { return cmp.Or(r.Size, rules.Largest) }

// Kind returns the kind of sudoku. One with both diagonals and irregular regions is Diagonal.
func (r Rules) Kind() Kind {
	switch {
	case r.Unsupported != "":
		return r.Unsupported
	case r.Diagonals:
		return Diagonal
	case r.Regions != "" && (r.Validate() != nil || !rules.AreBoxes(r.Side(), r.Regions)):
		return Regions
	}
	return Classic
}

// As returns the rules changed to a kind, or unchanged for "". It cannot make
// up irregular regions: without any, Regions leaves rules that are unsupported.
// A Large grid stays one, since its digits are not kept.
func (r Rules) As(kind Kind) Rules {
	if kind == "" || r.Unsupported == Large {
		return r
	}
	plain := Rules{Size: r.Size, Regions: r.Regions}
	switch kind {
	case Classic:
		if plain.Kind() == Regions {
			plain.Regions = ""
		}
	case Diagonal:
		plain.Diagonals = true
	case Regions:
		if plain.Kind() != Regions {
			plain.Unsupported = Regions
		}
	default:
		plain.Unsupported = kind
	}
	return plain
}

// Validate says why puzzles cannot be solved under the rules, or returns nil.
func (r Rules) Validate() error {
	_, err := r.compile()
	return err
}

func (r Rules) compile() (*rules.Rules, error) {
	if r.Unsupported == "" {
		return rules.New(r.Side(), r.Regions, r.Diagonals)
	}
	if r.Unsupported == Regions {
		return nil, errors.New("the puzzle's irregular regions are not known")
	}
	what := map[Kind]string{
		Killer: "a killer sudoku, with cages and sums", Large: "a grid of more than 9 by 9", Samurai: "a samurai sudoku, of overlapping grids",
	}[r.Unsupported]
	return nil, fmt.Errorf("this is %s, which is not supported", cmp.Or(what, "a sudoku with extra or unclear regions"))
}

// Format returns a grid with one character for each of its cells.
func (r Rules) Format(g Grid) string { return g.String()[:r.cells()] }

// CellName returns a cell's row and column, counted from 1, as in "r3c7".
func (r Rules) CellName(cell int) string {
	return fmt.Sprintf("r%dc%d", cell/r.Side()+1, cell%r.Side()+1)
}

func (r Rules) cells() int {
	side := stats.Clamp(r.Side(), 0, rules.Largest)
	return side * side
}
