// Package svgpath reads the path data of SVG.
package svgpath

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// Subpath is a chain of cubic Bézier curves, which any affine map carries exactly.
type Subpath struct {
	Points []geom.Point // the start, then two controls and an end for each curve
	Closed bool
}

// Flatten returns the subpath as chords.
func (s Subpath) Flatten(flatness float64) []geom.Point {
	path := []geom.Point{s.Points[0]}
	for i := 1; i < len(s.Points); i += 3 {
		path = shape.Cubic(path, s.Points[i], s.Points[i+1], s.Points[i+2], flatness)
	}
	return path
}

// scanner reads the numbers of an attribute.
type scanner struct{ rest string }

func (s *scanner) skip() { s.rest = strings.TrimLeft(s.rest, ", \t\r\n") }

func (s *scanner) number() (float64, bool) {
	s.skip()
	end := 0
	take := func(chars string, most int) bool {
		from := end
		for end < len(s.rest) && end-from < most && strings.IndexByte(chars, s.rest[end]) >= 0 {
			end++
		}
		return end > from
	}
	const digits = "0123456789"
	take("+-", 1)
	take(digits, math.MaxInt)
	take(".", 1)
	take(digits, math.MaxInt)
	plain := end
	if take("eE", 1) {
		take("+-", 1)
		if !take(digits, math.MaxInt) {
			end = plain
		}
	}
	value, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil {
		return 0, false
	}
	s.rest = s.rest[end:]
	return value, true
}

// flag reads an arc's flag, which needs no space after it.
func (s *scanner) flag() (float64, bool) {
	s.skip()
	if s.rest == "" || s.rest[0] != '0' && s.rest[0] != '1' {
		return 0, false
	}
	value := float64(s.rest[0] - '0')
	s.rest = s.rest[1:]
	return value, true
}

// Numbers returns the numbers that a text starts with.
func Numbers(text string) []float64 {
	var found []float64
	s := scanner{text}
	for v, ok := s.number(); ok; v, ok = s.number() {
		found = append(found, v)
	}
	return found
}

// Quantity splits a text such as "2.5mm" into its number and its unit.
func Quantity(text string) (value float64, unit string, ok bool) {
	s := scanner{text}
	value, ok = s.number()
	return value, strings.ToLower(strings.TrimSpace(s.rest)), ok
}

// MaxCurves is the most curves in one file, far above what a drawing needs.
const MaxCurves = 500_000

// ErrTooManyCurves is the error for more than MaxCurves.
var ErrTooManyCurves = fmt.Errorf("it has more than %d curves; keep only the outline, and simplify it", MaxCurves)

// Parse reads the d attribute of a path. With an error it returns what came before, which is what a browser draws.
func Parse(data string) ([]Subpath, error) {
	const commands, arities = "mlhvcsqtaz", "2211644270"
	var p pen
	var command byte
	s := scanner{data}
	for s.skip(); s.rest != ""; s.skip() {
		if c := s.rest[0]; c >= 'A' && strings.IndexByte(commands, c|0x20) >= 0 {
			command, s.rest = c, s.rest[1:]
		} else if command|0x20 == 'z' {
			return p.subpaths, fmt.Errorf("a path has stray text after Z: %.20q", s.rest)
		}
		if p.subpaths == nil && command|0x20 != 'm' {
			return nil, errors.New("a path does not begin with M")
		}
		var args [7]float64
		for i := range int(arities[strings.IndexByte(commands, command|0x20)] - '0') {
			read := s.number
			if command|0x20 == 'a' && (i == 3 || i == 4) {
				read = s.flag
			}
			var ok bool
			args[i], ok = read()
			if !ok {
				return p.subpaths, fmt.Errorf("a path lacks a number after %c, at %.20q", command, s.rest)
			}
		}
		p.do(command, args)
		if p.curves > MaxCurves {
			return nil, ErrTooManyCurves
		}
		if command|0x20 == 'm' {
			command-- // further pairs are lines, and L comes just before M
		}
	}
	return p.subpaths, nil
}

