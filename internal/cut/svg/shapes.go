package svg

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"puzzler/internal/cut/svgpath"
	"puzzler/internal/geom"
)

// figure is a shape with its paint, in its own coordinates.
type figure struct {
	subpaths     []svgpath.Subpath
	toPage       geom.Homography
	fill, stroke ink // nil for none
	evenOdd      bool
	pen          pen
}

// lines returns the subpaths as chords, finer than a pixel at any size that shows a whole one.
func (f *figure) lines() [][]geom.Point {
	lines := make([][]geom.Point, len(f.subpaths))
	for i, sub := range f.subpaths {
		lines[i] = sub.Flatten(max(geom.Bounds(sub.Points).Size().Len()/20_000, 1e-12))
	}
	return lines
}

func (f *figure) extent() geom.Box {
	lines := f.lines()
	box := geom.Bounds(lines[0])
	for _, line := range lines[1:] {
		box = box.Union(geom.Bounds(line))
	}
	return box
}

// leaf returns a figure as a node, or nil if it lies nowhere.
func leaf(f *figure, extent geom.Box) *node {
	box := geom.Bounds(corners(extent.Grow(f.pen.reach())).Map(f.toPage.Apply))
	if size := box.Size().Len(); !(size > 0 && size < 1e15) { // written so as to refuse NaN
		return nil
	}
	return &node{shape: f, box: box}
}

// window returns a rectangle to clip with.
func window(box geom.Box, toPage geom.Homography) *node {
	subpaths, _ := svgpath.Parse(roundedBox(box.Min, box.Size(), geom.Point{}))
	if len(subpaths) == 0 {
		return nil
	}
	return leaf(&figure{subpaths: subpaths, toPage: toPage, fill: solid(1, 1)}, box)
}

func (b *builder) shape(e *element, s scope) *node {
	if e.tag == "image" {
		return b.image(e, s)
	}
	subpaths, err := svgpath.Parse(e.pathData(s.viewport))
	for _, sub := range subpaths {
		b.curves += len(sub.Points)/3 + 1
	}
	if errors.Is(err, svgpath.ErrTooManyCurves) || b.curves > svgpath.MaxCurves {
		b.err = svgpath.ErrTooManyCurves
		return nil
	} else if err != nil {
		b.note(err.Error())
	}
	if len(subpaths) == 0 {
		return nil
	}
	f := &figure{subpaths: subpaths, toPage: s.toPage, fill: solid(1, 1), evenOdd: s.style.get("clip-rule") == "evenodd"}
	extent := f.extent()
	if s.purpose == toClip {
		return leaf(f, extent)
	}
	f.fill, f.stroke, f.evenOdd = b.ink("fill", s, extent), b.ink("stroke", s, extent), s.style.get("fill-rule") == "evenodd"
	if f.stroke != nil {
		f.pen = b.pen(e, s)
	}
	for _, name := range []string{"marker", "marker-start", "marker-mid", "marker-end"} {
		if strings.HasPrefix(s.style.get(name), "url") {
			b.note("markers, such as arrowheads, are left out")
		}
	}
	if f.fill == nil && f.pen.width == 0 {
		return nil
	}
	return leaf(f, extent)
}

func (b *builder) pen(e *element, s scope) pen {
	p := pen{
		width:      max(measure(s.style.get("stroke-width"), s.viewport.Len()/math.Sqrt2, 1), 0),
		miterLimit: max(measure(s.style.get("stroke-miterlimit"), 1, 4), 1),
		cap:        s.style.get("stroke-linecap"),
		join:       s.style.get("stroke-linejoin"),
	}
	if e.values["vector-effect"] == "non-scaling-stroke" {
		p.width /= magnification(s.toPage)
	}
	if dashes := s.style.get("stroke-dasharray"); dashes != "" && dashes != "none" {
		b.note("dashed lines are taken as unbroken")
	}
	return p
}

// pathData returns the path that a shape draws.
func (e *element) pathData(viewport geom.Point) string {
	point := func(x, y string) geom.Point { return e.point(x, y, viewport, geom.Point{}) }
	radii := e.point("rx", "ry", viewport, geom.Pt(-1, -1))
	if radii.X < 0 || radii.Y < 0 { // one stands for both
		radii = geom.Pt(1, 1).Mul(max(radii.X, radii.Y, 0))
	}
	switch e.tag {
	case "polygon", "polyline":
		if e.values["points"] == "" {
			return ""
		}
		return "M" + e.values["points"] + map[string]string{"polygon": "Z"}[e.tag]
	case "line":
		from, to := point("x1", "y1"), point("x2", "y2")
		return fmt.Sprintf("M%g %gL%g %g", from.X, from.Y, to.X, to.Y)
	case "circle":
		radii = geom.Pt(1, 1).Mul(measure(e.values["r"], viewport.Len()/math.Sqrt2, 0))
		fallthrough
	case "ellipse":
		return roundedBox(point("cx", "cy").Sub(radii), radii.Mul(2), radii)
	case "rect":
		return roundedBox(point("x", "y"), point("width", "height"), radii)
	}
	data := strings.Trim(strings.TrimPrefix(e.values["d"], "path("), `"')`) // as CSS writes it
	return strings.TrimPrefix(data, "none")
}

func roundedBox(corner, size, radii geom.Point) string {
	x, y, width, height := corner.X, corner.Y, size.X, size.Y
	if width <= 0 || height <= 0 {
		return ""
	}
	rx, ry := min(radii.X, width/2), min(radii.Y, height/2)
	arc := func(x, y float64) string { return fmt.Sprintf("A%g %g 0 0 1 %g %g", rx, ry, x, y) }
	return fmt.Sprintf("M%g %gH%g%sV%g%sH%g%sV%g%sZ", x+rx, y,
		x+width-rx, arc(x+width, y+ry), y+height-ry, arc(x+width-rx, y+height), x+rx, arc(x, y+height-ry), y+ry, arc(x+rx, y))
}
