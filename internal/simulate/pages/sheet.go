package pages

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// Cell is the truth about one cell.
type Cell struct {
	Digit   int  // 0 if it is empty or holds only pencil marks
	Written bool // by hand
	Foreign bool // it holds a letter, which no sudoku does
}

// Sheet is a grid seen square on, with a margin of one cell.
type Sheet struct {
	Picture *raster.Gray
	Pitch   float64 // from one line to the next, px
	Cells   [81]Cell
}

// Corners returns a cell's corners, clockwise from its top left.
func (s *Sheet) Corners(cell int) [4]geom.Point {
	x, y, p := float64(1+cell%9)*s.Pitch, float64(1+cell/9)*s.Pitch, s.Pitch
	return [4]geom.Point{{X: x, Y: y}, {X: x + p, Y: y}, {X: x + p, Y: y + p}, {X: x, Y: y + p}}
}

// press holds one sheet's style while it is drawn.
type press struct {
	canvas
	dice
	kit            *Kit
	pitch          float64
	screen         bool    // an app, rather than paper
	paper, pigment float64 // levels
	grounds        [81]float64
	faces          [2]*face // for givens and for entries
	height         float64  // of printed digits
	stretch        float64
	shift          geom.Point // of printed digits from their cells' centres
	hand           hand
	effect         effect
}

// effect is how printed digits are dressed up. The zero value is plain.
type effect struct {
	outline  float64    // width of the rim round hollow digits
	shadow   geom.Point // offset of a drop shadow
	oldStyle bool       // figures rise and descend like lower-case letters
	ringed   float64    // share of the digits that have a ring round them
}

func (p *press) randomEffect() effect {
	e := effect{oldStyle: p.Chance(0.05), ringed: p.Sometimes(0.06, p.Between(0.2, 0.8))}
	switch {
	case p.screen && p.Chance(0.08) && p.pitch*p.height > 14: // px; smaller ones would fill in
		e.outline = p.Between(0.022, 0.045)
	case p.screen && p.Chance(0.12):
		e.shadow = geom.Polar(p.Between(0.5, 1.6)).Mul(p.Between(0.02, 0.06))
	}
	return e
}

func (k *Kit) newPress(d dice, pitch float64, screen bool) *press {
	side := int(11*pitch) + 1
	p := &press{
		canvas: canvas{raster.New[float32](side, side)}, dice: d, kit: k, pitch: pitch, screen: screen,
		paper: d.Between(170, 255), pigment: d.Between(0, 70), faces: [2]*face{k.face(d), k.face(d)},
		height: d.Between(0.33, 0.74) + d.Sometimes(0.15, 0.13), stretch: d.AnyScale(0.85, 1.18),
		shift: geom.Pt(d.about(0.02), d.about(0.035)),
	}
	if d.Chance(0.6) {
		p.faces[1] = p.faces[0]
	}
	if screen && d.Chance(0.45) { // a dark theme
		p.paper, p.pigment = d.Between(0, 90), d.Between(180, 255)
	}
	p.hand = newHand(d, pitch, p.pigment)
	p.clear()
	return p
}

func (p *press) clear() {
	for i := range p.Pix {
		p.Pix[i] = float32(p.paper)
	}
	for i := range p.grounds {
		p.grounds[i] = p.paper
	}
}

// tone is the level a share of the way from the paper to the print.
func (p *press) tone(share float64) float64 { return p.paper + (p.pigment-p.paper)*share }

func (p *press) centre(cell int) geom.Point {
	return geom.Pt(float64(cell%9)+1.5, float64(cell/9)+1.5).Mul(p.pitch)
}

// Sheet renders random digits in a random style, spoiled as by a camera or by
// scaling a screenshot. It is for training: the digits ignore the rules.
func (k *Kit) Sheet(seed uint64) *Sheet {
	d := newDice(seed)
	p := k.newPress(d, min(d.AnyScale(15, 60), d.Between(36, 46)), d.Chance(0.3))
	sheet := &Sheet{Pitch: p.pitch}
	p.effect = p.randomEffect()
	p.shadeCells()
	if !p.screen {
		p.showThrough()
	}
	p.rule(p.randomRules())
	written, noted := d.Sometimes(0.7, d.Between(0.5, 0.9)), d.Sometimes(0.6, d.Between(0.3, 0.9))
	for i := range sheet.Cells {
		cell := &sheet.Cells[i]
		switch {
		case d.Chance(0.015):
			cell.Foreign = true
			p.stamp(pick(d, p.faces[0].letters), p.printedPose(i), p.inkOn(i, 1), false)
		case d.Chance(0.3):
			p.leaveEmpty(i, noted)
		default:
			cell.Digit, cell.Written = d.digit(), !p.screen && d.Chance(written)
			p.fill(i, *cell, noted)
		}
	}
	p.clutter()
	sheet.Picture = spoil(d, p.Float, p.pitch, p.screen)
	return sheet
}

