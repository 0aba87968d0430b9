package cut

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"puzzler/internal/cut/figure"
	"puzzler/internal/cut/layout"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// Figure is a shape for one piece to have. Generate chooses its size and place.
type Figure struct {
	Name  string
	Shape Outline
}

// FigureNames lists the built-in figures.
func FigureNames() []string { return figure.Names() }

// BuiltInFigure returns the figure of a name in [FigureNames].
func BuiltInFigure(name string) (Figure, bool) {
	ring, ok := figure.BuiltIn(name)
	return Figure{name, Outline{ring: ring}}, ok
}

// Circle is a round area, in mm from the puzzle's top left corner.
type Circle struct {
	X, Y, Radius float64
	// OnPicture gives all three in the Picture's pixels, so that the area follows a crop.
	OnPicture bool
}

const maxIslands = 200 // figures, letters and areas to keep whole

// discs returns the areas to keep whole on a puzzle of the given size.
func (o Options) discs(size geom.Point) ([]shape.Disc, error) {
	var discs []shape.Disc
	for _, c := range o.KeepWhole {
		d, try := shape.Disc{Centre: geom.Pt(c.X, c.Y), Radius: c.Radius}, number(math.Round(size.X/2))+","+number(math.Round(size.Y/2))+",15"
		if c.OnPicture && o.Picture == nil {
			return nil, refuse("keep-whole", try, "an area in pixels needs a picture")
		}
		if c.OnPicture {
			shown := shape.BoxOf(o.shown(size).Sub(o.Picture.Bounds().Min))
			scale := size.X / shown.Size().X
			d = shape.Disc{Centre: d.Centre.Sub(shown.Min).Mul(scale), Radius: d.Radius * scale}
		}
		switch onPuzzle := shape.Overlap(geom.Box{Max: size}, geom.Box{Min: d.Centre, Max: d.Centre}.Grow(d.Radius)); {
		case !(d.Radius > 0 && d.Radius < min(size.X, size.Y)/2):
			return nil, refuse("keep-whole", try, "an area to keep whole needs a radius over 0 and under %s mm, not %s", number(min(size.X, size.Y)/2), number(d.Radius))
		case onPuzzle:
			discs = append(discs, d)
		case !c.OnPicture: // one on the picture may just have been cropped away
			return nil, refuse("keep-whole", try, "the area at %s,%s is not on the puzzle, which is %s mm", number(c.X), number(c.Y), Size{size.X, size.Y})
		}
	}
	return discs, nil
}

// inlay adds to a plan of count pieces the figures, letters and areas to keep whole. Each arrangement, from 0, puts them elsewhere.
func (o Options) inlay(plan *layout.Plan, count, arrangement int) error {
	if !o.inlaid() {
		return nil
	}
	size, figures := plan.Region.Box.Size(), len(o.Figures)
	for _, line := range o.Text {
		figures += figure.Letters(line)
	}
	if figures+len(o.KeepWhole) > maxIslands {
		return refuse("whimsy", "cat", "there can be at most %d figures, letters and areas to keep whole", maxIslands)
	}
	if least := 2*figures + minPieces; count < least {
		return refuse("pieces", strconv.Itoa(3*figures+minPieces), "%d figures and letters need other pieces to hold them: at least %d in all, not %d", figures, least, count)
	}
	discs, err := o.discs(size)
	if err != nil {
		return err
	}
	table := figure.NewTable(plan.Region, plan.Limits.Pitch, o.MinWidth, discs)
	const rise = 0.4 // pitches by which each arrangement lifts the text, onto other cells
	table.Raise(rise * float64(arrangement))
	var shapes []figure.Shape
	for _, f := range o.Figures {
		ring := f.Shape.ring
		if ring == nil {
			ring = f.Shape.fit(geom.Pt(100, 100), 0)
		}
		shapes = append(shapes, figure.Shape{Name: cmp.Or(f.Name, "figure"), Ring: ring})
	}
	placed, err := table.Lay(o.Text, shapes, rand.New(rand.NewPCG(o.Seed, uint64(1+arrangement))))
	if crowded, ok := errors.AsType[*figure.RoomError](err); ok {
		return &crampedError{size, fmt.Sprintf("%v on %s mm", crowded, Size{size.X, size.Y})}
	} else if err != nil {
		return refuse("text", "ANNA", "%v", err)
	}
	plan.Limits.Whole, plan.Limits.Slender = discs, len(o.Text)+len(o.Figures) > 0
	return o.makeRoom(plan, placed, count)
}

// makeRoom sets the islands into a plan, and shares what they leave among the other pieces.
func (o Options) makeRoom(plan *layout.Plan, placed []figure.Shape, count int) error {
	free := plan.Region.Area
	for _, s := range placed {
		plan.Islands = append(plan.Islands, layout.NewIsland(s.Ring, s.Name))
		area := s.Ring.Area()
		free -= area
		switch {
		case s.Name == "":
		case area < o.MinArea:
			return refuse("min-area", number(math.Floor(0.9*area)), "%q has only %.0f mm², under the min-area of %s", s.Name, area, number(o.MinArea))
		default:
			plan.Limits.MinArea = min(plan.Limits.MinArea, 0.99*area)
		}
	}
	others := float64(max(count-len(placed), minPieces))
	plan.Limits.Pitch = math.Sqrt(max(free, plan.Region.Area/4) / others)
	if least := leastPitch * o.MinWidth; plan.Limits.Pitch < least {
		return &crampedError{plan.Region.Box.Size(), fmt.Sprintf("the figures and areas to keep whole leave too little room for %.0f other pieces", others)}
	}
	// An island leaves about one cell too small to be a piece, unless it is small itself.
	crumbs := min(0.8*float64(len(placed)), (plan.Region.Area-free)/(plan.Limits.Pitch*plan.Limits.Pitch), others/5)
	plan.Cells = int(others*plan.Surplus() + crumbs)
	if plan.Style != layout.Voronoi { // a lattice runs on under the islands
		plan.Cells = int(float64(plan.Cells) * plan.Region.Area / max(free, plan.Region.Area/4))
	}
	return nil
}

// crampedError says that the figures do not fit on a puzzle of some size.
type crampedError struct {
	size   geom.Point
	reason string
}

func (e *crampedError) Error() string { return e.reason }

// enlarged answers a crampedError with a size on which the figures fit: as
// options to go on with if no size was asked for, and otherwise as a refusal.
func (o Options) enlarged(cramped *crampedError) (Options, error) {
	const step = 1.2
	larger := o
	if o.Size == (Size{}) && o.Columns == 0 {
		larger.Pieces = cmp.Or(o.Pieces, defaultPieces)
	}
	for size := cramped.size.Mul(step); max(size.X, size.Y) < min(8*cramped.size.Len(), maxSide); size = size.Mul(step) {
		larger.Size = Size{math.Ceil(size.X), math.Ceil(size.Y)}
		_, err := larger.plan(0)
		switch {
		case err != nil:
		case o.Size == Size{}:
			return larger, nil
		default:
			return o, refuse("size", larger.Size.String(), "%s", cramped.reason)
		}
	}
	return o, refuse("pieces", strconv.Itoa(min(2*cmp.Or(o.Pieces, defaultPieces), maxPieces)), "%s", cramped.reason)
}
