package recognise

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
)

// Two pieces in one scan are surely different. So how often those look alike says what twins alone would bring about,
// and a page is seen again if nearly all its pieces have lookalikes, far more than that.

const (
	mostOfAPage   = 0.65        // share of its pieces
	beyondTwins   = 3           // times the likenesses that twins would give
	rare, tooRare = 0.05, 0.002 // chances that likenesses are of twins: with a reason to think otherwise, and without
	anyScan       = -1
)

// A pagePair is two scans, the later first, or one and any other. Flipped says that they show different faces.
type pagePair struct {
	a, b    int
	flipped bool
}

// pageEvidence is what whole pages say of the likenesses between their pieces.
type pageEvidence struct {
	*sightings
	twins       [2][]float64 // odds of the likenesses within scans, falling, for each way up
	twinPrint   float64      // the most that print adds to any of those
	withinPairs float64      // pairs of pieces that share a scan
	repeated    map[pagePair]bool
	allDiffer   bool   // the counts show that no piece is pictured twice
	otherFace   []bool // nearly all of a scan's pieces look like the other face of something
}

func (s *sightings) weighPages(all []likeness) *pageEvidence {
	e := &pageEvidence{sightings: s, repeated: map[pagePair]bool{}, otherFace: make([]bool, len(s.pages))}
	for _, p := range s.pages {
		e.withinPairs += float64(p.count*(p.count-1)) / 2
	}
	between := map[pagePair][]likeness{}
	for _, l := range all {
		a, b := s.scanOf(l.a), s.scanOf(l.b)
		if a == b {
			e.twins[face(l.flipped)], e.twinPrint = append(e.twins[face(l.flipped)], l.odds), max(e.twinPrint, l.printed)
			continue
		}
		for _, pair := range []pagePair{{a, b, l.flipped}, {a, anyScan, l.flipped}, {b, anyScan, l.flipped}} {
			between[pair] = append(between[pair], l)
		}
	}
	e.allDiffer = s.addUp(all)
	if e.allDiffer {
		return e
	}
	cutTwice := s.cutTwice(all)
	for pair, found := range between {
		e.weigh(pair, found, mostOfAPage, tooRare/float64(len(s.pages)))
		e.repeated[pair] = e.repeated[pair] && (pair.flipped || !cutTwice)
	}
	// Whoever has turned over one page has likely turned the rest, though poor outlines may hide it.
	paired := make([]bool, len(s.pages))
	for _, pair := range e.pairs() {
		paired[pair.a], paired[pair.b] = true, true
	}
	turned := slices.ContainsFunc(e.pairs(), func(pair pagePair) bool { return pair.flipped })
	for pair, found := range between {
		if turned && pair.flipped && pair.b != anyScan && !paired[pair.a] && !paired[pair.b] && s.pages[pair.a].count == s.pages[pair.b].count {
			e.weigh(pair, found, mostOfAPage/2, rare)
		}
	}
	return e
}

// weigh decides whether a page is seen again, which a share of its pieces must show, with less than some chance of being twins.
func (e *pageEvidence) weigh(pair pagePair, found []likeness, share, chance float64) {
	own, others := pair.a, len(e.forms)-e.pages[pair.a].count
	if pair.b != anyScan {
		if e.pages[pair.b].count < e.pages[own].count {
			own = pair.b
		}
		others = e.pages[pair.a+pair.b-own].count
	}
	count, level := e.coverage(own, found, share)
	rate := float64(count) / float64(e.pages[own].count*others)
	if pair.flipped && pair.b == anyScan {
		e.otherFace[own] = rate > beyondTwins*e.twinRate(level, true)
	}
	// A twin may show either face.
	twins := e.twinRate(level, false) + float64(face(pair.flipped))*e.twinRate(level, true)
	// Among all the other scans, a few poor outlines always find lookalikes.
	const few = 3
	telling := math.Pow(twins*float64(others), float64(count)) < chance && (pair.b != anyScan || count > few)
	e.repeated[pair] = rate > beyondTwins*twins && telling
}