// shadeCells tints alternate boxes and highlights single cells.
func (p *press) shadeCells() {
	alternate, tint := p.Chance(0.3), p.Between(0.05, 0.3)
	highlighted := p.Sometimes(0.15, 0.15)
	half, corner := p.pitch/2, 0.0
	if p.screen {
		highlighted = p.Between(0, 0.5)
		if p.Chance(0.4) {
			half = p.pitch * p.Between(0.42, 0.5)
			corner = half * min(1, p.Between(0.1, 1.5))
		}
	}
	if p.screen && p.Chance(0.12) { // every cell fades from top to bottom
		const bands = 10
		paint, rising := ink{p.tone(p.Between(0.1, 0.4)), 1}, p.Sometimes(0.5, 1)
		for k := range 9 * bands {
			top := geom.Pt(1, 1+float64(k)/bands).Mul(p.pitch)
			paint.opacity = math.Abs(rising - float64(k%bands)/bands)
			p.rectangle(geom.Box{Min: top, Max: top.Add(geom.Pt(9, 1.0/bands).Mul(p.pitch))}, paint)
		}
	}
	for i := range p.grounds {
		if alternate && (i/27+i%9/3)%2 == 1 {
			p.grounds[i] = p.tone(tint)
			p.rectangle(geom.Box{Min: p.centre(i), Max: p.centre(i)}.Grow(p.pitch/2), ink{p.grounds[i], 1})
		}
		if p.Chance(highlighted) {
			p.grounds[i] = p.tone(p.Between(0.05, 0.35) + p.Sometimes(0.25, p.Between(0.1, 0.6)))
			p.tile(p.centre(i), half, corner, 0, ink{p.grounds[i], 1})
		}
		if p.screen && p.Chance(0.03) { // the cursor
			p.tile(p.centre(i), half, corner, p.pitch*p.Between(0.03, 0.1), ink{p.tone(p.Between(0.3, 1)), 1})
		}
	}
}

// showThrough draws the ghost of the next page's puzzle, or of the other side of this one.
func (p *press) showThrough() {
	if p.Chance(0.15) {
		paint, shift := ink{p.pigment, p.Between(0.015, 0.09)}, p.jitter(0.1*p.pitch)
		for cell := range 81 {
			at := p.printedPose(cell)
			if p.Chance(0.6) {
				at.centre = at.centre.Add(shift)
				p.stamp(p.faces[0].digits[p.digit()], at, paint, p.Chance(0.3))
			}
		}
		return
	}
	if !p.Chance(0.4) {
		return
	}
	back, height, paint := p.kit.face(p.dice), p.Between(0.2, 0.7)*p.pitch, ink{p.pigment, p.Between(0.02, 0.12)}
	for range 120 {
		glyph := back.digits[p.digit()]
		if p.Chance(0.5) {
			glyph = pick(p.dice, back.letters)
		}
		at := geom.Pt(p.Between(1, 10), p.Between(1, 10)).Mul(p.pitch)
		p.stamp(glyph, newPose(at, height, -1, 0, 0), paint, true)
	}
}

// rules is the style of a grid's lines.
type rules struct {
	thin, thick       float64
	thinInk, thickInk ink
	dash              float64 // length of the thin lines' dashes, or 0 if they are solid
	borderless        bool
}

func (p *press) randomRules() rules {
	r := rules{
		thin: p.AnyScale(0.012, 0.05), thick: p.AnyScale(0.04, 0.13),
		thinInk: ink{p.tone(p.Between(0.25, 1)), 1}, thickInk: ink{p.tone(p.Between(0.6, 1)), 1},
		dash: p.Sometimes(0.1, p.Between(0.05, 0.12)), borderless: p.Chance(0.1),
	}
	if p.screen && p.Chance(0.25) { // gaps between tiles
		r.thinInk.level = p.tone(-p.Between(0.1, 0.3))
		r.thick *= p.Between(1, 2)
		if p.Chance(0.5) {
			r.thickInk = r.thinInk
		}
	}
	if p.screen && p.Chance(0.2) { // all but invisible
		r.thinInk.level = p.tone(p.Between(0, 0.15))
	}
	return r
}

