package svg

import (
	"math"
	"strings"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/svgpath"
	"puzzler/internal/geom"
)

// units gives lengths in pixels and angles in degrees.
var units = map[string]float64{
	"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "em": 16, "rem": 16, "ex": 8,
	"deg": 1, "grad": 0.9, "rad": 180 / math.Pi, "turn": 360,
}

// measure returns a length or an angle, of which 100% is whole. It returns otherwise if the text is neither.
func measure(text string, whole, otherwise float64) float64 {
	value, unit, ok := svgpath.Quantity(text)
	switch factor, known := units[unit]; {
	case ok && unit == "%":
		return value * whole / 100
	case ok && known:
		return value * factor
	}
	return otherwise
}

// share returns an opacity or an offset, from 0 to 1.
func share(text string, otherwise float64) float64 {
	return min(max(measure(text, 1, otherwise), 0), 1)
}

// point returns two of an element's lengths, for which 100% is the viewport.
func (e *element) point(x, y string, viewport, otherwise geom.Point) geom.Point {
	return geom.Pt(measure(e.values[x], viewport.X, otherwise.X), measure(e.values[y], viewport.Y, otherwise.Y))
}

var identity = shift(geom.Point{})

func shift(by geom.Point) geom.Homography { return geom.Scaling(1, by) }

func stretch(by geom.Point) geom.Homography { return geom.Homography{by.X, 0, 0, 0, by.Y, 0, 0, 0, 1} }

// onto returns the map from the unit square onto a box.
func onto(box geom.Box) geom.Homography { return stretch(box.Size()).Then(shift(box.Min)) }

// magnification returns by how much a map lengthens lines, on average.
func magnification(m geom.Homography) float64 { return math.Sqrt(math.Abs(m[0]*m[4] - m[1]*m[3])) }

func corners(box geom.Box) geom.Polygon {
	return geom.Polygon{box.Min, geom.Pt(box.Max.X, box.Min.Y), box.Max, geom.Pt(box.Min.X, box.Max.Y)}
}

// intersection returns what two boxes share, and false if that is nothing.
func intersection(a, b geom.Box) (geom.Box, bool) {
	return geom.Box{Min: geom.Pt(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y)), Max: geom.Pt(min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y))}, shape.Overlap(a, b)
}

// transform reads a list of transforms, written as an attribute or as CSS. Percentages are of the given size.
func transform(text string, size geom.Point) (geom.Homography, bool) {
	all := identity
	for step := range strings.SplitSeq(strings.ToLower(text), ")") {
		name, list, _ := strings.Cut(strings.Trim(step, ", \t\r\n"), "(")
		name = strings.TrimSpace(name)
		if name == "" || name == "none" {
			continue
		}
		wholes := []float64{size.X, size.Y}
		if name == "translatey" {
			wholes[0] = size.Y
		} else if strings.HasPrefix(name, "scale") {
			wholes = []float64{1, 1}
		}
		m, ok := transformStep(name, arguments(list, wholes))
		if !ok {
			return identity, false
		}
		all = m.Then(all)
	}
	return all, true
}

func arguments(list string, wholes []float64) (values []float64) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		if v := measure(field, wholes[len(values)%2], math.NaN()); !math.IsNaN(v) {
			values = append(values, v)
		} else {
			values = append(values, svgpath.Numbers(field)...) // as in "1-2"
		}
	}
	return values
}

func transformStep(name string, v []float64) (geom.Homography, bool) {
	count := len(v)
	v = append(v, 0, 0, 0)
	slope := func(degrees float64) float64 { return math.Tan(geom.Radians(degrees)) }
	switch name {
	case "matrix":
		return geom.Homography{v[0], v[2], v[min(4, count)], v[1], v[min(3, count)], v[min(5, count)], 0, 0, 1}, count == 6
	case "translate", "translatex", "translate3d":
		return shift(geom.Pt(v[0], v[1])), count > 0
	case "translatey":
		return shift(geom.Pt(0, v[0])), count > 0
	case "scale":
		return stretch(geom.Pt(v[0], v[max(count-1, 0)])), count > 0
	case "scalex":
		return stretch(geom.Pt(v[0], 1)), count > 0
	case "scaley":
		return stretch(geom.Pt(1, v[0])), count > 0
	case "rotate", "rotatez":
		return shift(geom.Pt(-v[1], -v[2])).Then(geom.NewRigid(geom.Radians(v[0]), geom.Pt(v[1], v[2])).Homography()), count > 0
	case "skew", "skewx":
		return geom.Homography{1, slope(v[0]), 0, slope(v[1]), 1, 0, 0, 0, 1}, count > 0
	case "skewy":
		return geom.Homography{1, 0, 0, slope(v[0]), 1, 0, 0, 0, 1}, count > 0
	}
	return identity, false
}

// origin reads a transform-origin, within a box of the given size.
func origin(text string, size geom.Point) geom.Point {
	words := append(strings.Fields(text), "center")
	if len(words) == 1 {
		return geom.Point{}
	}
	if words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right" {
		words[0], words[1] = words[1], words[0]
	}
	named := map[string]float64{"center": 0.5, "right": 1, "bottom": 1}
	return geom.Pt(measure(words[0], size.X, named[words[0]]*size.X), measure(words[1], size.Y, named[words[1]]*size.Y))
}

// viewBox returns an element's viewBox, if it has a usable one.
func (e *element) viewBox() (geom.Box, bool) {
	v := svgpath.Numbers(e.values["viewbox"])
	if len(v) != 4 || v[2] <= 0 || v[3] <= 0 {
		return geom.Box{}, false
	}
	return geom.Box{Min: geom.Pt(v[0], v[1]), Max: geom.Pt(v[0]+v[2], v[1]+v[3])}, true
}

// fit returns the map that shows a view in a port, as the element's preserveAspectRatio says.
func (e *element) fit(view, port geom.Box) geom.Homography {
	how := e.values["preserveaspectratio"]
	scale := geom.Pt(port.Size().X/view.Size().X, port.Size().Y/view.Size().Y)
	if strings.Contains(how, "slice") && !strings.Contains(how, "none") {
		scale = geom.Pt(1, 1).Mul(max(scale.X, scale.Y))
	} else if !strings.Contains(how, "none") {
		scale = geom.Pt(1, 1).Mul(min(scale.X, scale.Y))
	}
	align := func(axis string, spare float64) float64 {
		switch {
		case strings.Contains(how, axis+"Min"):
			return 0
		case strings.Contains(how, axis+"Max"):
			return spare
		}
		return spare / 2
	}
	spare := port.Size().Sub(stretch(scale).Apply(view.Size()))
	return shift(view.Min.Mul(-1)).Then(stretch(scale)).Then(shift(port.Min.Add(geom.Pt(align("x", spare.X), align("Y", spare.Y)))))
}
