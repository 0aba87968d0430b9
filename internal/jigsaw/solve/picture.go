package solve

import (
	"context"
	"maps"
	"math"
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
	Places Places         // of the pieces that surely lie on it
	Facts  assemble.Facts // seams that it bears out, and that it rules out
}

// Places are maps from some pieces' scans to the box picture seen from straight ahead, in units.
// Each is beyond doubt, since the facts that follow from them make pieces sure.
type Places map[int]geom.Homography

// withPicture returns the solution as the box picture corrects it, turns it upright and lays out its groups.
func (s *Solution) withPicture(ctx context.Context, box *art.Box, progress func(stage string, done, total int)) (*Solution, error) {
	const stage, steps = "reading the box", 3
	progress(stage, 0, steps)
	defer progress(stage, steps, steps)
	places, err := s.findOn(ctx, box)
	if err != nil {
		return nil, err
	}
	if !places.suit(s) {
		wrong := *s
		wrong.Picture = &Picture{Wrong: true}
		return &wrong, nil
	}
	progress(stage, 1, steps)
	s, err = s.heeding(ctx, places)
	if err != nil {
		return nil, err
	}
	progress(stage, 2, steps)
	twins, err := s.tellTwinsApart(ctx, box)
	if err != nil || len(twins) == 0 {
		return s, err
	}
	maps.Copy(twins, places)
	return s.heeding(ctx, twins)
}

// findOn looks on the picture for the pieces in doubt, their neighbours, and a sample of each group.
func (s *Solution) findOn(ctx context.Context, box *art.Box) (Places, error) {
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
	places, toFlat := Places{}, box.ToFlat()
	for n, a := range answers {
		if a.Sure {
			places[sought[n]] = a.Places[0].ToBox.Then(toFlat)
		}
	}
	return places, err
}

// heeding returns the solution that also agrees with some places on the picture.
func (s *Solution) heeding(ctx context.Context, places Places) (*Solution, error) {
	next, picture := *s, &Picture{Places: places, Facts: s.factsFrom(places)}
	next.Picture = picture
	facts := picture.under(s.Facts)
	news := func(j layout.Join) bool { return !s.Has(j) || !s.firm(j) }
	if slices.ContainsFunc(facts.Refused, s.Has) || slices.ContainsFunc(facts.Joined, news) {
		return next.Reassemble(ctx, s.Facts)
	}
	next.Layout = picture.arrange(s.Layout, s.Pieces)
	return &next, nil
}

// firm reports that both pieces of a join are sure.
func (s *Solution) firm(j layout.Join) bool {
	return s.Placements[j.A.Piece].Sure && s.Placements[j.B.Piece].Sure
}

// factsFrom joins the pieces that fit and that the picture too puts together, and parts those that it has apart.
// The seams that were beyond doubt stay whatever it shows: a lid may move things about to make room for its logo.
func (s *Solution) factsFrom(places Places) assemble.Facts {
	var joined, refused []layout.Join
	for _, seam := range s.Seams {
		if s.firm(seam.Join) {
			joined = append(joined, seam.Join)
		}
	}
	inFirmSeam := func(spot layout.Spot) bool {
		seam, ok := s.Across(spot)
		return ok && s.firm(seam.Join)
	}
	for i, toFlat := range places {
		for _, side := range s.Matches.Sides(i, s.Layout, s.Facts) {
			for _, fit := range side.Candidates {
				other, found := places[fit.B.Piece]
				if !found || inFirmSeam(fit.A) || inFirmSeam(fit.B) {
					continue
				}
				switch gap := toFlat.Apply(fit.A.At).Dist(other.Apply(fit.B.At)); {
				case gap < together && fit.Odds > 0:
					joined = append(joined, fit.Join)
				case gap > apart:
					refused = append(refused, fit.Join)
				}
			}
		}
	}
	return assemble.Facts{Joined: tidy(joined), Refused: tidy(refused)}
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

// slack returns the units by which a length on the picture may be off, since the lid's slant is known only so well.
func slack(length float64) float64 { return 1 + length/10 }

// suit reports that enough pieces were found, and that those which a solution is sure of mostly lie as far apart as it has them.
// Its doubtful pieces have no say, as the picture is most needed where they are wrong.
func (places Places) suit(s *Solution) bool {
	const leastFound = 3
	votes := 0
	for _, g := range s.Groups {
		found := slices.DeleteFunc(places.among(g.Pieces), func(i int) bool { return !s.Placements[i].Sure })
		for n, p := range found[:len(found)/2] {
			q := found[n+len(found)/2]
			length := s.Placements[p].At.Dist(s.Placements[q].At)
			votes--
			if math.Abs(places[p].Apply(s.Pieces[p].Centre).Dist(places[q].Apply(s.Pieces[q].Centre))-length) < slack(length) {
				votes += 2
			}
		}
	}
	return len(places) >= leastFound && votes >= 0
}

// among returns those of some pieces that have a place.
func (places Places) among(pieces []int) []int {
	return slices.DeleteFunc(slices.Clone(pieces), func(i int) bool {
		_, found := places[i]
		return !found
	})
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

// motionOf returns the motion that takes some joined pieces to where the picture has most of them.
func (p *Picture) motionOf(members []int, l *layout.Layout, pieces []*piece.Piece) (geom.Rigid, bool) {
	const marks = 4 // points of each outline
	var from, to []geom.Point
	for _, i := range p.Places.among(members) {
		for k := range marks {
			at := pieces[i].Outline[k*len(pieces[i].Outline)/marks]
			from, to = append(from, l.Placements[i].ToGroup.Apply(at)), append(to, p.Places[i].Apply(at))
		}
	}
	if len(from) == 0 {
		return geom.Rigid{}, false
	}
	motion, near := geom.FitRigid(from, to), 0
	reach := slack(geom.Bounds(from).Size().Len())
	for k := range from {
		if motion.Apply(from[k]).Dist(to[k]) < reach {
			near++
		}
	}
	return motion, 2*near > len(from)
}