func (p *press) rule(r rules) {
	for _, line := range []int{1, 2, 4, 5, 7, 8, 3, 6, 0, 9} {
		width, paint, step, length := r.thick, r.thickInk, 9.0, 9+r.thick
		if line%3 != 0 {
			width, paint, length = r.thin, r.thinInk, 9
			if r.dash > 0 {
				width, step, length = max(r.thin, 0.03), 2*r.dash, r.dash
			}
		}
		if r.borderless && line%9 == 0 {
			continue
		}
		for from := 0.0; from < 9; from += step {
			low := geom.Pt(1+from-width/2, float64(1+line)-width/2).Mul(p.pitch)
			high := low.Add(geom.Pt(length, width).Mul(p.pitch))
			p.rectangle(geom.Box{Min: low, Max: high}, paint)
			p.rectangle(geom.Box{Min: geom.Pt(low.Y, low.X), Max: geom.Pt(high.Y, high.X)}, paint)
		}
	}
}

// inkOn returns an ink that shows on a cell's ground.
func (p *press) inkOn(cell int, strength float64) ink {
	const leastContrast = 70
	ground := p.grounds[cell]
	if math.Abs(p.pigment-ground) < leastContrast || p.screen && math.Abs(p.paper-ground) > 45 && p.Chance(0.4) {
		return ink{p.paper, 1}
	}
	return ink{p.pigment, strength}
}

func (p *press) printedPose(cell int) pose {
	centre := p.centre(cell).Add(p.shift.Add(p.jitter(0.012)).Mul(p.pitch))
	return newPose(centre, p.pitch*p.height*p.AnyScale(0.95, 1.05), p.stretch, 0, 0)
}

// print sets a digit with the sheet's effect.
func (p *press) print(cell int, face *face, digit int, paint ink) {
	at := p.printedPose(cell)
	if p.effect.oldStyle {
		switch digit {
		case 1, 2:
			at.down = at.down.Mul(0.75)
		case 6, 8:
			at.centre = at.centre.Sub(at.down.Mul(0.12))
		default:
			at.centre = at.centre.Add(at.down.Mul(0.12))
		}
	}
	moved := func(by geom.Point, paint ink) {
		p.stamp(face.digits[digit], pose{at.centre.Add(by.Mul(p.pitch)), at.across, at.down}, paint, false)
	}
	if p.effect.shadow != (geom.Point{}) {
		moved(p.effect.shadow, ink{p.Sometimes(0.2, 255), 0.45})
	}
	if p.effect.outline > 0 {
		for k := range 8 {
			moved(geom.Polar(float64(k)*math.Pi/4).Mul(p.effect.outline), paint)
		}
		paint = ink{p.tone(p.Between(-0.2, 0.3)), 1}
	}
	moved(geom.Point{}, paint)
}

func (p *press) fill(i int, cell Cell, noted float64) {
	if p.Chance(p.effect.ringed) {
		half := p.pitch * p.Between(0.4, 0.48)
		p.tile(p.centre(i), half, half, p.pitch*p.Between(0.015, 0.05), p.inkOn(i, p.Between(0.5, 1)))
	}
	if !cell.Written {
		face, strength := p.faces[0], 1.0
		if p.Chance(0.35) { // another colour
			face, strength = p.faces[1], p.Between(0.4, 1)
		}
		p.print(i, face, cell.Digit, p.inkOn(i, strength))
		p.speckle(i)
		return
	}
	if p.Chance(noted / 4) {
		p.writeNotes(i, 0.27)
	}
	if p.Chance(0.06) {
		p.erased(i, p.hand.paint.opacity*p.Between(0.1, 0.3))
	}
	h := p.hand
	h.paint.level = p.inkOn(i, 1).level
	height, stray := max(0.3, min(h.height*p.AnyScale(0.85, 1.18), 1)), p.jitter(h.wander)
	// A small digit is an entry only near the middle. Toward the edge it is a note.
	if farthest := height - 0.17; stray.Len() > farthest {
		stray = stray.Unit().Mul(farthest)
	}
	if p.Chance(0.03) { // a first try, scribbled out
		aside := geom.Polar(p.Between(0, 2*math.Pi))
		p.scribble(p.centre(i).Add(aside.Mul(0.33*p.pitch)), p.Between(0.05, 0.09), 8+p.IntN(12))
		height, stray = min(height, 0.55), aside.Mul(-0.14)
	}
	h.write(p.canvas, p.dice, p.kit, cell.Digit, p.centre(i).Add(stray.Mul(p.pitch)), height*p.pitch)
	p.speckle(i)
}
