package free

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/contact"
)

// proposal is a way to join two groups: the one that holds the anchor's A moves.
type proposal struct {
	anchor   contact.Fit
	move     geom.Rigid // from the frame of the one to that of the other
	seams    []seam     // all that it would make
	odds     float64    // of them all together; -Inf if it cannot be
	lead     float64
	versions [2]int // of the two groups when it was weighed
}

// towardsLarger returns a fit with A in the group that is to move. That is laid down piece by piece, and its pose
// improves as it goes, so a large clump that is joined to stays where it is, however few pieces its group has.
func (b *board) towardsLarger(f contact.Fit) contact.Fit {
	const largeClump = 5 // units, as the root of its area
	p, q := f.A.Piece, f.B.Piece
	bulk := func(piece int) float64 { return max(b.Pieces[piece].Size/b.Pieces[piece].Unit, largeClump) }
	if cmp.Or(cmp.Compare(bulk(p), bulk(q)), len(b.Group(p))-len(b.Group(q)), b.Group(q)[0]-b.Group(p)[0]) > 0 {
		return f.Reversed()
	}
	return f
}

// moveOf returns the motion of A's group that makes a fit.
func (b *board) moveOf(f *contact.Fit) geom.Rigid {
	return b.poses[f.A.Piece].Inverse().Then(f.Pose).Then(b.poses[f.B.Piece])
}

func (b *board) versionsOf(f *contact.Fit) [2]int {
	return [2]int{b.groups[f.A.Piece].version, b.groups[f.B.Piece].version}
}

// weigh returns the proposal to make a fit between two groups. If it is forced, it makes at least that seam.
func (b *board) weigh(f contact.Fit, forced bool) *proposal {
	f = b.towardsLarger(f)
	p := &proposal{anchor: f, move: b.moveOf(&f), versions: b.versionsOf(&f)}
	moving := slices.Clone(b.Group(f.A.Piece))
	// Going outward from the anchor, most false proposals fail at once, and a true one's pose improves as it goes.
	from := b.poses[f.A.Piece].Apply(b.Shapes[f.A.Piece].Points[f.Meet[0]].At)
	slices.SortFunc(moving, func(i, j int) int {
		return cmp.Or(cmp.Compare(b.poses[i].Shift.Dist2(from), b.poses[j].Shift.Dist2(from)), i-j)
	})
	b.lay(p, moving, b.Group(f.B.Piece), -1)
	if forced && (math.IsInf(p.odds, -1) || !slices.ContainsFunc(p.seams, func(s seam) bool { return s.A.Piece == f.A.Piece && b.Same(&s.Fit, &f) })) {
		p.move, p.seams = b.moveOf(&f), []seam{{Fit: f}}
	}
	return p
}

// lay finds the seams of some moving pieces with some fixed ones, less one, and sets a proposal's odds and its best move.
func (b *board) lay(p *proposal, moving, fixed []int, absent int) {
	const (
		harmless           = 0.07 // units of edge that may be sunk in a neighbour, as at a tuft
		perOverlap         = -15  // log odds for each further unit
		hopelessOdds       = -25
		certain, perAstray = 200, 20 // log odds of the seams so far: in all, and for each piece that is excused
	)
	p.odds = math.Inf(-1)
	var fits []contact.Fit
	sum, against, astray := 0.0, 0.0, 0
	for _, piece := range moving {
		pose, radius, before := b.poses[piece].Then(p.move), b.Shapes[piece].Radius, len(fits)
		overlap := 0.0
		for _, other := range fixed {
			if near := radius + b.Shapes[other].Radius; other == absent || other == piece || pose.Shift.Dist2(b.poses[other].Shift) > near*near {
				continue
			}
			var sunk float64
			fits, sunk = b.Contacts(fits, piece, other, pose.Then(b.poses[other].Inverse()))
			overlap += max(sunk-harmless, 0)
			if sunk >= contact.MostOverlap {
				overlap = contact.MostOverlap
			}
			if overlap >= contact.MostOverlap {
				break
			}
		}
		if overlap >= contact.MostOverlap {
			// Two large groups may each have bent, so that far along a boundary which is beyond doubt they do not meet.
			astray++
			if sum < perAstray*float64(astray) || sum < certain {
				return
			}
			fits = fits[:before]
			continue
		}
		for n := before; n < len(fits); n++ {
			if fits[n].A.Piece != piece {
				fits[n] = fits[n].Reversed()
			}
			if b.said.forbid(b.Table, &fits[n]) {
				return
			}
			sum += fits[n].Odds
		}
		against += perOverlap * overlap
		if sum+against < hopelessOdds {
			return
		}
		if len(fits) > before {
			p.move = b.bestMove(fits, p.move)
		}
	}
	// Any two borders lie flush, and along several pieces that would add up.
	if !slices.ContainsFunc(fits, func(f contact.Fit) bool { return !b.Straight(f.A) }) {
		return
	}
	p.odds = against
	middle := b.middleOf(fits)
	for n := range fits {
		f := &fits[n]
		lever := b.poses[f.B.Piece].Apply(b.Shapes[f.B.Piece].Points[f.Meet[1]].At).Dist(middle)
		p.odds += b.closed(f, b.poses[f.A.Piece].Then(p.move), b.poses[f.B.Piece], lever)
		p.seams = append(p.seams, seam{Fit: *f})
	}
}

// middleOf returns the mean place of some fits, in the frame of their Bs.
func (b *board) middleOf(fits []contact.Fit) (middle geom.Point) {
	for n := range fits {
		f := &fits[n]
		middle = middle.Add(b.poses[f.B.Piece].Apply(b.Shapes[f.B.Piece].Points[f.Meet[1]].At))
	}
	return middle.Mul(1 / float64(len(fits)))
}

// closed returns the odds of a fit, less those against it if its pieces, at some poses, are not where it would have them.
// Groups bend a little, so more is forgiven at the end of a long lever.
func (b *board) closed(f *contact.Fit, poseA, poseB geom.Rigid, lever float64) float64 {
	const (
		play       = 0.002 // units, besides the noise of the edges
		bending    = 0.4   // share by which that grows for each unit of lever
		degrees    = 4     // of Student's t
		springy    = 8     // log odds that can be lost, besides all that the fit has
		noises     = 1.5   // times the noise of the edges that is play too
		perReading = 10    // log odds of a seam
	)
	squares := 0.0
	for _, s := range b.springs(f) {
		squares += square(s.stretch(poseA, poseB)) / springsPerSeam
	}
	tolerance := (play + noises*b.Model.Noise) * (1 + bending*lever)
	// A long seam that is out of place is wrong along all its length.
	readings := max(1, f.Odds/perReading)
	return max(f.Odds-readings*(degrees+1)/2*math.Log1p(squares/square(tolerance)/degrees), min(f.Odds, -springy))
}

func square(v float64) float64 { return v * v }
