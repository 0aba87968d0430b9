package match_test

import (
	"fmt"
	"testing"

	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func TestQueriesChangeNoTable(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 6, Cols: 8}, nil)
	table, err := match.New(t.Context(), box.Frames(), box.Pieces, match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	before, some := fmt.Sprint(table.Save()), []match.Side(nil)
	for side := range match.Side(40) {
		some = append(some, side)
		table.Odds(side, side+50)
	}
	wider, err := table.Widened(t.Context(), some)
	if err != nil || fmt.Sprint(wider.Save()) == before {
		t.Fatalf("widening found nothing (%v)", err)
	}
	_, err = table.Relearned(t.Context(), nil, map[int]*piece.Piece{0: table.Pieces[0].Variants()[0]})
	if err != nil || fmt.Sprint(table.Save()) != before || table.Pieces[0] != box.Pieces[0] {
		t.Errorf("the table has changed (%v)", err)
	}
}

func TestMatesComeFirstAndOddsAreTheSameBothWays(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 4, Cols: 5}, nil)
	table, err := match.New(t.Context(), box.Frames(), box.Pieces, match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	key, inner := box.Key(), 0
	for side := range match.Side(4 * len(box.Pieces)) {
		candidates := table.Candidates(side)
		if len(candidates) == 0 {
			continue
		}
		inner++
		best := candidates[0]
		own, other := key[side.Piece()], key[best.Side.Piece()]
		if rows, cols := own.Row-other.Row, own.Col-other.Col; rows*rows+cols*cols != 1 || best.Odds <= 0 || table.Odds(best.Side, side) != best.Odds {
			t.Errorf("the best for side %d is %+v, which is %d rows and %d columns away", side, best, rows, cols)
		}
	}
	if want := 2 * (4*4 + 3*5); inner != want {
		t.Errorf("%d sides have candidates, want %d", inner, want)
	}
}
