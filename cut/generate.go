package cut

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"strconv"

	"puzzler/internal/cut/knob"
	"puzzler/internal/cut/layout"
	"puzzler/internal/cut/organic"
	"puzzler/internal/cut/rules"
	"puzzler/internal/stats"
)

// Generate makes a puzzle that keeps every limit in o, or returns a
// [*LimitError] that says which one stands in the way. Where the limits are
// tight it makes the puzzle less irregular than asked rather than break one.
func Generate(ctx context.Context, o Options) (*Puzzle, error) {
	o = o.withDefaults()
	if err := o.checkSettings(); err != nil {
		return nil, err
	}
	var failure func() error
	for candidate, err := range o.plans() {
		if failure != nil && err != nil {
			break
		}
		if cramped, ok := errors.AsType[*crampedError](err); ok {
			larger, err := o.enlarged(cramped)
			if err != nil {
				return nil, err
			}
			return Generate(ctx, larger)
		}
		if err != nil {
			return nil, err
		}
		result, fault, err := o.search(ctx, &candidate.Plan, math.MaxInt)
		if err != nil {
			return nil, err
		}
		if fault == "" {
			o.Outline, o.Irregularity = candidate.outline, candidate.Irregularity
			return newPuzzle(result, candidate.Region, o), nil
		}
		if failure == nil {
			failure = func() error { return o.explain(ctx, candidate.Plan, fault) }
		}
	}
	return nil, failure()
}

// candidate is a plan, with the outline that it was made for.
type candidate struct {
	layout.Plan
	outline Outline
}

// plans yields what to try, best first: the figures elsewhere, and then the outline smoothed further. It yields at least once.
func (o Options) plans() iter.Seq2[candidate, error] {
	arrangements := 1
	if len(o.Figures)+len(o.Text) > 0 {
		arrangements = 3
	}
	return func(yield func(candidate, error) bool) {
		for smoothed, err := range o.smoothings() {
			for arrangement := range arrangements {
				c := candidate{outline: smoothed.Outline}
				if err == nil {
					c.Plan, err = smoothed.plan(arrangement)
				}
				if !yield(c, err) {
					return
				}
			}
			arrangements = 1
		}
	}
}

// plan checks what can be checked without laying anything out.
func (o Options) plan(arrangement int) (layout.Plan, error) {
	region, err := o.region()
	if err != nil {
		return layout.Plan{}, err
	}
	count := o.count(region)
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
		EvenBorders:  o.Style == Organic || o.KnobSize > 0,
		Nudge:        o.Style == Organic || o.KnobSize > 0 || o.Outline.traced,
	}
	plan.Limits.Blunt = plan.Nudge // which can mend a grazing cut, where merging would change the released cuts
	plan.Cells = int(float64(count) * plan.Surplus())
	// A grid that the outline cuts through gives as many pieces as it happens to.
	if o.Columns > 0 && o.Pieces == 0 && o.Style != Voronoi && o.Style != Organic && count != o.Columns*o.Rows {
		plan.Pieces = 0
	}
	if err := o.checkRoom(region, count); err != nil {
		return plan, err
	}
	err = o.inlay(&plan, count, arrangement)
	return plan, err
}

