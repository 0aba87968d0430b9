package grid

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/piece"
)

// Matches is the fits of four-sided pieces, side to side.
type Matches struct {
	table    *match.Table
	spots    []layout.Spot // the middle of each side
	taughtBy int           // confirmed seams that the table has learned from
	start    []match.Pair  // those of them that the next assembly may start from
}

// Match fits the sides of some pieces.
func Match(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece, opts match.Options) (*Matches, error) {
	table, err := match.New(ctx, frames, pieces, opts)
	if err != nil {
		return nil, err
	}
	return New(table), nil
}

// New returns the matches that a table holds.
func New(table *match.Table) *Matches {
	m := &Matches{table: table}
	for i, p := range table.Pieces {
		for k := range 4 {
			m.spots = append(m.spots, layout.Spot{Piece: i, At: p.Middle(k)})
		}
	}
	return m
}

// Table returns the fits.
func (m *Matches) Table() *match.Table { return m.table }

func (m *Matches) Pieces() []*piece.Piece { return m.table.Pieces }

func (m *Matches) Calibration() assemble.Calibration {
	return assemble.Calibration{Gap: m.table.Lens.Gap(), Noise: m.table.Model.Noise(), Chance: m.table.Chance()}
}

func (m *Matches) side(s layout.Spot) match.Side {
	k := slices.Index(m.spots[4*s.Piece:][:4], s)
	if k < 0 {
		k = m.table.Pieces[s.Piece].SideAt(s.At)
	}
	return match.SideOf(s.Piece, k)
}

func (m *Matches) pair(j layout.Join) match.Pair { return match.Pair{A: m.side(j.A), B: m.side(j.B)} }

func (m *Matches) join(p match.Pair) layout.Join {
	return layout.Join{A: m.spots[p.A], B: m.spots[p.B]}
}

func (m *Matches) facts(said assemble.Facts) (f facts) {
	for _, j := range said.Joined {
		f.joined = append(f.joined, m.pair(j))
	}
	for _, j := range said.Refused {
		f.refused = append(f.refused, m.pair(j))
	}
	for _, s := range said.Closed {
		f.closed = append(f.closed, m.side(s))
	}
	return f
}

func (m *Matches) proposal(p proposal) assemble.Proposal {
	fits := make([]assemble.Fit, len(p.Seams))
	for i, seam := range p.Seams {
		fits[i] = assemble.Fit{Join: m.join(seam), Odds: m.table.Odds(seam.A, seam.B)}
	}
	return assemble.Proposal{Seams: fits, Odds: p.Odds, Lead: p.Lead}
}

func (m *Matches) Assemble(ctx context.Context, said assemble.Facts, merged func(assemble.Proposal)) (assemble.Board, error) {
	var joined func(proposal)
	if merged != nil {
		joined = func(p proposal) { merged(m.proposal(p)) }
	}
	found := &search{m.table}
	b, err := solve(ctx, found, m.facts(said), m.start, joined)
	if err != nil {
		return nil, err
	}
	return &assembly{b, found, m}, nil
}

func (m *Matches) Board(said assemble.Facts) assemble.Board {
	found := &search{m.table}
	return &assembly{m.facts(said).bind(found), found, m}
}

func (m *Matches) Sides(index int, plan *layout.Layout, said assemble.Facts) []assemble.Side {
	p, known := m.table.Pieces[index], newBound(&search{m.table})
	known.add(m.facts(said))
	sides := make([]assemble.Side, 4)
	for k := range sides {
		own := match.SideOf(index, k)
		var mates []match.Side
		for _, c := range m.table.Candidates(own) {
			mates = append(mates, c.Side)
		}
		if seam, ok := plan.Across(m.spots[own]); ok && !slices.Contains(mates, m.side(seam.B)) {
			mates = append(mates, m.side(seam.B))
		}
		sides[k] = assemble.Side{Path: p.Path(k), Facing: float64(k) * math.Pi / 2, Kind: p.Kind(k)}
		for _, mate := range mates {
			sides[k].Candidates = append(sides[k].Candidates, assemble.Fit{Join: m.join(match.Pair{A: own, B: mate}), Odds: known.Odds(own, mate)})
		}
	}
	return sides
}