// coverage returns the odds down to which one must go for a share of a scan's pieces to be among some likenesses,
// and how many likenesses that takes. It returns none if they never are.
func (s *sightings) coverage(scan int, found []likeness, share float64) (count int, level float64) {
	covered, needed := map[int]bool{}, share*float64(s.pages[scan].count)
	for _, i := range s.pages[scan].sightings[:s.pages[scan].count] {
		if s.forms[i].poor { // and so may well be missed
			needed -= share / 2
		}
	}
	for n, l := range found {
		for _, i := range [2]int{l.a, l.b} {
			if s.scanOf(i) == scan {
				covered[i] = true
			}
		}
		if float64(len(covered)) >= needed {
			return n + 1, l.odds
		}
	}
	return 0, 0
}

// twinRate returns the share of the pairs of different pieces that are alike with at least some odds.
func (e *pageEvidence) twinRate(odds float64, flipped bool) float64 {
	const unseen = 0.25 // of a pair, which more pieces to a scan might have shown
	twins := e.twins[face(flipped)]
	return (unseen + float64(sort.Search(len(twins), func(i int) bool { return twins[i] < odds }))) / max(e.withinPairs, unseen)
}

// cutTwice reports a whole puzzle whose die is repeated. If it was scanned row by row, no twins need share a page.
// But scanning it again would double its corners, and these are not doubled.
func (s *sightings) cutTwice(all []likeness) bool {
	const leastFlats = 3.8 // times the root of the count of pieces: a square has 4
	doubled := map[int]bool{}
	for _, l := range all {
		if !l.flipped && l.printed < unmistakable {
			doubled[l.a], doubled[l.b] = true, true
		}
	}
	corners, flats := s.border()
	count := float64(len(s.forms))
	return float64(len(doubled)) > mostOfAPage*count && len(corners) == 4 && float64(flats) > leastFlats*math.Sqrt(count)
}

// addUp reports that the sightings are exactly those of one rectangle, with four corners that are unlike one another.
func (s *sightings) addUp(all []likeness) bool {
	corners, flats := s.border()
	if len(corners) != 4 || slices.ContainsFunc(all, func(l likeness) bool { return slices.Contains(corners, l.a) && slices.Contains(corners, l.b) }) {
		return false
	}
	for rows := 2; 4*rows <= flats; rows++ {
		if 2*len(s.forms) == rows*(flats-2*rows) {
			return true
		}
	}
	return false
}

// border returns the sightings of corners, and the count of flat sides.
func (s *sightings) border() (corners []int, flats int) {
	for i, f := range s.forms {
		own := f.Flats()
		flats += own
		if own >= 2 {
			corners = append(corners, i)
		}
	}
	return corners, flats
}

// unmistakable is the log odds of a print that no two pieces share.
const unmistakable = 10

func (e *pageEvidence) samePages(l likeness) bool {
	return e.repeated[pagePair{e.scanOf(l.a), e.scanOf(l.b), l.flipped}]
}

// bearsOut reports that a likeness has a further sign of being one piece.
func (e *pageEvidence) bearsOut(l likeness) bool {
	const clearly = 2 // log odds
	a, b := e.scanOf(l.a), e.scanOf(l.b)
	return e.repeated[pagePair{a, anyScan, l.flipped}] || e.repeated[pagePair{b, anyScan, l.flipped}] ||
		l.flipped && e.otherFace[a] && e.otherFace[b] ||
		l.printed > max(unmistakable, e.twinPrint+clearly)
}

// pairs returns the scans that hold the same pieces, in order.
func (e *pageEvidence) pairs() []pagePair {
	pairs := slices.DeleteFunc(slices.Collect(maps.Keys(e.repeated)), func(p pagePair) bool { return p.b == anyScan || !e.repeated[p] })
	slices.SortFunc(pairs, func(p, q pagePair) int { return cmp.Or(p.a-q.a, p.b-q.b, face(p.flipped)-face(q.flipped)) })
	return pairs
}
