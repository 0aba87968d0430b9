// Package pages renders sudoku as newspapers, players and apps make them, and
// as cameras spoil them, together with the truth. The same seed gives the same
// picture.
//
// Lengths are in cells unless they say otherwise, and levels run from 0 (black)
// to 255. The ranges that styles are drawn from are wider than most real pages
// need, so that a net trained on them meets nothing new.
package pages

import (
	"math"
	"math/rand/v2"

	"puzzler/internal/geom"
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0x5d0c))} }

func (d dice) chance(p float64) bool             { return d.Float64() < p }
func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
func (d dice) about(sigma float64) float64       { return sigma * max(-2.5, min(d.NormFloat64(), 2.5)) }
func (d dice) offset(sigma float64) geom.Point   { return geom.Pt(d.about(sigma), d.about(sigma)) }
func (d dice) digit() int                        { return 1 + d.IntN(9) }

// scale is as likely to double as to halve.
func (d dice) scale(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

// sometimes returns v with probability p, and otherwise zero.
func (d dice) sometimes(p, v float64) float64 {
	if d.chance(p) {
		return v
	}
	return 0
}

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }
