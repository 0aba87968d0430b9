package grid

import (
	"math"
	"slices"
	"testing"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

func wantUnsure(t *testing.T, why string, b *board, want ...int) {
	t.Helper()
	verdict := b.judge()
	if got := slices.DeleteFunc(b.allPieces(), func(piece int) bool { return verdict.Sure[piece] }); !slices.Equal(got, want) {
		t.Errorf("%s: %v are not sure, want %v", why, got, want)
	}
}

func TestALoneSeamNeedsMoreThanThoseOfARing(t *testing.T) {
	d := draw(`
		ABC
		DEf`)
	wantUnsure(t, "with good seams", d.solved(facts{}))
	for _, seam := range d.solved(facts{}).Seams() {
		d.shapes[seam] = d.Chance() + assemble.LoneSeamLead - 1
	}
	wantUnsure(t, "with fair seams", d.solved(facts{}), 2)
	wantUnsure(t, "on a person's word", d.solved(facts{joined: []match.Pair{beside(1, 2)}}))
}

// amongStrangers gives every side one more candidate, with these odds.
type amongStrangers struct {
	*drawn
	odds float64
}

func (a amongStrangers) Candidates(s match.Side) []match.Candidate {
	return append(a.drawn.Candidates(s), match.Candidate{Side: s, Odds: a.odds})
}

func TestARingNeedsMoreWhereStrangersFitAndMatesAreLost(t *testing.T) {
	for _, test := range []struct {
		picture        string
		stranger, weak float64 // odds: of each side's best stranger; of two opposite seams
		firm           bool
	}{
		{"ABc DEf", -1, 2, true},
		{"ABc DEf", 1, 3.2, false},
		{"ABc DEf", 1, 3.3, true},
		{"ABc DEf", 9, 3.8, false},
		{"ABc DEf", 9, 3.9, true},
		{"AB DE", 1, 2, true},
	} {
		d := draw(test.picture)
		b := d.solved(facts{})
		d.shapes[over(0, 2)], d.shapes[over(1, 3)] = test.weak, test.weak
		b.evidence.source = amongStrangers{d, test.stranger}
		if blocks := b.firmBlocks(d.Chance(), math.Inf(-1)); blocks.Size(0) == 4 != test.firm {
			t.Errorf("%+v: a block of %d", test, blocks.Size(0))
		}
	}
}

// twoOfAKind has the twins 7 and 10.
const twoOfAKind = `
	ABCDEF
	GXHIXJ
	KLMNOP`

func TestTwinsAreToldApartOnlyByPrintOrByAPerson(t *testing.T) {
	d := draw(twoOfAKind)
	if v := d.solved(facts{}).judge(); v.Sure[7] || v.Sure[10] || v.Twin[7] != 10 || v.Twin[10] != 7 || !v.Sure[0] || v.Twin[0] >= 0 {
		t.Errorf("plain backs: %+v", v)
	}
	wantUnsure(t, "on a person's word", d.solved(facts{joined: []match.Pair{over(1, 7)}}))
	d.printed = 2
	wantUnsure(t, "with print", d.solved(facts{}))
}

func TestATwinMustFitFarCloserToBeChosenByShape(t *testing.T) {
	for closer, want := range map[float64]float64{twinMargin - 1: 0, twinMargin + 6: 6} {
		d := draw(twoOfAKind)
		d.shapes[over(1, 7)] = goodShape + closer
		if got := d.solved(facts{}).substitute(7); got != (exchange{10, want, true}) {
			t.Errorf("closer by %v: got %+v, want a loss of %v", closer, got, want)
		}
	}
}

func TestAPersonsWordIsNotKnownByItsOdds(t *testing.T) {
	d := draw(twoOfAKind)
	d.shapes[beside(7, 8)] = assemble.ConfirmedOdds + 1
	if got := d.solved(facts{joined: []match.Pair{over(1, 7)}}).substitute(7); got.piece >= 0 {
		t.Errorf("a piece that a person has joined could give way to %+v", got)
	}
	d.shapes[beside(7, 8)] = assemble.ConfirmedOdds
	if got := d.solved(facts{}).substitute(7); got.piece != 10 {
		t.Errorf("a seam that is only very good has ruled out the twin: %+v", got)
	}
}

func TestAPieceThatFitsAHoleMayBeInItsLostTwinsPlace(t *testing.T) {
	d := draw(`
		ABCDEF
		GXHIxJ
		KLMNOP`)
	b := d.solved(facts{})
	if b.relocation(7) != 0 || !math.IsInf(b.relocation(8), 1) {
		t.Errorf("moving the twin loses %v, and its neighbour %v", b.relocation(7), b.relocation(8))
	}
	wantUnsure(t, "plain backs", b, 7)
	d.printed = 2
	wantUnsure(t, "with print", d.solved(facts{}))
}
