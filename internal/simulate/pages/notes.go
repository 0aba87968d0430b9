package pages

import "puzzler/internal/geom"

// leaveEmpty draws what a cell without a digit may still hold.
func (p *press) leaveEmpty(cell int, noted float64) {
	switch {
	case p.Chance(noted) && (p.screen || p.Chance(0.1)):
		p.printNotes(cell)
	case p.screen:
	case p.Chance(noted / 15):
		p.dotNotes(cell)
	case p.Chance(noted):
		p.writeNotes(cell, 0.55)
	case p.Chance(0.08):
		p.erased(cell, p.Between(0.02, 0.08))
	}
	p.speckle(cell)
}

// printNotes draws an app's candidates: each in its own place, or in one row.
func (p *press) printNotes(cell int) {
	paint, height := p.inkOn(cell, p.Between(0.35, 1)), p.Between(0.15, 0.28)
	picked, round := p.Sometimes(0.25, 0.5), p.Sometimes(0.5, 1)
	note := func(digit int, at geom.Point) {
		centre, paint := p.centre(cell).Add(at.Mul(p.pitch)), paint
		half := p.pitch * p.Between(0.13, 0.17)
		if p.Chance(picked) { // on a patch of colour
			p.tile(centre, half, round*half, 0, ink{paint.level, p.Between(0.3, 1)})
			if p.Chance(0.6) {
				paint = ink{p.grounds[cell], 1}
			}
		}
		p.stamp(p.faces[1].digits[digit], newPose(centre, height*p.pitch, 1, 0, 0), paint, false)
	}
	if p.Chance(0.25) {
		count, y := 1+p.IntN(5), -p.Sometimes(0.5, 0.28)
		step := min(0.8*height, 0.85/float64(count))
		for k := range count {
			note(p.digit(), geom.Pt((float64(k)-float64(count-1)/2)*step, y))
		}
		return
	}
	spacing := p.Between(0.25, 0.32)
	for _, k := range p.Perm(9)[:1+p.IntN(3+p.IntN(7))] {
		note(k+1, geom.Pt(float64(k%3-1), float64(k/3-1)).Mul(spacing))
	}
}

// dotNotes draws candidates as dots, each in its digit's place.
func (p *press) dotNotes(cell int) {
	for _, k := range p.Perm(9)[:1+p.IntN(5)] {
		place := geom.Pt(float64(k%3-1), float64(k/3-1)).Mul(0.32).Add(p.jitter(0.03))
		p.scribble(p.centre(cell).Add(place.Mul(p.pitch)), 0.015, 3)
	}
}

// writeNotes draws a player's candidates. Only a row of them is ever as tall as
// tallest, since a single digit of that size is an entry.
func (p *press) writeNotes(cell int, tallest float64) {
	const tallestSingle = 0.35
	note := func(at geom.Point, height float64) {
		p.hand.write(p.canvas, p.dice, p.kit, p.digit(), p.centre(cell).Add(at.Mul(p.pitch)), height*p.pitch)
	}
	if p.Chance(0.45) { // round the edge
		height := p.Between(0.18, min(tallest, tallestSingle))
		for _, k := range p.Perm(8)[:1+p.IntN(1+p.IntN(4))] {
			place := geom.Pt(float64("01202012"[k]-'0')-1, float64("00011222"[k]-'0')-1)
			note(place.Mul(p.Between(0.34, 0.46)-height/3).Add(p.jitter(0.025)), height)
		}
		return
	}
	height := p.Between(0.2, tallest)
	y := -0.45 + height/2 + p.Sometimes(tallest-0.2, p.Between(0, 0.85-height))
	for count := 2 + p.IntN(3); count > 0 && y+height/2 < 0.5; count = int(p.Sometimes(0.3, p.Between(1, 4))) {
		step := min(height*p.Between(0.6, 0.9), 0.9/float64(count))
		x := -0.45 + step/2 + p.Between(0, 0.9-step*float64(count))
		for k := range count {
			note(geom.Pt(x+float64(k)*step, y+p.about(0.02)), height*p.AnyScale(0.9, 1.1))
		}
		if p.Chance(0.12) { // one struck out
			p.scribble(p.centre(cell).Add(geom.Pt(x, y).Mul(p.pitch)), height/3, 2+p.IntN(6))
		}
		y += 1.1 * height
	}
}

func (p *press) scribble(centre geom.Point, reach float64, turns int) {
	path := make([]geom.Point, turns)
	for i := range path {
		path[i] = centre.Add(p.jitter(reach * p.pitch))
	}
	p.stroke([][]geom.Point{path}, p.hand.radius, p.hand.paint, steady)
}

// erased draws what a rubber left of a digit.
func (p *press) erased(cell int, opacity float64) {
	h := p.hand
	h.paint.opacity, h.radius, h.unsteady = opacity, p.pitch*p.Between(0.03, 0.07), 0.8
	h.write(p.canvas, p.dice, p.kit, p.digit(), p.centre(cell).Add(p.jitter(0.06*p.pitch)), h.height*p.pitch)
}

// speckle adds the dots and slips that a resting pen leaves, and now and then a ring round the cell.
func (p *press) speckle(cell int) {
	if !p.screen && p.Chance(0.012) {
		half := p.pitch * p.Between(0.4, 0.5)
		p.tile(p.centre(cell).Add(p.jitter(0.02*p.pitch)), half, half, 2*p.hand.radius, p.hand.paint)
	}
	for !p.screen && p.Chance(0.08) {
		p.scribble(p.centre(cell).Add(p.jitter(0.25*p.pitch)), p.AnyScale(0.005, 0.06), 2)
	}
}
