package cut

import (
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"math"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/silhouette"
	"puzzler/internal/cut/svg"
	"puzzler/internal/geom"
)

// Outline is the shape of a whole puzzle, or of a [Figure]. The zero value is a rectangle.
type Outline struct {
	ellipse bool
	round   bool         // the ellipse is a circle
	ring    geom.Polygon // a given shape, at any scale
	traced  bool         // it came from pixels, and not from one curve of a file
	others  int
	notes   []string

	before        geom.Polygon // the ring before it was smoothed, at the same scale
	smoothedUnder float64      // mm
}

// Ellipse returns the outline that is a circle on a square Size.
func Ellipse() Outline { return Outline{ellipse: true} }

// Disc returns the outline that is a circle whatever the Size, the grid or the Picture.
func Disc() Outline { return Outline{ellipse: true, round: true} }

// ReadOutline takes the silhouette that a browser draws of an SVG file: the
// largest connected part of all that it paints, with the holes filled. A stencil's parts
// and a line drawing's gaps are first joined. Only its proportions matter.
// The file may have up to 16 MiB and 500,000 curves.
func ReadOutline(file io.Reader) (Outline, error) {
	data, err := io.ReadAll(io.LimitReader(file, svg.MaxBytes+1))
	if err != nil {
		return newOutline(silhouette.Shape{}, err)
	}
	return newOutline(silhouette.OfSVG(data, silhouette.Side))
}

// TraceOutline takes the silhouette of the largest thing on a picture's transparent or plain background.
func TraceOutline(picture image.Image) (Outline, error) {
	if picture == nil {
		return newOutline(silhouette.Shape{}, errors.New("there is no picture"))
	}
	return newOutline(silhouette.OfPicture(picture))
}

func newOutline(s silhouette.Shape, err error) (Outline, error) {
	if err != nil {
		return Outline{}, fmt.Errorf("cannot be used as an outline: %w", err)
	}
	return Outline{ring: s.Ring, traced: !s.Drawn, others: s.Ignored, notes: s.Notes}, nil
}

// Ignored returns how many other shapes, holes among them, the outline's file had.
func (l Outline) Ignored() int { return l.others }

// Warnings tell a person what in the outline's file was not understood or was left out.
func (l Outline) Warnings() []string { return slices.Clone(l.notes) }

// Points returns the outline, clockwise, as large as fits a square of the given side and in its middle.
// It returns nil for a side that is not from 1 to 10,000.
func (l Outline) Points(side float64) []Point {
	if !(side >= 1 && side <= maxSide) {
		return nil
	}
	size := Options{Outline: l, Size: Size{side, side}}.extent()
	return points(l.fit(size, 0).Map(geom.Pt(side, side).Sub(size).Mul(0.5).Add))
}

// smoothings yields the options with their outline as it is, if that can be cut, and then ever
// smoother. It yields at least once, and an error only if nothing before it.
func (o Options) smoothings() iter.Seq2[Options, error] {
	const (
		leastSlit   = 0.1  // mm between two parts of an outline; no laser cuts a finer line
		coarsening  = 1.7  // from one width to the next
		coarsest    = 0.6  // pitches: a limb this wide takes a knob
		mostChanged = 0.25 // of the area, beyond which it is another shape
	)
	return func(yield func(Options, error) bool) {
		if o.Outline.ring == nil {
			yield(o, nil)
			return
		}
		region, err := o.region()
		if err != nil {
			yield(o, err)
			return
		}
		usable := silhouette.Fineness{Neck: o.MinWidth, Slit: leastSlit}.Allows(region.Ring)
		if usable && !yield(o, nil) {
			return
		}
		size, count := region.Box.Size(), o.count(region)
		if o.Size == (Size{}) { // the smoothed shape must not choose a size of its own
			o.Size = Size{size.X, size.Y}
			if o.Columns == 0 {
				o.Pieces = count
			}
		}
		for width := o.MinWidth; width <= max(coarsest*math.Sqrt(region.Area/float64(count)), o.MinWidth); width *= coarsening {
			ring, ok := silhouette.Fineness{Neck: width, Slit: width / 2}.Smooth([]geom.Polygon{region.Ring})
			if !ok || math.Abs(ring.Area()/region.Area-1) > mostChanged {
				break
			}
			usable = true
			o.Outline = Outline{ring: ring, traced: true, before: region.Ring, smoothedUnder: width}
			if !yield(o, nil) {
				return
			}
		}
		if !usable {
			yield(o, refuse("size", scaled(size, min(2, maxSide/max(size.X, size.Y))), "at %s mm, much of the outline is thinner than the min-width of %s: if it is a line drawing, close its gaps or fill it", Size{size.X, size.Y}, number(o.MinWidth)))
		}
	}
}

// unsmoothed returns the ring that was smoothed, where it lies on a puzzle of the given size, or nil.
func (l Outline) unsmoothed(size geom.Point) geom.Polygon {
	if l.before == nil {
		return nil
	}
	box := geom.Bounds(l.ring)
	return l.before.Map(func(p geom.Point) geom.Point { return shape.Round(p.Sub(box.Min).Mul(size.X / box.Size().X)) })
}

// coverage returns the share of its bounding box that the outline fills.
func (l Outline) coverage() float64 {
	switch {
	case l.ring != nil:
		size := geom.Bounds(l.ring).Size()
		return math.Abs(l.ring.Area()) / (size.X * size.Y)
	case l.ellipse:
		return math.Pi / 4
	}
	return 1
}

// fit returns the outline at its true size.
func (l Outline) fit(size geom.Point, cornerRadius float64) geom.Polygon {
	if l.ring == nil {
		radii := geom.Pt(cornerRadius, cornerRadius)
		if l.ellipse {
			radii = size.Mul(0.5)
		}
		return shape.Tidy(shape.RoundedBox(geom.Box{Max: size}, radii, shape.Flatness))
	}
	// Dropping points can shave the extremes, so the ring is fitted again afterwards.
	return shape.Tidy(stretch(geom.Simplify(shape.Closed(stretch(l.ring, size)), shape.Flatness), size))
}

func stretch(ring geom.Polygon, size geom.Point) geom.Polygon {
	box := geom.Bounds(ring)
	return ring.Map(func(p geom.Point) geom.Point {
		return geom.Pt((p.X-box.Min.X)*size.X/box.Size().X, (p.Y-box.Min.Y)*size.Y/box.Size().Y)
	})
}
