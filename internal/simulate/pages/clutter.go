package pages

import (
	"math"

	"puzzler/internal/geom"
)

func steady(geom.Point) float64 { return 1 }

// clutter draws what lies over a finished grid and is none of its digits.
func (p *press) clutter() {
	if p.Chance(0.05) {
		p.slashes()
	}
	if p.Chance(0.04) {
		p.watermark()
	}
	if p.screen && p.Chance(0.2) {
		p.badges()
	}
	if p.screen && p.Chance(0.3) {
		p.pointer(p.centre(p.IntN(81)).Add(p.jitter(0.2 * p.pitch)))
	}
}

// slashes cross cells from corner to corner, as diagonals do and as apps mark a wrong entry.
func (p *press) slashes() {
	radius, paint := p.pitch*p.Between(0.01, 0.03), ink{p.tone(p.Between(0.3, 0.9)), 1}
	for range 30 {
		centre, reach := p.centre(p.IntN(81)), geom.Pt(pick(p.dice, []float64{-1, 1}), 1).Mul(p.pitch*p.Between(0.48, 0.6))
		p.stroke([][]geom.Point{{centre.Sub(reach), centre.Add(reach)}}, radius, paint, steady)
	}
}

// watermark draws lines of pale lettering.
func (p *press) watermark() {
	face, height, turn := p.kit.face(p.dice), p.pitch*p.AnyScale(0.25, 0.9), p.Sometimes(0.4, p.about(0.5))
	paint := ink{p.tone(p.Between(0.3, 0.6)), p.Between(0.15, 0.6)}
	for range 6 {
		at := geom.Pt(p.Between(0, 7), p.Between(1, 10)).Mul(p.pitch)
		for range 10 {
			p.stamp(pick(p.dice, face.letters), newPose(at, height, 1, 0, turn), paint, false)
			at = at.Add(geom.Polar(turn).Mul(height))
		}
	}
}

// badges are the dots and flags that apps put in a cell's corner.
func (p *press) badges() {
	half := p.pitch * p.Between(0.06, 0.13)
	corner := geom.Pt(1, 1).Rotate(float64(p.IntN(4)) * math.Pi / 2).Mul(p.pitch*p.Between(0.42, 0.5) - half)
	round, paint := p.Sometimes(0.6, half), ink{p.tone(p.Between(0.4, 1)), 1}
	for range 20 {
		p.tile(p.centre(p.IntN(81)).Add(corner), half, round, 0, paint)
	}
}

// pointer draws a mouse's arrow.
func (p *press) pointer(tip geom.Point) {
	size := p.pitch * p.Between(0.25, 0.5)
	at := func(x, y float64) geom.Point { return tip.Add(geom.Pt(x, y).Mul(size)) }
	arrow := [][]geom.Point{{tip, at(0, 0.8), at(0.55, 0.55), tip, at(0.45, 1)}}
	inside := p.Sometimes(0.6, 255)
	p.stroke(arrow, 0.15*size, ink{255 - inside, 1}, steady)
	p.stroke(arrow, 0.09*size, ink{inside, 1}, steady)
}
