package cut

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"strconv"

	"puzzler/internal/cut/knob"
	"puzzler/internal/cut/layout"
	"puzzler/internal/cut/rules"
	"puzzler/internal/cut/shape"
)

// Generate makes a puzzle that keeps every limit in o, or returns a
// [*LimitError] that says which one stands in the way. Where the limits are
// tight it makes the puzzle less irregular than asked rather than break one.
func Generate(ctx context.Context, o Options) (*Puzzle, error) {
	o = o.withDefaults()
	if err := o.checkSettings(); err != nil {
		return nil, err
	}
	region, err := o.region()
	if err != nil {
		return nil, err
	}
	count := o.count(region)
	if err := o.checkRoom(region, count); err != nil {
		return nil, err
	}
	result, fault, err := search(ctx, o.plan(region, count), count, rand.New(rand.NewPCG(o.Seed, 0)))
	if err != nil {
		return nil, err
	}
	if fault != "" {
		return nil, o.explain(fault, region, count)
	}
	return newPuzzle(result, region, o), nil
}

func (o Options) plan(region *shape.Region, count int) layout.Plan {
	average := region.Area / float64(count)
	plan := layout.Plan{
		Region:       region,
		Limits:       rules.Limits{MinArea: cmp.Or(o.MinArea, average/4), MinWidth: o.MinWidth, MaxAspect: o.MaxAspect, Pitch: math.Sqrt(average)},
		Style:        map[Style]layout.Style{Voronoi: layout.Voronoi, Grid: layout.Grid, Hex: layout.Hex}[o.Style],
		Irregularity: o.Irregularity,
		Subdivide:    o.Subdivide,
		Pieces:       count,
		Cols:         o.Columns,
		Rows:         o.Rows,
		MergeRandom:  o.Merge == MergeRandom,
	}
	plan.Cells = int(float64(count) * plan.Surplus())
	// A grid that the outline cuts through gives as many pieces as it happens to.
	if o.Columns > 0 && o.Pieces == 0 && o.Style != Voronoi && count != o.Columns*o.Rows {
		plan.Pieces = 0
	}
	return plan
}

// search tries layouts until one takes knobs and keeps every rule. It returns the last fault if none does.
func search(ctx context.Context, plan layout.Plan, count int, rng *rand.Rand) (layout.Layout, rules.Fault, error) {
	// Small puzzles are cheap to try and more at the mercy of chance.
	attempts := min(max(40_000/count, 12), 200)
	wanted, first, fault := plan.Irregularity, plan.Cells, rules.Crowded
	for attempt := range attempts {
		// The first quarter of the attempts are as wild as asked; the last quarter are regular.
		plan.Irregularity = wanted * min(max(1.5-2*float64(attempt)/float64(attempts), 0), 1)
		l, err := layout.Make(ctx, plan, rng)
		if err != nil {
			return l, "", err
		}
		if got := len(l.Pieces); got < minPieces || plan.Pieces > 0 && got != plan.Pieces {
			fault = cmp.Or(l.Fault, fault)
			if got > 0 && got < plan.Pieces {
				plan.Cells += (plan.Pieces-got)*3/2 + count/200
			}
			if got > plan.Pieces || plan.Cells > 2*first {
				plan.Cells = first
			}
			continue
		}
		style := knob.Style{Irregularity: plan.Irregularity, Classic: plan.Style == layout.Grid}
		if fault, err = knob.Add(ctx, l.Graph, plan.Limits, style, rng); err != nil || fault == "" {
			return l, "", err
		}
	}
	return layout.Layout{}, fault, nil
}

// explain names the setting most likely to have defeated the search.
func (o Options) explain(fault rules.Fault, region *shape.Region, count int) error {
	const reason = "found no layout of %d pieces in which none is %s"
	switch {
	case fault == rules.Long:
		return refuse("max-aspect", number(max(defaultMaxAspect, 2*o.MaxAspect)), reason, count, fault)
	case fault == rules.Small && o.MinArea > 0:
		return refuse("min-area", number(math.Floor(min(o.MinArea, region.Area/float64(count))/2)), reason, count, fault)
	case o.Subdivide > 0:
		return refuse("subdivide", "0", reason, count, fault)
	case o.Columns > 0 && o.Pieces > 0:
		return refuse("pieces", strconv.Itoa(max(count*3/4, minPieces)), reason, count, fault)
	case o.Style != Voronoi:
		return refuse("style", string(Voronoi), reason, count, fault)
	case region.Area/float64(count) > math.Pow(3*leastPitch*o.MinWidth, 2):
		return refuse("pieces", strconv.Itoa(min(2*count, maxPieces)), reason, count, fault)
	}
	return refuse("size", scaled(region.Box.Size(), 1.5), reason, count, fault)
}
