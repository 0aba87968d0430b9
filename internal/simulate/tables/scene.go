package tables

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// A thing is a card or other flat object on the table. Lengths are millimetres.
type thing struct {
	centre, turn          geom.Point // turn is the unit vector of its x axis
	halfWidth, halfHeight float64
	bend                  float64 // how far its ends seem to swing sideways
	paper                 paint.RGB
	design                shader
}

const cornerRadius = 3.5 // mm

func (t *thing) onTable(p geom.Point) geom.Point { return t.centre.Add(p.Turn(t.turn)) }

func (t *thing) corners() geom.Polygon {
	w, h := t.halfWidth, t.halfHeight
	return geom.Polygon{{X: -w, Y: -h}, {X: w, Y: -h}, {X: w, Y: h}, {X: -w, Y: h}}.Map(t.onTable)
}

// A scene is a lit table with things on it, the last on top.
type scene struct {
	surface shader
	things  []thing
	light   light
	rim     float64 // depth of the thin shadow round each thing, 0 to 1
}

func (s *scene) at(p geom.Point, pixel float64) paint.RGB {
	return s.light.shine(s.under(len(s.things), p, pixel), p.X, p.Y)
}

// under is the colour at p with only the first n things on the table.
func (s *scene) under(n int, p geom.Point, pixel float64) paint.RGB {
	const rimWidth = 0.8 // mm
	for i := n - 1; i >= 0; i-- {
		t := &s.things[i]
		dx, dy := p.X-t.centre.X, p.Y-t.centre.Y
		x, y := dx*t.turn.X+dy*t.turn.Y, dy*t.turn.X-dx*t.turn.Y
		if math.Abs(y) > t.halfHeight+rimWidth+pixel {
			continue
		}
		x += t.bend * y * y / (t.halfHeight * t.halfHeight)
		distance := roundedBox(x, y, t.halfWidth, t.halfHeight, cornerRadius)
		if distance > rimWidth+pixel {
			continue
		}
		face := t.paper.Times(t.design(x, y, pixel))
		if distance < -pixel/2 {
			return face
		}
		below := s.under(i, p, pixel).Scale(1 - s.rim*paint.Covered(distance-rimWidth/2, rimWidth+pixel))
		return below.Mix(face, paint.Covered(distance, pixel))
	}
	return s.surface(p.X, p.Y, pixel)
}

// lay puts a card of the deck's size on top.
func (s *scene) lay(d paint.Dice, k deck, design shader, centre geom.Point, angle float64) {
	s.things = append(s.things, thing{
		centre: centre, turn: geom.Polar(angle), halfWidth: k.halfWidth, halfHeight: k.halfHeight,
		bend: d.Within(1) * d.MostlyLow(0, 2.5), paper: paint.Grey(d.Between(0.96, 1)), design: design,
	})
}
