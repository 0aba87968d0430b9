package svgpath

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"strings"

	"puzzler/internal/geom"
)

// element is the attributes of an SVG element, with display taken from its style if it is there.
type element map[string]string

func newElement(start xml.StartElement) element {
	e := element{}
	for _, a := range start.Attr {
		e[a.Name.Local] = strings.TrimSpace(a.Value)
	}
	for declaration := range strings.SplitSeq(e["style"], ";") {
		name, value, _ := strings.Cut(declaration, ":")
		if strings.TrimSpace(name) == "display" {
			e["display"] = strings.TrimSpace(value)
		}
	}
	return e
}

// length returns an attribute in user units; 0 if it is missing or relative.
func (e element) length(name string) float64 {
	s := scanner{e[name]}
	value, _ := s.number()
	return value * map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}[s.rest]
}

// pathData returns the path that an element draws, or nothing.
func (e element) pathData(tag string) string {
	switch tag {
	case "path":
		return e["d"]
	case "polygon", "polyline":
		if e["points"] != "" {
			return "M" + e["points"] + map[string]string{"polygon": "Z"}[tag]
		}
	case "circle", "ellipse":
		rx, ry := cmp.Or(e.length("rx"), e.length("r")), cmp.Or(e.length("ry"), e.length("r"))
		return box(e.length("cx")-rx, e.length("cy")-ry, 2*rx, 2*ry, rx, ry)
	case "rect":
		rx, ry := e.length("rx"), e.length("ry")
		return box(e.length("x"), e.length("y"), e.length("width"), e.length("height"), cmp.Or(rx, ry), cmp.Or(ry, rx))
	}
	return ""
}

func box(x, y, width, height, rx, ry float64) string {
	if width <= 0 || height <= 0 {
		return ""
	}
	rx, ry = min(rx, width/2), min(ry, height/2)
	corner := func(x, y float64) string { return fmt.Sprintf("A%g %g 0 0 1 %g %g", rx, ry, x, y) }
	return fmt.Sprintf("M%g %gH%g%sV%g%sH%g%sV%g%sZ", x+rx, y,
		x+width-rx, corner(x+width, y+ry), y+height-ry, corner(x+width-rx, y+height), x+rx, corner(x, y+height-ry), y+ry, corner(x+rx, y))
}

func shift(x, y float64) geom.Homography { return geom.Scaling(1, geom.Pt(x, y)) }

// transform returns the map that a transform attribute makes, followed by outer.
func transform(text string, outer geom.Homography) (geom.Homography, error) {
	for step := range strings.SplitSeq(text, ")") {
		name, list, _ := strings.Cut(strings.Trim(step, ", \t\r\n"), "(")
		v := numbers(list)
		var m geom.Homography
		switch name = strings.TrimSpace(name); {
		case name == "" || name == "none":
			continue
		case name == "matrix" && len(v) == 6:
			m = geom.Homography{v[0], v[2], v[4], v[1], v[3], v[5], 0, 0, 1}
		case name == "translate" && len(v) > 0:
			m = shift(v[0], append(v, 0)[1])
		case name == "scale" && len(v) > 0:
			m = geom.Homography{v[0], 0, 0, 0, v[len(v)-1], 0, 0, 0, 1}
		case name == "rotate" && len(v) > 0:
			v = append(v, 0, 0)
			m = shift(-v[1], -v[2]).Then(geom.NewRigid(geom.Radians(v[0]), geom.Pt(v[1], v[2])).Homography())
		case name == "skewX" && len(v) == 1:
			m = geom.Homography{1, math.Tan(geom.Radians(v[0])), 0, 0, 1, 0, 0, 0, 1}
		case name == "skewY" && len(v) == 1:
			m = geom.Homography{1, 0, 0, math.Tan(geom.Radians(v[0])), 1, 0, 0, 0, 1}
		default:
			return outer, fmt.Errorf("it has a transform that cannot be read: %.30q", step)
		}
		outer = m.Then(outer)
	}
	return outer, nil
}
