package format

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
)

// STL writes each piece of a sheet as a closed solid standing on z = 0, in millimetres.
func STL(w io.Writer, s sheet.Sheet, thickness float64) error {
	facets := 0
	for _, piece := range s.Pieces {
		facets += 4*len(piece.Ring()) - 4
	}
	out := bufio.NewWriter(w)
	writeHeader(out, facets)
	for _, piece := range s.Pieces {
		m, ring := mesh{height: s.Size.Y}, piece.Ring()
		m.face(ring, 0, -1)
		m.face(ring, thickness, 1)
		m.wall(ring, 0, thickness)
		if m.broken {
			return fmt.Errorf("piece %d cannot be made into a solid; try another seed", piece.Index+1)
		}
		if _, err := out.Write(m.data); err != nil {
			return err
		}
	}
	return out.Flush()
}

// TraySTL writes a tray's frame, on a floor as thick as itself, as one solid.
func TraySTL(w io.Writer, frame sheet.Sheet, thickness float64) error {
	outer, opening := shape.Tidy(frame.Strokes[sheet.Outline][0]), shape.Tidy(frame.Strokes[sheet.Cut][0])
	m := mesh{height: frame.Size.Y}
	m.face(outer, 0, -1)
	m.face(opening, thickness, 1)
	for _, half := range halves(outer, opening) {
		m.face(half, 2*thickness, 1)
	}
	m.wall(outer, 0, 2*thickness)
	m.wall(shape.Reversed(opening), thickness, 2*thickness)
	if m.broken {
		return errors.New("the tray cannot be made into a solid; try another size")
	}
	out := bufio.NewWriter(w)
	writeHeader(out, len(m.data)/facetBytes)
	_, _ = out.Write(m.data) // Flush reports any error
	return out.Flush()
}

// halves parts what lies between a convex ring and one inside it into two simple rings.
func halves(outer, inner geom.Polygon) [2]geom.Polygon {
	extreme := func(ring geom.Polygon, sign float64) int {
		return slices.Index(ring, slices.MaxFunc(ring, func(a, b geom.Point) int { return cmp.Compare(sign*a.X, sign*b.X) }))
	}
	arc := func(ring geom.Polygon, sign float64) []geom.Point {
		from, to := extreme(ring, -sign), extreme(ring, sign)
		return slices.Concat(ring[from:], ring[:from])[:(to-from+len(ring))%len(ring)+1]
	}
	return [2]geom.Polygon{append(arc(outer, 1), shape.Reversed(arc(inner, 1))...), append(arc(outer, -1), shape.Reversed(arc(inner, -1))...)}
}

const facetBytes = 50

func writeHeader(out io.Writer, facets int) {
	fmt.Fprintf(out, "%-80s%s", "puzzler jigsaw, millimetres", binary.LittleEndian.AppendUint32(nil, uint32(facets)))
}

// mesh is facets, anticlockwise from outside, with y turned to point up on a sheet of the given height.
type mesh struct {
	height float64
	data   []byte
	broken bool // some ring was not simple
}

type vector = [3]float64

func (m *mesh) at(p geom.Point, z float64) vector { return vector{p.X, m.height - p.Y, z} }

func (m *mesh) facet(normalAndCorners ...vector) {
	for _, v := range normalAndCorners {
		for _, x := range v {
			m.data = binary.LittleEndian.AppendUint32(m.data, math.Float32bits(float32(x)))
		}
	}
	m.data = append(m.data, 0, 0)
}

// face adds a level ring that faces up, for a way of 1, or down, for -1.
func (m *mesh) face(ring geom.Polygon, z, way float64) {
	triangles, ok := shape.Triangulate(ring)
	m.broken = m.broken || !ok
	for _, t := range triangles {
		if way > 0 {
			t[0], t[2] = t[2], t[0]
		}
		m.facet(vector{0, 0, way}, m.at(ring[t[0]], z), m.at(ring[t[1]], z), m.at(ring[t[2]], z))
	}
}

func (m *mesh) wall(ring geom.Polygon, low, high float64) {
	for i, p := range ring {
		next := ring.At(i + 1)
		along := next.Sub(p).Unit()
		outward := vector{along.Y, along.X, 0}
		m.facet(outward, m.at(next, low), m.at(p, low), m.at(p, high))
		m.facet(outward, m.at(next, low), m.at(p, high), m.at(next, high))
	}
}