// pen follows the commands of a path.
type pen struct {
	subpaths    []Subpath
	at, control geom.Point
	previous    byte
	curves      int
}

func (p *pen) do(command byte, v [7]float64) {
	kind, origin := command|0x20, geom.Point{}
	if command == kind {
		origin = p.at
	}
	point := func(i int) geom.Point { return origin.Add(geom.Pt(v[i], v[i+1])) }
	mirrored := func(after string) geom.Point {
		if strings.IndexByte(after, p.previous) < 0 {
			return p.at
		}
		return p.at.Mul(2).Sub(p.control)
	}
	if p.previous == 'z' && kind != 'm' {
		p.move(p.at)
	}
	switch kind {
	case 'm':
		p.move(point(0))
	case 'l':
		p.line(point(0))
	case 'h':
		p.line(geom.Pt(origin.X+v[0], p.at.Y))
	case 'v':
		p.line(geom.Pt(p.at.X, origin.Y+v[0]))
	case 'c':
		p.cubic(point(0), point(2), point(4))
	case 's':
		p.cubic(mirrored("cs"), point(0), point(2))
	case 'q':
		p.quadratic(point(0), point(2))
	case 't':
		p.quadratic(mirrored("qt"), point(0))
	case 'a':
		p.arc(geom.Pt(math.Abs(v[0]), math.Abs(v[1])), geom.Radians(v[2]), v[3] == 1, v[4] == 1, point(5))
	case 'z':
		last := &p.subpaths[len(p.subpaths)-1]
		p.line(last.Points[0])
		last.Closed = true
	}
	p.previous = kind
}

func (p *pen) move(to geom.Point) {
	p.subpaths, p.at = append(p.subpaths, Subpath{Points: []geom.Point{to}}), to
	p.curves++
}

func (p *pen) cubic(b, c, to geom.Point) {
	last := &p.subpaths[len(p.subpaths)-1]
	last.Points, p.control, p.at = append(last.Points, b, c, to), c, to
	p.curves++
}

func (p *pen) line(to geom.Point) { p.cubic(p.at.Lerp(to, 1.0/3), p.at.Lerp(to, 2.0/3), to) }

func (p *pen) quadratic(control, to geom.Point) {
	p.cubic(p.at.Lerp(control, 2.0/3), to.Lerp(control, 2.0/3), to)
	p.control = control
}

// arc draws part of an ellipse. It works in the frame where that is a unit circle and the chord's middle is the origin.
func (p *pen) arc(radii geom.Point, tilt float64, large, clockwise bool, to geom.Point) {
	half := p.at.Sub(to).Mul(0.5).Rotate(-tilt)
	half = geom.Pt(half.X/radii.X, half.Y/radii.Y)
	if reach := half.Len(); !(reach > 0) || math.IsInf(reach, 0) {
		p.line(to)
		return
	} else if reach > 1 {
		radii, half = radii.Mul(reach), half.Unit()
	}
	centre := half.Perp().Mul(math.Sqrt(max(0, 1/half.Dot(half)-1)))
	if large != clockwise {
		centre = centre.Mul(-1)
	}
	middle := p.at.Lerp(to, 0.5)
	place := func(u geom.Point) geom.Point {
		return geom.Pt((centre.X+u.X)*radii.X, (centre.Y+u.Y)*radii.Y).Rotate(tilt).Add(middle)
	}
	u := half.Sub(centre)
	sweep := math.Mod(u.AngleTo(half.Add(centre).Mul(-1))+2*math.Pi, 2*math.Pi)
	if !clockwise {
		sweep -= 2 * math.Pi
	}
	const parts = 8 // a cubic follows 45° of a circle to four millionths of its radius
	arm := 4.0 / 3 * math.Tan(sweep/parts/4)
	for range parts {
		next := u.Rotate(sweep / parts)
		p.cubic(place(u.Add(u.Perp().Mul(arm))), place(next.Sub(next.Perp().Mul(arm))), place(next))
		u = next
	}
	p.at = to
}
