package solve

import (
	"context"
	"maps"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/art"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
)

// tellTwinsApart returns further places on the picture, for twins of the largest group and for their sure neighbours.
// The group says just where the two places of a pair are, so the faintest wisp of cloud is enough to choose.
func (s *Solution) tellTwinsApart(ctx context.Context, box *art.Box) (Places, error) {
	toFlat, ok := s.Picture.viewOf(s, 0)
	if !ok {
		return nil, nil
	}
	var twins []int // in pairs
	var pieces []*piece.Piece
	var options [][]geom.Homography // each one's own place, and its twin's
	toBox := box.ToFlat().Inverse()
	for p, place := range s.Placements {
		q := place.Twin
		if q < 0 || place.Group != 0 || s.Placements[q].Group != 0 || slices.Contains(twins, p) || slices.Contains(twins, q) {
			continue
		}
		for _, pair := range [2][2]int{{p, q}, {q, p}} {
			twins, pieces = append(twins, pair[0]), append(pieces, s.Pieces[pair[0]])
			options = append(options, []geom.Homography{s.Placements[pair[0]].ToGroup.Then(toFlat).Then(toBox), s.inPlaceOf(pair[0], pair[1]).Then(toFlat).Then(toBox)})
		}
	}
	misfits, err := box.Misfits(ctx, s.Frames(), pieces, options)
	if err != nil {
		return nil, err
	}
	places := Places{}
	for n, i := range twins {
		for way := range 2 {
			if clearlyFit([2]art.Misfit{misfits[n][way], misfits[n^1][way]}, [2]art.Misfit{misfits[n][1-way], misfits[n^1][1-way]}) {
				places[i] = options[n][way].Then(box.ToFlat())
			}
		}
	}
	for _, i := range slices.Collect(maps.Keys(places)) {
		for _, beside := range s.Neighbours(i) {
			if s.Placements[beside].Sure {
				places[beside] = s.Placements[beside].ToGroup.Then(toFlat)
			}
		}
	}
	return places, nil
}

// clearlyFit reports that two twins fit the picture one way round, and fit it much worse the other way.
func clearlyFit(way, other [2]art.Misfit) bool {
	const clearly = 2 // times the product of the two variances that the other way round must have
	return way[0].Small && way[1].Small && other[0].Shown && other[1].Shown &&
		other[0].Variance*other[1].Variance > clearly*way[0].Variance*way[1].Variance
}

// inPlaceOf returns the map that lays a piece where its twin is, at the quarter turn that suits its sides.
func (s *Solution) inPlaceOf(index, twin int) (best geom.Homography) {
	marks := func(i, turn int) (points []geom.Point) {
		for k := range 4 {
			points = append(points, s.Pieces[i].Corners[(k+turn)%4].At, s.Pieces[i].Middle((k+turn)%4))
		}
		return geom.Polygon(points).Map(s.Placements[i].ToGroup.Apply)
	}
	least, to := math.Inf(1), marks(twin, 0)
	for turn := range 4 {
		from, misfit := marks(index, turn), 0.0
		motion := geom.FitRigid(from, to)
		for k := range from {
			misfit += motion.Apply(from[k]).Dist2(to[k])
		}
		if misfit < least {
			best, least = s.Placements[index].ToGroup.Then(motion.Homography()), misfit
		}
	}
	return best
}

// viewOf returns the map from a group to the flat picture, if enough of its pieces were found there and agree on it.
func (p *Picture) viewOf(s *Solution, group int) (geom.Homography, bool) {
	const enough = 12
	found := p.Places.among(s.Select(func(p layout.Placement) bool { return p.Group == group }))
	var toFlat geom.Homography
	for _, reach := range []float64{3, together, together} { // units, beyond which a piece is left out of the next fit
		var from, to []geom.Point
		for _, i := range found {
			from, to = append(from, s.Placements[i].At), append(to, p.Places[i].Apply(s.Pieces[i].Centre))
		}
		var ok bool
		toFlat, ok = geom.FitHomography(from, to)
		if !ok || len(found) < enough {
			return toFlat, false
		}
		found = slices.DeleteFunc(found, func(i int) bool {
			return toFlat.Apply(s.Placements[i].At).Dist(p.Places[i].Apply(s.Pieces[i].Centre)) > reach
		})
	}
	return toFlat, true
}
