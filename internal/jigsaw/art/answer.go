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
	Places []Place // best first; none if it was not sought, even if it has a region
	Sure   bool
	Region geom.Polygon // for a piece with too little detail, the largest part of the picture that is like it, if there is one
}

// answers gives nothing at all for pieces that seem to be another puzzle's.
func (b *Box) answers(q *query) []Answer {
	answers, tone, believed := make([]Answer, len(q.prints)), q.tone(), q.believable()
	for i, pr := range q.prints {
		a := &answers[i]
		a.Places, a.Sure = b.places(pr, q.discounted(i, believed)), believed && q.sure(i) && q.rival(i) == 0
		if pr.plain() && pr.colour.shown > 0 {
			a.Region = b.region(pr, tone)
		}
	}
	if q.foreign(answers) {
		clear(answers)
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
	found := 0
	for _, fits := range q.fits {
		if beyondChance(fits) {
			found++
		}
	}
	return oneIn*found >= q.soughtWithDetail()
}

func (q *query) soughtWithDetail() (count int) {
	for i, fits := range q.fits {
		if len(fits) > 0 && !q.prints[i].plain() {
			count++
		}
	}
	return count
}

// convincing reports that some piece's answer is sure.
func (q *query) convincing() bool {
	for i := range q.fits {
		if q.sure(i) && q.rival(i) == 0 {
			return q.believable()
		}
	}
	return false
}

// foreign reports that none of the pieces is sure, and that most of those which could tell are like no part of the
// picture. The odd likeness among them is then chance's work. A plain piece can tell only if its colour is nowhere.
func (q *query) foreign(answers []Answer) bool {
	const (
		enough     = 5    // pieces: fewer of the right puzzle may all be missed
		leastShare = 0.25 // of them that should be somewhere on it
	)
	telling, somewhere := 0.0, 0.0
	for _, a := range answers {
		if a.Region != nil || len(a.Places) == 0 {
			continue
		}
		telling++
		for _, place := range a.Places {
			somewhere += place.Chance
		}
	}
	return !q.convincing() && telling >= enough && somewhere < leastShare*telling
}

// rival returns the log odds of the piece that has a better claim to one's first place, or 0 if none has.
func (q *query) rival(i int) (odds float64) {
	own := q.fits[i][0]
	for _, fits := range q.fits {
		if len(fits) > 0 && fits[0].odds > own.odds && fits[0].near(own.spot) && beyondChance(fits) {
			odds = max(odds, fits[0].odds)
		}
	}
	return odds
}

// discounted returns a piece's fits, with the first at no more than even odds if the other pieces speak against it.
func (q *query) discounted(i int, believed bool) []fit {
	if len(q.fits[i]) == 0 {
		return nil
	}
	fits := slices.Clone(q.fits[i])
	fits[0].odds -= q.rival(i)
	if !believed && beyondChance(fits) {
		fits[0].odds -= lead(fits)
	}
	return byOdds(fits)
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
