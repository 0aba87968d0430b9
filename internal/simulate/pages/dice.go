// Package pages renders sudoku as newspapers, players and apps make them, and
// as cameras spoil them, together with the truth. The same seed gives the same
// picture.
//
// Lengths are in cells unless they say otherwise, and levels run from 0 (black)
// to 255. The ranges that styles are drawn from are wider than most real pages
// need, so that a net trained on them meets nothing new.
package pages

import (
	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// dice adds the choices that only pages make.
type dice struct{ paint.Dice }

func newDice(seed uint64) dice { return dice{paint.NewDice(seed, 0x5d0c)} }

// about is normal, but never more than 2.5 sigma from zero.
func (d dice) about(sigma float64) float64     { return sigma * max(-2.5, min(d.NormFloat64(), 2.5)) }
func (d dice) jitter(sigma float64) geom.Point { return geom.Pt(d.about(sigma), d.about(sigma)) }
func (d dice) digit() int                      { return 1 + d.IntN(9) }

func pick[T any](d dice, from []T) T { return paint.Pick(d.Dice, from...) }
