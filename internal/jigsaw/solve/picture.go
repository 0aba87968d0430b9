package solve

import (
	"context"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/art"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
)

// WrongPicture is what to tell someone whose box picture was not used.
const WrongPicture = "the box picture does not show these pieces, so it was not used; check that it is this puzzle's, and that the scans are of the fronts"

// Picture is what the box picture says of a puzzle's pieces.
type Picture struct {
	Wrong  bool           // it is of something else, and says nothing
	Places map[int]Place  // of the pieces that were found on it
	Facts  assemble.Facts // seams that it bears out, and that it rules out
}

// A Place is where a piece lies on the box picture.
type Place struct {
	ToFlat geom.Homography // from its scan to the picture seen from straight ahead, in units
	Sure   bool
}

// withPicture returns the solution as the box picture corrects it, turns it upright and lays out its groups.
func (s *Solution) withPicture(ctx context.Context, box *art.Box, progress func(stage string, done, total int)) (*Solution, error) {
	const stage, steps = "reading the box", 3
	progress(stage, 0, steps)
	defer progress(stage, steps, steps)
	places, err := s.findOn(ctx, box)
	if err != nil {
		return nil, err
	}
	if !(&Picture{Places: places}).fits(s.Layout) {
		wrong := *s
		wrong.Picture = &Picture{Wrong: true}
		return &wrong, nil
	}
	progress(stage, 1, steps)
	if s, err = s.heeding(ctx, places); err != nil {
		return nil, err
	}
	progress(stage, 2, steps)
	twins, err := s.tellTwinsApart(ctx, box)
	if err != nil || len(twins) == 0 {
		return s, err
	}
	for i, place := range places {
		if place.Sure {
			twins[i] = place
		}
	}
	return s.heeding(ctx, twins)
}

// findOn looks on the picture for the pieces in doubt, their neighbours, and a sample of each group.
func (s *Solution) findOn(ctx context.Context, box *art.Box) (map[int]Place, error) {
	const sample, leastSample = 60, 6 // of the whole puzzle, and of any group
	wanted := make([]bool, len(s.Pieces))
	for _, i := range s.Select(func(p layout.Placement) bool { return !p.Sure }) {
		for _, near := range append(s.Neighbours(i), i) {
			wanted[near] = true
		}
	}
	for _, g := range s.Groups {
		count := max(sample*len(g.Pieces)/len(s.Pieces), leastSample)
		for n := range count {
			wanted[g.Pieces[n*len(g.Pieces)/count]] = true
		}
	}
	var sought []int
	var pieces []*piece.Piece
	for i, p := range s.Pieces {
		if wanted[i] {
			sought, pieces = append(sought, i), append(pieces, p)
		}
	}
	answers, err := box.Locate(ctx, s.Frames(), pieces)
	places, toFlat := map[int]Place{}, box.ToFlat()
	for n, a := range answers {
		if len(a.Places) > 0 && a.Places[0].Chance > 0.5 {
			places[sought[n]] = Place{a.Places[0].ToBox.Then(toFlat), a.Sure}
		}
	}
	return places, err
}

// heeding returns the solution that also agrees with some places on the picture.
func (s *Solution) heeding(ctx context.Context, places map[int]Place) (*Solution, error) {
	next, picture := *s, &Picture{Places: places}
	for i := range places {
		for _, side := range s.Matches.Sides(i, s.Layout, s.Facts) {
			for _, fit := range side.Candidates {
				picture.judge(fit)
			}
		}
	}
	// What was beyond doubt stays, or growing the puzzle again round the new facts might lose it.
	for _, seam := range s.Seams {
		gap, sure := picture.gap(seam.Join)
		if s.Placements[seam.A.Piece].Sure && s.Placements[seam.B.Piece].Sure && (sure < 2 || gap <= apart) {
			picture.Facts.Joined = append(picture.Facts.Joined, seam.Join)
		}
	}
	picture.Facts.Joined, picture.Facts.Refused = tidy(picture.Facts.Joined), tidy(picture.Facts.Refused)
	next.Picture = picture
	joined := picture.under(s.Facts).Joined
	if len(picture.refuted(s.Layout)) > 0 || slices.ContainsFunc(joined, func(j layout.Join) bool { return !s.Has(j) }) {
		return next.Reassemble(ctx, s.Facts)
	}
	next.Layout = picture.arrange(s.Layout, s.Pieces)
	for _, j := range joined[len(s.Facts.Joined):] {
		for _, i := range [2]int{j.A.Piece, j.B.Piece} {
			if places[i].Sure {
				next.Placements[i].Sure, next.Placements[i].Twin = true, -1
			}
		}
	}
	return &next, nil
}

