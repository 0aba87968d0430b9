// Package svgpath reads shapes from SVG.
package svgpath

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"golang.org/x/text/encoding/unicode"
	recode "golang.org/x/text/transform"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// Limits on a file, far above what a drawn outline needs.
const (
	maxBytes         = 16 << 20
	maxDepth         = 200
	maxCurves        = 200_000 // in the file
	maxOutlineCurves = 10_000
	maxWinding       = 60 // an outline's length over its diagonal
)

// extent is the diagonal to which an outline is scaled: a large puzzle's, in mm, so that it is smooth enough for any.
const extent = 5000

// Outline returns the largest closed shape in an SVG file, clockwise and at no
// particular scale, and the number of other shapes that the file has.
func Outline(r io.Reader) (ring geom.Polygon, others int, err error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, 0, err
	}
	if len(data) > maxBytes {
		return nil, 0, fmt.Errorf("it is larger than %d MiB; save the outline alone, with no pictures", maxBytes>>20)
	}
	var doc document
	if err := doc.read(data); err != nil {
		return nil, 0, err
	}
	largest, err := doc.largest()
	if err != nil {
		return nil, 0, err
	}
	ring, err = flatten(largest)
	return ring, len(doc.shapes) - 1, err
}

// document is the visible shapes of a file, in its root's coordinates.
type document struct {
	shapes []Subpath
	page   geom.Point // size of the viewBox
	curves int
}

// scope is what an element inherits.
type scope struct {
	toRoot geom.Homography
	hidden bool
}

var errNotSVG = errors.New("it is not an SVG file; export the shape as plain SVG")

func (d *document) read(data []byte) error {
	decoder := xml.NewDecoder(recode.NewReader(bytes.NewReader(data), recode.Chain(unicode.BOMOverride(recode.Nop), unicode.UTF8.NewDecoder())))
	decoder.Strict = false // Illustrator defines entities of its own
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	stack := []scope{{toRoot: shift(0, 0)}}
	for {
		token, err := decoder.Token()
		if err != nil && len(stack) == 1 {
			return errNotSVG
		} else if err != nil {
			return fmt.Errorf("it is damaged or cut short (%w); save it again", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(stack) == 1 && token.Name.Local != "svg" {
				return errNotSVG
			}
			if len(stack) > maxDepth {
				return fmt.Errorf("its groups are more than %d deep; ungroup the outline", maxDepth)
			}
			inner, err := d.add(token.Name.Local, newElement(token), stack[len(stack)-1])
			if err != nil {
				return err
			}
			stack = append(stack, inner)
		case xml.EndElement:
			if stack = stack[:len(stack)-1]; len(stack) <= 1 {
				return nil
			}
		}
	}
}

// add takes in what an element draws, and returns the scope of its children.
func (d *document) add(tag string, e element, s scope) (scope, error) {
	if s.hidden = s.hidden || e["display"] == "none" || slices.Contains([]string{"defs", "clipPath", "mask", "marker", "pattern", "symbol"}, tag); s.hidden {
		return s, nil
	}
	if tag == "svg" && d.page == (geom.Point{}) {
		if d.page = geom.Pt(e.length("width"), e.length("height")); len(numbers(e["viewBox"])) == 4 {
			d.page = geom.Pt(numbers(e["viewBox"])[2], numbers(e["viewBox"])[3])
		}
	}
	var err error
	if s.toRoot, err = transform(e["transform"], s.toRoot); err != nil {
		return s, err
	}
	subpaths, err := Parse(e.pathData(tag))
	for _, sub := range subpaths {
		if d.curves += len(sub.points)/3 + 1; d.curves > maxCurves {
			return s, errTooManyCurves
		}
		if len(sub.points) > 1 {
			d.shapes = append(d.shapes, Subpath{geom.Polygon(sub.points).Map(s.toRoot.Apply), sub.closed})
		}
	}
	return s, err
}

// largest returns the closed shape with the most area. A rectangle that fills
// the page is a background, and counts only if there is nothing else.
func (d *document) largest() (Subpath, error) {
	const (
		meeting = 0.002 // of the diagonal: ends this near were meant to meet
		filling = 0.995
	)
	var best Subpath
	most := 0.0
	for _, s := range d.shapes {
		size := geom.Bounds(s.points).Size()
		if !s.closed && s.points[0].Dist(s.points[len(s.points)-1]) > meeting*size.Len() {
			continue
		}
		ring := geom.Polygon(s.Flatten(size.Len() / 100))
		// The hull gives a figure of eight its due, so that it is refused and not passed over.
		area := geom.Hull(ring).Area()
		if page := d.page.X * d.page.Y; page > 0 && area > filling*page && area > filling*size.X*size.Y {
			area = math.SmallestNonzeroFloat64
		}
		if area > most && !math.IsInf(area, 0) {
			best, most = s, area
		}
	}
	if most == 0 {
		return best, errors.New("it has no closed shape; join the ends of the outline, and convert text and clones to paths")
	}
	return best, nil
}

func flatten(s Subpath) (geom.Polygon, error) {
	if len(s.points)/3 > maxOutlineCurves {
		return nil, fmt.Errorf("its outline has %d curves, and the limit is %d; simplify it", len(s.points)/3, maxOutlineCurves)
	}
	box := geom.Bounds(s.points)
	s.points = geom.Polygon(s.points).Map(func(p geom.Point) geom.Point { return p.Sub(box.Min).Mul(extent / box.Size().Len()) })
	if !(geom.Length(s.points) <= maxWinding*extent) {
		return nil, fmt.Errorf("its outline is more than %d times as long as it is across; simplify it", maxWinding)
	}
	ring := shape.Tidy(geom.Simplify(s.Flatten(shape.Flatness), shape.Flatness/2))
	// Exporters round their numbers, which leaves the last point a hair from the first.
	for len(ring) > 3 && ring[0].Dist(ring[len(ring)-1]) < extent*2e-4 {
		ring = ring[:len(ring)-1]
	}
	size := geom.Bounds(ring).Size()
	if len(ring) < 3 || min(size.X, size.Y) < 1 {
		return nil, errors.New("its outline encloses nothing; draw a closed shape")
	}
	if at, crosses := shape.NewRegion(ring).SelfCrossing(); crosses || ring.Area() < 1 {
		at = at.Sub(geom.Bounds(ring).Min)
		return nil, fmt.Errorf("its outline crosses itself, %.0f%% across and %.0f%% down; remove the loop (Path > Union in Inkscape)", max(100*at.X/size.X, 0), max(100*at.Y/size.Y, 0))
	}
	return ring, nil
}
