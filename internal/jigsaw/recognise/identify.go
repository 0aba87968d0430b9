package recognise

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
)

// Scan is what recognition needs to know of a picture.
type Scan struct {
	Frame   lens.Frame
	Content string // the same for copies of one picture; empty if unknown
	Gone    bool   // it is only remembered, so its pieces are expected to be in the others
}

// Identity says which piece a sighting is of.
type Identity struct {
	First   int             // the piece's first sighting
	Flipped bool            // that shows the other face
	ToFirst geom.Homography // from this scan's pixels to that one's
	// Doubtful says that the sighting is as like the other face of another piece, so that its two faces may be of twins.
	Doubtful bool
}

// sightings are the pieces of all scans, and what is known so far of which are the same.
type sightings struct {
	*Catalogue // of the single pieces, which come first
	pieces     []*piece.Piece
	pages      []page
	identities []Identity
	members    [][]int // of each first sighting
}

type page struct {
	Scan
	sightings []int
	count     int // of its single pieces
}

func (s *sightings) scanOf(i int) int { return s.pieces[i].Scan }

// Identify tells which sightings are of one piece. Clumps must come last.
//
// A die that is used twice also gives equal shapes. So a likeness needs a further sign: that the pieces round it lie
// as before, that its whole page is seen again, or that its print is unmistakable.
func Identify(ctx context.Context, scans []Scan, pieces []*piece.Piece) ([]Identity, error) {
	s := &sightings{pieces: pieces, pages: make([]page, len(scans))}
	frames, singles := make([]lens.Frame, len(scans)), 0
	for i, scan := range scans {
		s.pages[i].Scan, frames[i] = scan, scan.Frame
	}
	for i, p := range pieces {
		s.identities, s.members = append(s.identities, Identity{First: i, ToFirst: geom.Scaling(1, geom.Point{})}), append(s.members, []int{i})
		s.pages[p.Scan].sightings = append(s.pages[p.Scan].sightings, i)
		if !p.Clump {
			s.pages[p.Scan].count++
			singles++
		}
	}
	if len(scans) < 2 {
		return s.identities, nil
	}
	var err error
	s.Catalogue, err = NewCatalogue(ctx, frames, pieces[:singles])
	if err != nil {
		return nil, err
	}
	all, err := s.likenesses(ctx)
	if err != nil {
		return nil, err
	}
	for _, l := range s.unmoved(all) {
		s.join(l)
	}
	evidence := s.weighPages(all)
	s.joinAll(all, evidence.samePages)
	if err := s.joinStragglers(ctx, all, evidence); err != nil {
		return nil, err
	}
	s.joinAll(all, evidence.bearsOut)
	s.joinExpected(all, evidence.allDiffer)
	s.doubtTwins(all)
	return s.identities, nil
}

// joinAll takes the likenesses that pass a test, closest first, and those of one face before those of two.
func (s *sightings) joinAll(all []likeness, test func(likeness) bool) {
	const slack = 3 // log odds by which two of a piece's sightings may be less alike than its closest two
	for _, flipped := range [2]bool{false, true} {
		best := make([]float64, len(s.pieces))
		for _, l := range all {
			if l.flipped != flipped {
				continue
			}
			best[l.a], best[l.b] = max(best[l.a], l.odds), max(best[l.b], l.odds)
			if test(l) && (flipped || s.lone(l) || l.odds > max(best[l.a], best[l.b])-slack) {
				s.join(l)
			}
		}
	}
}

// lone reports that one of two sightings is not yet known to be of any other's piece.
func (s *sightings) lone(l likeness) bool {
	return len(s.membersOf(l.a)) == 1 || len(s.membersOf(l.b)) == 1
}

func face(flipped bool) int {
	if flipped {
		return 1
	}
	return 0
}

func (s *sightings) membersOf(i int) []int { return s.members[s.identities[i].First] }

// join makes one piece of two, unless a scan would show it twice, or it would gain a face that it has already.
func (s *sightings) join(l likeness) {
	as, bs := s.membersOf(l.a), s.membersOf(l.b)
	twoFaced := func(members []int) bool {
		return slices.ContainsFunc(members, func(i int) bool { return s.identities[i].Flipped })
	}
	if l.flipped && (twoFaced(as) || twoFaced(bs)) {
		return
	}
	for _, i := range as {
		if slices.ContainsFunc(bs, func(j int) bool { return s.scanOf(i) == s.scanOf(j) }) {
			return
		}
	}
	a, b := s.identities[l.a], s.identities[l.b]
	toFirst := a.ToFirst.Inverse().Then(l.toB).Then(b.ToFirst)
	if a.First < b.First {
		a, b, as, toFirst = b, a, bs, toFirst.Inverse()
	}
	for _, i := range as {
		old := s.identities[i]
		s.identities[i] = Identity{First: b.First, Flipped: old.Flipped != (a.Flipped != b.Flipped != l.flipped), ToFirst: old.ToFirst.Then(toFirst)}
	}
	s.members[a.First], s.members[b.First] = nil, slices.Concat(s.members[b.First], as)
}

