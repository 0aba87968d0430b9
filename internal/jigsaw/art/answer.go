package art

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/raster"
)

// A Place is where a piece may go. Positions are in the box picture's pixels.
type Place struct {
	At     geom.Point
	Angle  float64         // degrees clockwise that turn the piece as pictured into it
	ToBox  geom.Homography // from the piece's scan
	Size   float64         // of a typical piece there
	Chance float64         // against the other places, and against none
}

// An Answer is where one piece goes.
type Answer struct {
	Places []Place // best first
	Sure   bool
	Region geom.Polygon // for a piece with too little detail, the largest part of the picture that is like it, if there is one
}

func (b *Box) answers(q *query) []Answer {
	answers, tone, believed := make([]Answer, len(q.prints)), q.tone(), q.believable()
	for i, pr := range q.prints {
		fits, a := q.fits[i], &answers[i]
		a.Places, a.Sure = b.places(pr, fits), believed && q.sure(i) && !q.outdone(i)
		if pr.plain() && pr.colour.shown > 0 {
			a.Region = b.region(pr, tone)
		}
	}
	return answers
}

// neededLead is more for a border piece: a lid often crops its place away, and the print along a border tends to repeat.
// It is more still between the grid's cells, which is where a pattern like the piece's own is mostly found.
func neededLead(pr *piecePrint, best fit) float64 {
	switch {
	case best.byGrid < 0:
		return 3 * sureOdds
	case len(pr.borders) > 0:
		return 2 * sureOdds
	}
	return sureOdds
}

// believable reports that enough pieces were found for that to be no accident, as it would be among another puzzle's.
func (q *query) believable() bool {
	const oneIn = 8
	found, sought := 0, 0
	for i, fits := range q.fits {
		if sure(fits) {
			found++
		}
		if len(fits) > 0 && !q.prints[i].plain() {
			sought++
		}
	}
	return oneIn*found >= sought
}

// outdone reports that another piece has a better claim to one's place.
func (q *query) outdone(i int) bool {
	own := q.fits[i][0]
	return slices.ContainsFunc(q.fits, func(fits []fit) bool {
		return len(fits) > 0 && fits[0].odds > own.odds && fits[0].near(own.spot) && sure(fits)
	})
}

func (b *Box) places(pr *piecePrint, fits []fit) (places []Place) {
	if len(fits) == 0 {
		return nil
	}
	top := max(fits[0].odds, 0)
	total := math.Exp(-top)
	for _, f := range fits {
		total += math.Exp(f.odds - top)
	}
	for _, f := range fits {
		toFile := f.toBox.Then(b.toFile)
		toBox := pr.fromScan.Then(toFile)
		turn := toBox.DistortionAt(pr.fromScan.Inverse().Apply(geom.Point{})).Turn
		places = append(places, Place{toFile.Apply(geom.Point{}), layout.Clockwise(turn), toBox, toFile.ScaleAt(geom.Point{}), math.Exp(f.odds-top) / total})
	}
	return places
}

// region returns the outline of the part of the picture that is most like a plain print, in colour and in plainness.
func (b *Box) region(pr *piecePrint, t tone) geom.Polygon {
	const (
		busy     = 0.15 // detail beyond the print's that counts as one sigma
		slack    = 2    // squared sigmas beyond the best
		farthest = 16   // squared sigmas, beyond which nothing is like it
	)
	views := b.views
	if b.lid == nil {
		views = b.blind
	}
	c, misfit := views[len(views)/2].fine(), t.misfit(pr)
	costs := raster.Map(c.blocks, func(c block) float32 {
		excess := max(c.detail-float32(pr.detail), 0) / busy
		if c.colour.shown == 0 {
			return never
		}
		return misfit(c.colour) + excess*excess
	})
	limit := min(slices.Min(costs.Pix)+slack, farthest)
	like := raster.Map(costs, func(cost float32) (on uint8) {
		if cost < limit {
			on = raster.On
		}
		return on
	})
	var best raster.Blob
	most := 0.0
	for _, blob := range raster.Blobs(raster.Dilate(like, 2), 1) {
		weight := 0.0
		for _, run := range blob.Runs {
			for _, cost := range costs.Row(int(run.Y))[run.X0:run.X1] {
				weight += math.Exp(-float64(cost) / 2)
			}
		}
		if weight > most {
			best, most = blob, weight
		}
	}
	if most == 0 {
		return nil
	}
	toFile := geom.Resizing(blockSide).Then(c.toBox).Then(b.toFile)
	return geom.Polygon(geom.Simplify(best.Outline().Smooth(2), 0.3)).Map(toFile.Apply)
}