// tidy returns each join once, in an order that does not depend on a map's.
func tidy(joins []layout.Join) []layout.Join {
	for i, j := range joins {
		if j.A.Piece > j.B.Piece {
			joins[i] = j.Reversed()
		}
	}
	key := func(j layout.Join) []float64 {
		return []float64{float64(j.A.Piece), float64(j.B.Piece), j.A.At.X, j.A.At.Y, j.B.At.X, j.B.At.Y}
	}
	slices.SortFunc(joins, func(a, b layout.Join) int { return slices.Compare(key(a), key(b)) })
	return slices.Compact(joins)
}

// Units between the two spots of a join, on the picture.
const together, apart = 0.2, 0.7

// gap returns how far apart the picture has a join's spots, and of how many of its two pieces it is sure.
func (p *Picture) gap(j layout.Join) (units float64, sure int) {
	a, okA := p.Places[j.A.Piece]
	b, okB := p.Places[j.B.Piece]
	if !okA || !okB {
		return 0, 0
	}
	for _, place := range []Place{a, b} {
		if place.Sure {
			sure++
		}
	}
	return a.ToFlat.Apply(j.A.At).Dist(b.ToFlat.Apply(j.B.At)), sure
}

// judge takes a fit as a fact if the picture too puts its pieces together, which chance hardly ever does.
func (p *Picture) judge(fit assemble.Fit) {
	switch gap, sure := p.gap(fit.Join); {
	case gap < together && fit.Odds > 0 && sure > 0:
		p.Facts.Joined = append(p.Facts.Joined, fit.Join)
	case gap > apart && sure == 2:
		p.Facts.Refused = append(p.Facts.Refused, fit.Join)
	}
}

// refuted returns the seams whose pieces the picture is sure lie apart.
func (p *Picture) refuted(l *layout.Layout) []layout.Seam {
	return slices.DeleteFunc(slices.Clone(l.Seams), func(seam layout.Seam) bool {
		gap, sure := p.gap(seam.Join)
		return sure < 2 || gap <= apart
	})
}

// fits reports that enough pieces were found on the picture, and that it mostly agrees with the seams between them.
func (p *Picture) fits(l *layout.Layout) bool {
	const leastFound = 3
	found, tested := 0, 0
	for _, place := range p.Places {
		if place.Sure {
			found++
		}
	}
	for _, seam := range l.Seams {
		if _, sure := p.gap(seam.Join); sure == 2 {
			tested++
		}
	}
	return found >= leastFound && 2*len(p.refuted(l)) <= tested
}

// under returns a person's facts, and those of the picture that do not touch a piece that they have said no about.
func (p *Picture) under(said assemble.Facts) assemble.Facts {
	if p == nil {
		return said
	}
	doubted := map[int]bool{}
	for _, j := range said.Refused {
		doubted[j.A.Piece], doubted[j.B.Piece] = true, true
	}
	for _, spot := range said.Closed {
		doubted[spot.Piece] = true
	}
	joined := slices.DeleteFunc(slices.Clone(p.Facts.Joined), func(j layout.Join) bool { return doubted[j.A.Piece] || doubted[j.B.Piece] })
	return assemble.Facts{Joined: slices.Concat(said.Joined, joined), Refused: slices.Concat(said.Refused, p.Facts.Refused), Closed: said.Closed}
}

// arrange turns each group upright and moves it to its place on the picture, and each loose piece that it shows.
func (p *Picture) arrange(l *layout.Layout, pieces []*piece.Piece) *layout.Layout {
	if p == nil || p.Wrong {
		return l
	}
	l = l.Clone()
	blocks := l.Select(func(p layout.Placement) bool { return p.Group < 0 })
	for _, g := range l.Groups {
		blocks = append(blocks, g.Pieces[0])
	}
	for _, first := range blocks {
		members := []int{first}
		if group := l.Placements[first].Group; group >= 0 {
			members = l.Groups[group].Pieces
		}
		if motion, ok := p.motionOf(members, l, pieces); ok {
			l.Anchor(first, motion)
		}
	}
	return l
}

// motionOf returns the motion that takes some joined pieces to where the picture surely has most of them.
func (p *Picture) motionOf(members []int, l *layout.Layout, pieces []*piece.Piece) (geom.Rigid, bool) {
	const marks = 4 // points of each outline
	var from, to []geom.Point
	for _, i := range members {
		for k := 0; k < marks && p.Places[i].Sure; k++ {
			at := pieces[i].Outline[k*len(pieces[i].Outline)/marks]
			from, to = append(from, l.Placements[i].ToGroup.Apply(at)), append(to, p.Places[i].ToFlat.Apply(at))
		}
	}
	if len(from) == 0 {
		return geom.Rigid{}, false
	}
	motion, near := geom.FitRigid(from, to), 0
	reach := 1 + geom.Bounds(from).Size().Len()/10 // units: the lid's slant is known only so well
	for k := range from {
		if motion.Apply(from[k]).Dist(to[k]) < reach {
			near++
		}
	}
	return motion, 2*near > len(from)
}
