// Package free puts together pieces of any cut, and clumps, by their poses. It needs no corners and no grid.
//
// A candidate is one stretch of contact between two pieces. To weigh it, one group is moved as it says, every
// other contact that this makes is fitted on its own, and the odds of them all are added, less what overlaps
// and what does not close. All the poses of a group are fitted together as it grows.
package free

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"sort"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
)

// Matches is the candidate fits of the pieces' edges.
type Matches struct {
	table      *contact.Table
	candidates []contact.Fit // best first
	byPiece    [][]int32     // indices of those that each piece is in
	searched   float64       // points of edge that were open at the last search
	given      []layout.Join // seams that another assembler was sure of
	taughtBy   int           // confirmed seams that the table has learned from
}

// Match finds the candidates among some pieces. Any seams that are given are taken as sure, unless a person says otherwise
// or the die turns out to repeat.
func Match(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece, given []layout.Join) (*Matches, error) {
	table, err := contact.New(ctx, frames, pieces)
	if err != nil {
		return nil, err
	}
	m := &Matches{table: table, given: given}
	return m.widened(ctx, nil, newBoard(m).openLength(), contact.Usual)
}

// widened returns the matches with further candidates, from a search among the open edges.
func (m *Matches) widened(ctx context.Context, open contact.Open, length float64, reach contact.Reach) (*Matches, error) {
	var pieces []int
	for piece := range m.table.Pieces {
		pieces = append(pieces, piece)
	}
	found, err := m.table.Search(ctx, pieces, open, reach)
	if err != nil {
		return nil, err
	}
	wider := *m
	wider.searched = length
	wider.index(slices.Concat(append(found, m.candidates)...))
	return &wider, nil
}

// index sets the candidates to some fits, less those that repeat a better one.
func (m *Matches) index(fits []contact.Fit) {
	order := make([]int32, len(fits))
	for n := range fits {
		order[n] = int32(n)
		if fits[n].A.Piece > fits[n].B.Piece {
			fits[n] = fits[n].Reversed()
		}
	}
	slices.SortFunc(order, func(i, j int32) int { return cmp.Or(cmp.Compare(fits[j].Odds, fits[i].Odds), int(i-j)) })
	m.candidates, m.byPiece = make([]contact.Fit, 0, len(fits)), make([][]int32, len(m.table.Pieces))
	byPair := map[[2]int][]int32{}
	for _, n := range order {
		f, index := &fits[n], int32(len(m.candidates))
		pair := [2]int{f.A.Piece, f.B.Piece}
		if slices.ContainsFunc(byPair[pair], func(old int32) bool { return m.table.Same(&m.candidates[old], f) }) {
			continue
		}
		m.candidates, byPair[pair] = append(m.candidates, *f), append(byPair[pair], index)
		for _, piece := range pair {
			m.byPiece[piece] = append(m.byPiece[piece], index)
		}
	}
}

// of returns a piece's candidates, best first, each with that piece as A.
func (m *Matches) of(piece int) iter.Seq[contact.Fit] {
	return func(yield func(contact.Fit) bool) {
		for _, n := range m.byPiece[piece] {
			c := m.candidates[n]
			if c.A.Piece != piece {
				c = c.Reversed()
			}
			if !yield(c) {
				return
			}
		}
	}
}

func (m *Matches) Pieces() []*piece.Piece { return m.table.Pieces }

func (m *Matches) Calibration() assemble.Calibration {
	return assemble.Calibration{Gap: m.table.Lens.Gap(), Noise: m.table.Model.Noise, Chance: m.table.Model.Chance}
}

func (m *Matches) Board(said assemble.Facts) assemble.Board {
	b := newBoard(m)
	b.Obey(said)
	return b
}

func (m *Matches) Pair(j layout.Join) layout.Pair {
	t, f := m.table, m.table.Join(j)
	beside, meet := f.Pose.Inverse(), t.Shapes[j.A.Piece].Points[f.Meet[0]].At
	// The way from one centre to the other, but a clump's centre may be anywhere.
	left, right := geom.Point{}, beside.Shift
	switch a, b := t.Pieces[j.A.Piece].Clump, t.Pieces[j.B.Piece].Clump; {
	case a && b:
		left, right = meet, meet.Add(m.outward(f.A))
	case a:
		left = meet
	case b:
		right = meet
	}
	place := geom.NewRigid(0, meet.Mul(-1)).Then(geom.NewRigid(-right.Sub(left).Angle(), geom.Point{}))
	beside = beside.Then(place)
	return layout.Pair{
		ToPlane: [2]geom.Homography{t.ToShape(j.A.Piece).Then(place.Homography()), t.ToShape(j.B.Piece).Then(beside.Homography())},
		Angles:  [2]float64{layout.Clockwise(place.Angle()), layout.Clockwise(beside.Angle())},
	}
}

// outward returns the way that an arc faces as a whole.
func (m *Matches) outward(a contact.Arc) geom.Point {
	points := m.table.Shapes[a.Piece].Points
	return points[a.From].At.Sub(points[m.table.Along(a, 1)].At).Perp().Unit()
}

func (b *board) describe(p *proposal) assemble.Proposal {
	described := assemble.Proposal{Odds: p.odds, Lead: p.lead}
	for n := range p.seams {
		described.Seams = append(described.Seams, assemble.Fit{Join: b.JoinOf(&p.seams[n].Fit), Odds: p.seams[n].Odds})
	}
	return described
}

func (b *board) Weigh(j layout.Join) (assemble.Proposal, bool) {
	if b.Together(j.A.Piece, j.B.Piece) {
		return assemble.Proposal{}, false
	}
	p := b.weigh(b.Join(j), false)
	p.lead = p.odds - b.Model.Chance
	return b.describe(p), !math.IsInf(p.odds, -1)
}

func (b *board) Propose(pieces []int, leastOdds float64) (proposals []assemble.Proposal) {
	among := make([]bool, len(b.groups))
	for _, piece := range pieces {
		among[piece] = true
	}
	for _, p := range b.propose(func(piece int) bool { return among[piece] }, leastOdds) {
		proposals = append(proposals, b.describe(p))
	}
	return proposals
}

func (b *board) Matches() assemble.Matches { return b.matches }

func (b *board) Confirmed() int { return len(b.confirmed()) }

func (b *board) Learn(ctx context.Context) (assemble.Matches, error) {
	const leastMates, noticeable = 6, 20 // seams; one more in this many is worth another pass
	confirmed, before := b.confirmed(), b.matches.taughtBy
	if len(confirmed) < leastMates || len(confirmed) <= before+before/noticeable {
		return nil, nil
	}
	table, err := b.Relearned(ctx, confirmed)
	if err != nil {
		return nil, err
	}
	// Only the plausible candidates are fitted again. What they leave open is searched anew as the groups grow.
	all := b.matches.candidates
	old := slices.Concat(confirmed, all[:sort.Search(len(all), func(n int) bool { return all[n].Odds < b.Model.Chance/3 })])
	err = parallel.For(ctx, len(old), func(n int) { old[n] = table.Join(b.JoinOf(&old[n])) })
	next := &Matches{table: table, given: b.matches.given, taughtBy: len(confirmed), searched: math.Inf(1)}
	next.index(old)
	return next, err
}
