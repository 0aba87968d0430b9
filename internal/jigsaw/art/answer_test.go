package art

import (
	"context"
	"errors"
	"image"
	"testing"

	"puzzler/internal/geom"
)

// claims returns a query whose pieces each have one place, at some x and with some log odds.
func claims(xAndOdds ...[2]float64) *query {
	q := &query{}
	for _, c := range xAndOdds {
		toBox := geom.Scaling(10, geom.Pt(c[0], 0))
		q.prints = append(q.prints, &piecePrint{fromScan: unmoved, pattern: 1})
		q.fits = append(q.fits, []fit{{spot: spotOf(toBox), toBox: toBox, odds: c[1]}})
	}
	return q
}

func TestAnOutdonePieceLosesItsChance(t *testing.T) {
	answers := (&Box{toFile: unmoved}).answers(claims([2]float64{0, 12}, [2]float64{1, 9}, [2]float64{50, 9}))
	if !answers[0].Sure || answers[1].Sure || answers[1].Places[0].Chance > 0.1 || !answers[2].Sure {
		t.Errorf("%+v", answers)
	}
}

func TestOneLikenessAmongManyMissesIsChance(t *testing.T) {
	all := [][2]float64{{0, 9}}
	for n := range 11 {
		all = append(all, [2]float64{float64(20 + 20*n), -5})
	}
	q := claims(all...)
	if a := (&Box{toFile: unmoved}).answers(q)[0]; a.Sure || len(a.Places) > 0 || q.convincing() {
		t.Errorf("%+v", a)
	}
	for _, fits := range q.fits[1:] {
		fits[0].odds = 1
	}
	if a := (&Box{toFile: unmoved}).answers(q)[0]; a.Sure || len(a.Places) == 0 || a.Places[0].Chance > 0.51 {
		t.Errorf("among likely pieces it is %+v", a)
	}
}

func TestWaitingForABusyBoxCanBeCancelled(t *testing.T) {
	b := New(image.NewGray(image.Rect(0, 0, 1, 1)), 0)
	b.busy <- struct{}{}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := b.Locate(ctx, nil, nil)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
