package recognise

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// unmoved returns the sightings that are one piece by where they lie, in scans that show one table or page as it was.
// That also tells twins apart, and knows a piece of which only a part shows.
func (s *sightings) unmoved(all []likeness) (same []likeness) {
	between, views := map[pagePair][]likeness{}, map[pagePair]geom.Homography{}
	for _, l := range all {
		if pair := (pagePair{a: s.scanOf(l.a), b: s.scanOf(l.b)}); !l.flipped && pair.a != pair.b {
			between[pair] = append(between[pair], l)
		}
	}
	for pair, found := range between {
		if toB, ok := s.register(pair, found); ok {
			views[pair] = toB
		}
	}
	firstCopy := map[string]int{}
	for a, p := range s.pages {
		if b, ok := firstCopy[p.Content]; ok && p.Content != "" {
			views[pagePair{a: a, b: b}] = geom.Scaling(1, geom.Point{})
		} else {
			firstCopy[p.Content] = a
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(views), func(p, q pagePair) int { return cmp.Or(p.a-q.a, p.b-q.b) }) {
		same = append(same, s.byPlace(pair, views[pair], between[pair])...)
	}
	return same
}

// register returns the map from one scan to another on which the most likenesses agree, if more do than chance allows.
// Each of the closest seeds a map, which grows outward as it takes in those that it foretells.
func (s *sightings) register(pair pagePair, found []likeness) (best geom.Homography, ok bool) {
	const (
		seeds, rounds = 12, 4
		witnesses     = 3          // and one more for each lookalike that a piece has on average
		near, drift   = 0.06, 0.03 // sizes by which an outline may miss; and more for each size from the seed, at first
		marks         = 4          // points of each outline
	)
	most := witnesses + len(found)/min(s.pages[pair.a].count, s.pages[pair.b].count) - 1
	for _, seed := range found[:min(len(found), seeds)] {
		if len(found) <= most {
			break
		}
		centre := s.pieces[seed.a].Centre
		toB, agreeing := seed.toB.AffineAt(centre), 0
		for round := range rounds {
			var from, to []geom.Point
			for _, l := range found {
				p, miss := s.pieces[l.a], 0.0
				points := make(geom.Polygon, marks)
				for k := range points {
					points[k] = p.Outline[k*len(p.Outline)/marks]
					miss = math.Max(miss, toB.Apply(points[k]).Dist(l.toB.Apply(points[k]))/s.pieces[l.b].Size)
				}
				if miss < near+drift*p.Centre.Dist(centre)/p.Size*float64(rounds-1-round)/(rounds-1) {
					from, to = append(from, points...), append(to, points.Map(l.toB.Apply)...)
				}
			}
			agreeing = len(from) / marks
			fitted, fits := geom.FitHomography(from, to)
			if agreeing < 2 || !fits {
				break
			}
			toB = fitted
		}
		if agreeing > most {
			best, most, ok = toB, agreeing, true
		}
	}
	return best, ok
}

// byPlace pairs the sightings of two scans of which one covers the other. Where they also look alike, that gives the closer map.
func (s *sightings) byPlace(pair pagePair, toB geom.Homography, found []likeness) (same []likeness) {
	toA := toB.Inverse()
	for _, a := range s.pages[pair.a].sightings {
		at := toB.Apply(s.pieces[a].Centre)
		for _, b := range s.pages[pair.b].sightings {
			p, q := s.pieces[a], s.pieces[b]
			if p.Clump != q.Clump || !p.Clump && at.Dist(q.Centre) > 2*q.Size || !s.covers(b, a, toB) && !s.covers(a, b, toA) {
				continue
			}
			l := likeness{a: a, b: b, toB: toB}
			if n := slices.IndexFunc(found, func(l likeness) bool { return l.a == a && l.b == b }); n >= 0 && agree(found[n].toB, toB, p.Outline[0], q.Size) {
				l = found[n]
			}
			same = append(same, l)
		}
	}
	return same
}

// agree reports that two maps take a point to about one place, so that they do not differ by a piece's symmetry.
func agree(g, h geom.Homography, at geom.Point, size float64) bool {
	const near = 0.3 // sizes
	return g.Apply(at).Dist(h.Apply(at)) < near*size
}

// covers reports that nearly all of one sighting lies within another, once it is mapped to that one's scan.
func (s *sightings) covers(outer, inner int, toOuter geom.Homography) bool {
	const (
		points = 32
		inset  = 0.1  // units, for the map's error
		most   = 0.85 // share
	)
	p, region, within := s.pieces[inner], s.pieces[outer].Region(), 0
	for k := range points {
		i := k * len(p.Outline) / points
		if region.Contains(toOuter.Apply(p.Outline[i].Sub(p.Outline.Outward(i, 4).Mul(inset * p.Unit)))) {
			within++
		}
	}
	return float64(within) >= most*points
}
