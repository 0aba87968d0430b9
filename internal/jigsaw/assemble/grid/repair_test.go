package grid

import (
	"maps"
	"slices"
	"testing"

	"puzzler/internal/jigsaw/match"
)

// The die is repeated, and the patches of four have changed places. No one piece would gain by going back.
func TestPrintPutsBackAPatchOfTwins(t *testing.T) {
	d := draw(`
		ABCDABCD
		EFGHEFGH
		IJKLIJKL
		MNOPMNOP`)
	swapped := seamsOf([][]int{
		{0, 1, 2, 3, 4, 5, 6, 7},
		{8, 13, 14, 11, 12, 9, 10, 15},
		{16, 21, 22, 19, 20, 17, 18, 23},
		{24, 25, 26, 27, 28, 29, 30, 31},
	})
	b := facts{}.bindWith(d, swapped)
	if open := b.undecided(b.twins()); open[9] != 13 || open[22] != 18 {
		t.Errorf("with no print, the twins in doubt are %v", open)
	}
	d.printed = 2
	b, twins := b.exchangePatches(d, facts{})
	if !slices.Equal(b.Seams(), d.solved(facts{}).Seams()) || len(b.undecided(twins)) > 0 {
		t.Errorf("with print, the seams are %v and the twins in doubt %v", b.Seams(), b.undecided(twins))
	}
}

func TestALineThatFitsFarWorseThanTheOthersIsAFault(t *testing.T) {
	d := draw(`
		ABCDEF
		GHIJKL
		MNOPQR
		STUVWX`)
	var line []match.Pair
	for piece := 6; piece < 12; piece++ {
		if got := d.solved(facts{}).faults(); piece < 9 && len(got) > 0 {
			t.Errorf("%d weak seams make a fault of %v", len(line), got)
		}
		line = append(line, over(piece, piece+6))
		d.shapes[over(piece, piece+6)] = 2
	}
	b := d.solved(facts{})
	if got := b.faults(); !slices.Equal(got, line) || b.split() {
		t.Errorf("the faults are %v, want %v; split: %v", got, line, b.split())
	}
	for _, seam := range line {
		d.shapes[seam] = -1
	}
	if !b.split() {
		t.Error("a line with no likely seam does not split the puzzle")
	}
}

// The left half holds 19 where the right half has 3, so the two cannot merge.
func TestThePiecesThatKeepTwoHalvesApartAreCutLoose(t *testing.T) {
	d := draw(`
		ABCDE
		FGHIJ
		KLMNO
		PQRST`)
	left := [][]int{{0, 1, 2, 19}, {5, 6, 7, -1}, {10, 11, 12, -1}, {15, 16, 17, -1}}
	right := [][]int{{3, 4}, {8, 9}, {13, 14}, {18, -1}}
	seams := slices.Concat(seamsOf(left), seamsOf(right))
	want := map[match.Pair]bool{beside(2, 19): true, beside(3, 4): true, over(3, 8): true}
	if got := (facts{}).bindWith(d, seams).obstacles(); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := (facts{refused: []match.Pair{beside(7, 8)}}).bindWith(d, seams).obstacles(); len(got) > 0 {
		t.Errorf("two seams are enough to cut %v", got)
	}
}
