package grid

import (
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

const twinMargin = 15 // log odds by which the seams of one twin may beat the other's

// fitIn rates a guest in the place of a host, with the guest's side k+turn where the host's side k is.
// It returns the odds of the seams, the part of them that is colour, and whether all are snug.
func (b *board) fitIn(guest, host, turn int) (odds, colour float64, snug bool) {
	snug = true
	for k := range 4 {
		own, theirs := match.SideOf(guest, k+turn), match.SideOf(host, k)
		other, ok := b.Across(theirs)
		switch {
		case !ok:
			snug = snug && math.Abs(b.evidence.Flatness(own)-b.evidence.Flatness(theirs)) < 0.5
		case other.Piece() == guest:
			odds, snug = odds+match.WorstOdds, false
		default:
			fits, printed := b.evidence.Snug(own, other)
			seam := b.evidence.Odds(own, other)
			odds, colour = odds+seam, colour+printed
			snug = snug && fits && !math.IsInf(seam, -1)
		}
	}
	return odds, colour, snug
}

// exchange is the swap of a piece with another.
type exchange struct {
	piece int
	loss  float64 // log odds that the assembly would lose
	twin  bool    // the shapes fit either way, so only the print can decide
}

// substitute returns the cheapest exchange of a placed piece for another.
func (b *board) substitute(piece int) exchange {
	const reach = 8 // log odds below a seam's own at which its rivals are still tried
	best := exchange{-1, math.Inf(1), false}
	if b.given(piece) {
		return best
	}
	own, ownColour, _ := b.fitIn(piece, piece, 0)
	// Against three good seams, a guest that only one neighbour favours is not worth fitting.
	wellHeld := len(b.OpenSides([]int{piece})) <= 1 && b.weakest(piece) > 0
	var favoured []match.Side
	for k := range 4 {
		neighbour, ok := b.Across(match.SideOf(piece, k))
		if !ok {
			continue
		}
		least := max(min(b.evidence.Odds(match.SideOf(piece, k), neighbour), b.evidence.Chance()+reach)-reach, 0)
		for _, c := range b.evidence.Candidates(neighbour) {
			if c.Odds < least {
				break
			}
			guest, turn := c.Side.Piece(), c.Side.Index()-k
			if guest == piece {
				continue
			}
			if laid := match.SideOf(guest, turn); wellHeld && !slices.Contains(favoured, laid) {
				favoured = append(favoured, laid)
				continue
			}
			odds, colour, snug := b.fitIn(guest, piece, turn)
			if odds < b.evidence.Chance() && odds < own-assemble.SureLead {
				continue
			}
			swap := exchange{guest, own - odds, false}
			home, homeColour, _ := b.fitIn(guest, guest, 0)
			back, backColour, backSnug := b.fitIn(piece, guest, -turn)
			if len(b.Group(guest)) > 1 {
				swap.loss += home - max(back, b.evidence.Chance())
			}
			if snug && backSnug && len(b.OpenSides([]int{piece})) <= 2 && !b.given(guest) {
				// Which of two equal shapes fits closer is chance, unless it is by far.
				printed := min(max(swap.loss, 0), ownColour+homeColour-colour-backColour)
				swap.twin, swap.loss = true, max(printed, swap.loss-twinMargin)
			}
			if swap.loss < best.loss {
				best = swap
			}
		}
	}
	return best
}

// relocation returns the least log odds that would be lost by moving a piece to an empty place that it fits snugly.
// That place is its own if it now lies in that of a twin which is lost.
func (b *board) relocation(piece int) float64 {
	least, joined := math.Inf(1), float64(4-len(b.OpenSides([]int{piece})))
	if joined == 0 || b.given(piece) {
		return least
	}
	own, ownColour, _ := b.fitIn(piece, piece, 0)
	for k := range 4 {
		for _, c := range b.evidence.Candidates(match.SideOf(piece, k)) {
			if c.Odds < b.evidence.Chance()/2 {
				break
			}
			if _, taken := b.Across(c.Side); taken {
				continue
			}
			seams := b.seamsAt(match.SideOf(piece, k), c.Side)
			odds, colour, snug := 0.0, 0.0, len(seams) > 1
			for _, seam := range seams {
				fits, printed := b.evidence.Snug(seam.A, seam.B)
				odds, colour, snug = odds+b.evidence.Odds(seam.A, seam.B), colour+printed, snug && fits
			}
			if snug && odds >= b.evidence.Chance()+assemble.SureLead {
				share := float64(len(seams)) / joined
				least = min(least, max(share*ownColour-colour, share*(own-twinMargin)-odds))
			}
		}
	}
	return least
}

// seamsAt returns the seams that one piece would make if it were taken up and laid with a side against an open one.
func (b *board) seamsAt(own, open match.Side) (seams []match.Pair) {
	cell, way := b.Beyond(open)
	for k := range 4 {
		out := (way + 2 + k) & 3
		if other, ok := b.groups[b.owner[open.Piece()]].cells[cell.Add(steps[out])]; ok && other != own.Piece() {
			seams = append(seams, match.Pair{A: own.Next(k), B: b.Facing(other, out+2)})
		}
	}
	return seams
}
