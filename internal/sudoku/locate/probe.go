package locate

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	stepsPerCell = 32
	farthest     = 10   // steps either side of its expected place that a line is looked for
	narrow, wide = 2, 4 // steps from the middle of a thin and a thick line to the paper beside it

	// A line must show in every part of a cell's side, which a digit's stroke does not.
	parts, samplesPerPart = 3, 4

	oneLevel      = raster.LineLevel * samplesPerPart // in a profile or response
	stepDiscount  = 4                                 // the edge of a shaded cell counts for this much less than a line
	brightPercent = 60                                // of a bright line against a dark one: the paper between two marks is bright too
	faintest      = 1.3                               // levels of contrast that count as a line
)

// response is the contrast of a line at each offset, from -farthest to farthest steps.
type response [2*farthest + 1]int32

// profile has room to round its samples up to whole blocks.
type profile [2*(farthest+wide) + raster.LineBlock]int32

// probe is a ridge filter. It looks for a line beside the cell side that runs from start by along.
// Offsets are toward across, which is one cell long, and go as far as reach steps.
func probe(p *raster.Gray, start, along, across geom.Point, reach int) (r response) {
	var dark, bright partContrasts
	step := across.Mul(1.0 / stepsPerCell)
	samples := (2*(reach+wide) + raster.LineBlock) / raster.LineBlock * raster.LineBlock
	for part := range parts {
		var levels profile
		for k := range samplesPerPart {
			// The ends are left out, where other lines cross.
			t := 0.1 + 0.8*(float64(part*samplesPerPart+k)+0.5)/(parts*samplesPerPart)
			at := start.Add(along.Mul(t)).Sub(step.Mul(float64(reach + wide)))
			raster.AddLine(levels[farthest-reach:][:samples], p, at, step)
		}
		for i := farthest - reach; i <= farthest+reach; i++ {
			middle := levels[i+wide]
			thinLow, thinHigh := ordered(levels[i+wide-narrow]-middle, levels[i+wide+narrow]-middle)
			thickLow, thickHigh := ordered(levels[i]-middle, levels[i+2*wide]-middle)
			dark[i+1][part] = max(0, thinLow+thinHigh/stepDiscount, thickLow)
			bright[i+1][part] = max(0, -thinHigh-thinLow/stepDiscount, -thickHigh)
		}
	}
	for i := farthest - reach; i <= farthest+reach; i++ {
		r[i] = max(dark.weakest(i), bright.weakest(i)*brightPercent/100)
	}
	return r
}

func ordered(a, b int32) (low, high int32) { return min(a, b), max(a, b) }

// partContrasts is a response for each part of a side, with a zero before its first offset and after its last.
type partContrasts [len(response{}) + 2][parts]int32

// weakest returns the contrast that all parts show at an offset, allowing for a slight tilt.
func (c *partContrasts) weakest(i int) int32 {
	const tiltedSixteenths = 13 // of its contrast that a part keeps one step aside
	before, at, after := &c[i], &c[i+1], &c[i+2]
	shown := func(part int) int32 { return max(at[part], max(before[part], after[part])*tiltedSixteenths>>4) }
	return min(shown(0), shown(1), shown(2))
}

// peak returns the offset, in cells, at which the responses agree on a line,
// favouring those within about sigma of zero. It reports false if there is none.
func peak(sigma float64, responses ...response) (offset float64, found bool) {
	var scores [len(response{})]float64
	best := farthest
	for i := range scores {
		for k := range responses {
			scores[i] += math.Sqrt(float64(responses[k][i])) // a bold mark must not outvote a faint line
		}
		away := float64(i-farthest) / stepsPerCell / sigma
		scores[i] /= 1 + away*away/2
	}
	for i, score := range scores {
		if score > scores[best] {
			best = i
		}
	}
	for k := range responses {
		found = found || float64(responses[k][best]) > faintest*oneLevel
	}
	if !found {
		return 0, false
	}
	const summit = 0.7 // share of the best score above which offsets are averaged
	var sum, weight float64
	for i := max(0, best-narrow); i <= min(best+narrow, len(scores)-1); i++ {
		w := max(0, scores[i]-summit*scores[best])
		sum, weight = sum+w*float64(i-farthest), weight+w
	}
	return sum / weight / stepsPerCell, true
}

// contrast returns how strongly a line joins two crossings.
func contrast(p *raster.Gray, a, b, across geom.Point) float64 {
	r := probe(p, a, b.Sub(a), across, 1)
	return float64(max(r[farthest-1], r[farthest], r[farthest+1])) / oneLevel
}