// joinStragglers pairs what is left of two pages that hold the same pieces. With so few to choose from, a poor likeness will do.
func (s *sightings) joinStragglers(ctx context.Context, all []likeness, evidence *pageEvidence) error {
	const (
		tried      = 12           // overlays
		poor, even = 0.025, 0.015 // misfit that is forgiven a poor outline; and any, if as many are left of both pages
	)
	// Two that are each read well enough to look like something else would look like each other, if they were one.
	wellRead := make([]bool, len(s.pieces))
	for _, l := range all {
		wellRead[l.a], wellRead[l.b] = true, true
	}
	for _, pair := range evidence.pairs() {
		left := func(own, other int) []int {
			return slices.DeleteFunc(slices.Clone(s.pages[own].sightings), func(i int) bool {
				return s.pieces[i].Clump || slices.ContainsFunc(s.membersOf(i), func(j int) bool { return s.scanOf(j) == other })
			})
		}
		as, bs := left(pair.a, pair.b), left(pair.b, pair.a)
		found := make([][]likeness, len(as))
		err := parallel.For(ctx, len(as), func(n int) {
			for _, o := range s.overlays(s.forms[as[n]], bs, tried, math.Inf(1)) {
				chance := alikeMisfit
				switch {
				case len(as) == len(bs) && pair.flipped: // nobody swaps a piece while turning a page over
					chance = 1
				case o.own.poor || o.other.poor:
					chance = poor
				case len(as) == len(bs) && (!wellRead[as[n]] || !wellRead[o.entry]):
					chance = even
				}
				if l := s.likenessOf(as[n], o, chance); l.odds > 0 && l.flipped == pair.flipped {
					found[n] = append(found[n], l)
				}
			}
		})
		if err != nil {
			return err
		}
		for _, l := range closestFirst(slices.Concat(found...)) {
			s.join(l)
		}
	}
	return nil
}

// joinExpected takes likenesses with no further sign but a reason to picture the piece again, if lookalikes are otherwise rare.
// If the counts add up without any, which may be chance, only a poor outline is reason enough.
func (s *sightings) joinExpected(all []likeness, allDiffer bool) {
	const few = 0.05 // likenesses for each sighting: a repeated die gives far more
	var expected []likeness
	unexplained := 0.0
	for _, l := range all {
		a, b := s.forms[l.a], s.forms[l.b]
		switch {
		case s.identities[l.a].First == s.identities[l.b].First:
		case !l.flipped && a.poor != b.poor,
			!allDiffer && (s.pages[a.Scan].Gone != s.pages[b.Scan].Gone || l.flipped && frontAndBack(a, b) && l.odds > unmistakable):
			expected = append(expected, l)
		case l.odds > unmistakable/2:
			unexplained++
		}
	}
	if unexplained > few*float64(len(s.forms)) {
		return
	}
	for _, l := range expected {
		if s.lone(l) {
			s.join(l)
		}
	}
}

// doubtTwins marks the pieces whose faces were paired between two scans in which another pairing is nearly as good.
func (s *sightings) doubtTwins(all []likeness) {
	const slack = 8 // log odds by which a piece's own other face may be less like it than its twin's
	type sought struct{ sighting, scan int }
	chosen := map[sought]float64{}
	for _, l := range all {
		if l.flipped && s.identities[l.a].First == s.identities[l.b].First {
			chosen[sought{l.a, s.scanOf(l.b)}], chosen[sought{l.b, s.scanOf(l.a)}] = l.odds, l.odds
		}
	}
	for _, l := range all {
		for _, ends := range [2][2]int{{l.a, l.b}, {l.b, l.a}} {
			odds, paired := chosen[sought{ends[0], s.scanOf(ends[1])}]
			if paired && l.flipped && l.odds > odds-slack && s.identities[l.a].First != s.identities[l.b].First {
				for _, i := range s.membersOf(ends[0]) {
					s.identities[i].Doubtful = true
				}
			}
		}
	}
}

// frontAndBack reports two faces of which one is plain, and the other unlike it.
func frontAndBack(a, b *form) bool {
	const unlike = 30 // levels
	return a.tone.Plain() && b.tone.From(a.tone.Mean) > unlike || b.tone.Plain() && a.tone.From(b.tone.Mean) > unlike
}