// search tries layouts, at most limit of them, until one takes knobs and keeps
// every rule. It adjusts the plan as it goes, and returns the last fault if none does.
func (o Options) search(ctx context.Context, plan *layout.Plan, limit int) (layout.Layout, rules.Fault, error) {
	rng := rand.New(rand.NewPCG(o.Seed, 0))
	wanted, first, most, fault := plan.Irregularity, plan.Cells, 0, rules.Crowded
	attempts := attemptsAt(plan)
	for attempt := range min(attempts, limit) {
		// The first quarter of the attempts are as wild as asked; the last quarter are regular.
		plan.Irregularity = wanted * min(max(1.5-2*float64(attempt)/float64(attempts), 0), 1)
		l, err := layout.Make(ctx, *plan, rng)
		if err != nil {
			return l, "", err
		}
		if got := len(l.Pieces); got < minPieces || plan.Pieces > 0 && got != plan.Pieces {
			fault = cmp.Or(l.Fault, fault)
			// More cells make up a shortfall, unless they are so small that still more must be merged.
			if short := plan.Pieces - got; short > 0 && got >= most && plan.Cells < 2*first {
				plan.Cells, most = plan.Cells+min(short*3/2+plan.Pieces/200+len(plan.Islands)/3, 1+first/8), got
			} else {
				plan.Cells, most = first, 0
			}
			continue
		}
		if o.Style == Organic {
			fault, err = organic.Grow(ctx, l.Graph, plan.Limits, cmp.Or(o.KnobSize, 1), rng)
		} else {
			fault, err = knob.Add(ctx, l.Graph, plan.Limits, knob.Style{Irregularity: plan.Irregularity, Classic: o.Style == Grid, Size: o.KnobSize}, rng)
		}
		if err != nil || fault == "" {
			return l, "", err
		}
	}
	return layout.Layout{}, fault, nil
}

// attemptsAt returns how many layouts a search may try: a budget of cells, within bounds.
// Small puzzles are cheap to try and more at the mercy of chance.
func attemptsAt(plan *layout.Plan) int {
	if plan.Nudge { // each is dearer, and likelier to work
		return stats.Clamp(1500/plan.Cells, 16, 40)
	}
	return stats.Clamp(3000/plan.Cells, 10, 160)
}

// explain returns the error for a failed search, with the first easier setting that is found to work.
func (o Options) explain(ctx context.Context, failed layout.Plan, fault rules.Fault) error {
	count, size := o.count(failed.Region), failed.Region.Box.Size()
	aspect, area := max(defaultMaxAspect, 2*o.MaxAspect), math.Floor(o.MinArea/2)
	fewer, more := max(count*2/3, minPieces), min(2*count, maxPieces)
	larger := Size{math.Ceil(1.5 * size.X), math.Ceil(1.5 * size.Y)}
	reason := fmt.Sprintf("found no layout of %d pieces in which none is %s", count, fault)
	for _, remedy := range []struct {
		applies      bool
		setting, try string
		change       func(*Options)
	}{
		{o.MaxAspect < defaultMaxAspect || fault == rules.Long, "max-aspect", number(aspect), func(o *Options) { o.MaxAspect = aspect }},
		{o.MinArea > 0, "min-area", number(area), func(o *Options) { o.MinArea = area }},
		{o.KnobSize > 1, "knob-size", "1", func(o *Options) { o.KnobSize = 1 }},
		{o.Subdivide > 0, "subdivide", "0", func(o *Options) { o.Subdivide = 0 }},
		{o.Style != Voronoi, "style", string(Voronoi), func(o *Options) { o.Style = Voronoi }},
		{true, "pieces", strconv.Itoa(fewer), func(o *Options) { o.Pieces = fewer }},
		{true, "size", larger.String(), func(o *Options) { o.Size = larger }},
		{true, "pieces", strconv.Itoa(more), func(o *Options) { o.Pieces = more }},
	} {
		easier := o
		remedy.change(&easier)
		if remedy.applies && easier.works(ctx) {
			return &LimitError{remedy.setting, reason, remedy.try}
		}
	}
	if o.Outline.ring != nil {
		return cmp.Or(ctx.Err(), error(&LimitError{"outline", reason + ": the outline may be too intricate", "rect"}))
	}
	return cmp.Or(ctx.Err(), error(&LimitError{"size", reason, larger.String()}))
}

// works reports whether Generate would succeed within its first few attempts.
func (o Options) works(ctx context.Context) bool {
	if o.checkSettings() != nil {
		return false
	}
	for first, err := range o.plans() {
		if err != nil {
			break
		}
		_, fault, err := o.search(ctx, &first.Plan, 3+300/first.Cells)
		return err == nil && fault == ""
	}
	return false
}
