package cut

import (
	"fmt"
	"io"
	"math"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/svgpath"
	"puzzler/internal/geom"
)

// Outline is the shape of a whole puzzle. The zero value is a rectangle.
type Outline struct {
	ellipse bool
	ring    geom.Polygon // a drawn shape, at any scale
	others  int
}

// Ellipse returns the outline that is a circle on a square Size.
func Ellipse() Outline { return Outline{ellipse: true} }

// ReadOutline takes the largest closed shape in an SVG file: a path, polygon,
// circle, ellipse or rectangle. Only its proportions matter. The file may have
// up to 16 MiB and 200,000 curves, and the shape up to 10,000.
func ReadOutline(svg io.Reader) (Outline, error) {
	ring, others, err := svgpath.Outline(svg)
	if err != nil {
		return Outline{}, fmt.Errorf("cannot be used as an outline: %w", err)
	}
	return Outline{ring: ring, others: others}, nil
}

// Ignored returns how many other shapes, holes among them, the outline's file had.
func (l Outline) Ignored() int { return l.others }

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