func (m *Matches) Pair(j layout.Join) layout.Pair {
	left, right := m.side(j.A), m.side(j.B)
	a, b := m.table.Pieces[left.Piece()], m.table.Pieces[right.Piece()]
	toTable := m.table.Lens.Views[a.Scan].ToTable
	corners := a.Corners.Points().Map(toTable.Apply)
	from, to := corners[left.Index()], corners.At(left.Index()+1)
	place := geom.NewRigid(0, from.Lerp(to, 0.5).Mul(-1)).Then(geom.NewRigid(math.Pi/2-to.Sub(from).Angle(), geom.Point{}))
	beside := m.table.Pose(left, right).Then(place)
	return layout.Pair{
		ToPlane: [2]geom.Homography{toTable.Then(place.Homography()), m.table.Lens.Views[b.Scan].ToTable.Then(beside.Homography())},
		Angles:  [2]float64{layout.Clockwise(place.Angle()), layout.Clockwise(beside.Angle())},
	}
}

// search is a table whose candidates grow as they are needed. The table that it started from stays as it was.
type search struct{ *match.Table }

func (s *search) Widen(ctx context.Context, sides []match.Side) error {
	wider, err := s.Widened(ctx, sides)
	if err == nil {
		s.Table = wider
	}
	return err
}

// Depth returns how far a side reaches into its piece, less how far it stands out, in sizes. Those of mates cancel.
// It is 0 if the outline cannot be relied on.
func (s *search) Depth(side match.Side) float64 {
	p := s.Pieces[side.Piece()]
	if p.Poor() {
		return 0
	}
	path, inward, outward := p.Path(side.Index()), 0.0, 0.0
	chord := geom.Line{Origin: path[0], Dir: path[len(path)-1].Sub(path[0]).Unit()}
	for _, at := range path {
		inward, outward = max(inward, chord.Offset(at)), max(outward, -chord.Offset(at))
	}
	return (inward - outward) / p.Size
}

// assembly is a board that speaks of spots and joins, where the board itself knows sides.
type assembly struct {
	*board
	found   *search
	matches *Matches
}

func (a *assembly) Obey(said assemble.Facts) { a.obey(a.matches.facts(said)) }

func (a *assembly) Weigh(j layout.Join) (assemble.Proposal, bool) {
	odds, seams := a.weigh(a.merger(a.matches.pair(j)))
	return a.matches.proposal(proposal{seams, odds, odds - a.evidence.Chance()}), !math.IsInf(odds, -1)
}

func (a *assembly) Propose(pieces []int, leastOdds float64) (proposals []assemble.Proposal) {
	for _, p := range a.propose(a.OpenSides(pieces), leastOdds, math.Inf(-1)) {
		proposals = append(proposals, a.matches.proposal(p))
	}
	return proposals
}

func (a *assembly) Widen(ctx context.Context) error {
	return a.found.Widen(ctx, a.OpenSides(a.allPieces()))
}

func (a *assembly) Matches() assemble.Matches {
	return &Matches{table: a.found.Table, spots: a.matches.spots, taughtBy: a.matches.taughtBy}
}

func (a *assembly) Confirmed() int { return len(a.confirmed()) }

func (a *assembly) Learn(ctx context.Context) (assemble.Matches, error) {
	const noticeable = 200 // one more confirmed seam in this many is worth another pass
	confirmed, recut := a.confirmed(), a.found.Recut(a.Misfits())
	if len(recut) == 0 && len(confirmed) <= a.matches.taughtBy+a.matches.taughtBy/noticeable {
		return nil, nil
	}
	kept := slices.DeleteFunc(slices.Clone(confirmed), func(p match.Pair) bool { return recut[p.A.Piece()] != nil || recut[p.B.Piece()] != nil })
	table, err := a.found.Relearned(ctx, kept, recut)
	if err != nil {
		return nil, err
	}
	next := New(table)
	next.taughtBy, next.start = len(confirmed), kept
	return next, nil
}
