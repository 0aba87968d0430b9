package art

import (
	"context"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
)

// A query is the pieces of one call to Locate, and what has been found of them.
type query struct {
	prints  []*piecePrint
	fits    [][]fit
	tables  []table
	earlier []witness // from the calls before
	alone   bool
	scouted bool // enough of them have been sought at every scale
}

// A table is the first estimate of how one photo shows its pieces.
type table struct {
	fromScan geom.Homography
	diagonal float64 // units
	prints   []int
}

func newQuery(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) (*query, error) {
	const few = 4
	q := &query{prints: make([]*piecePrint, len(pieces)), fits: make([][]fit, len(pieces)), alone: len(pieces) < few}
	for i, toTable := range lens.Levels(frames, pieces) {
		q.tables = append(q.tables, table{fromScan: toTable, diagonal: frames[i].Size.Len() * toTable.ScaleAt(frames[i].Size.Mul(0.5))})
	}
	for i, p := range pieces {
		q.tables[p.Scan].prints = append(q.tables[p.Scan].prints, i)
	}
	err := parallel.For(ctx, len(pieces), func(i int) {
		p := pieces[i]
		q.prints[i] = newPrint(p, frames[p.Scan], q.tables[p.Scan].fromScan)
	})
	return q, err
}

// afresh returns a query for the same pieces, of which nothing has been found.
func (q *query) afresh() *query {
	again := &query{fits: make([][]fit, len(q.fits)), tables: q.tables, alone: q.alone}
	for _, pr := range q.prints {
		own := *pr
		own.setLevel(unmoved)
		again.prints = append(again.prints, &own)
	}
	return again
}

// boldestFirst returns the indices of the prints, those that are easiest to find first.
func (q *query) boldestFirst() []int {
	return bestFirst(len(q.prints), func(i int) float64 { return q.prints[i].boldness })
}

// sure reports that a piece's first place leads by as much as it must.
func (q *query) sure(i int) bool {
	return len(q.fits[i]) > 0 && lead(q.fits[i]) > neededLead(q.prints[i], q.fits[i][0])
}

// witnesses returns the earlier ones, and the pieces that are sure of other places.
func (q *query) witnesses() []witness {
	const most = 300
	all := slices.Clip(q.earlier)
	for i, fits := range q.fits {
		if !beyondChance(fits) || len(all) >= most || slices.ContainsFunc(all, func(w witness) bool { return w.near(fits[0].spot) }) {
			continue
		}
		all = append(all, q.witness(i))
	}
	return all
}

// hearsay returns the pieces that are not sure, but whose first places are mostly right.
// What a grid has added to their odds does not count, or a false one would bear itself out.
func (q *query) hearsay() (all []witness) {
	const likely = -1.5 // log odds
	for i, fits := range q.fits {
		if len(fits) > 0 && lead(fits)-max(fits[0].byGrid, 0) > likely && !beyondChance(fits) {
			all = append(all, q.witness(i))
		}
	}
	return all
}

func (q *query) witness(i int) witness {
	pr, f := q.prints[i], q.fits[i][0]
	w := witness{spot: f.spot, sighting: sighting{pr.level.Inverse().Then(f.freely), q.alone || !beyondChance(q.fits[i])}}
	if pr.corners != nil {
		w.corners = pr.corners.Map(f.freely.Apply)
	}
	return w
}

// relevel corrects each photo's scale and slant by its sure pieces, whose true shapes the flat picture shows.
func (q *query) relevel(toFlat geom.Homography) {
	const enough = 4
	for _, t := range q.tables {
		toTable := func(i int) geom.Homography { return q.prints[i].fromScan.Inverse().Then(t.fromScan) }
		var sightings []sighting
		for _, i := range t.prints {
			if beyondChance(q.fits[i]) {
				toTrue := q.fits[i][0].toBox.Then(toFlat).AffineAt(geom.Point{})
				sightings = append(sightings, sighting{toPicture: geom.Scaling(1, toTrue.Apply(geom.Point{})).Then(toTrue.Inverse()).Then(toTable(i))})
			}
		}
		if len(sightings) < enough {
			continue
		}
		level := unslant(sightings, t.diagonal, tableSigmas)
		for _, i := range t.prints {
			q.prints[i].setLevel(toTable(i).Then(level))
		}
	}
}

func (q *query) tone() tone {
	var swatches []swatch
	for i, fits := range q.fits {
		if beyondChance(fits) {
			swatches = append(swatches, swatch{q.prints[i], fits[0].colour})
		}
	}
	return fitTone(swatches)
}
