// Package tables renders photos of SET cards on a table, with the truth about them.
// The same seed always gives the same picture.
package tables

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// Options says what to render. The zero value is twelve cards on any surface, with all else left to the seed.
type Options struct {
	Seed    uint64
	Cards   int // 1 to 81; 0 means 12
	Surface Surface
	Size    int   // the picture's longer side in pixels; 0 means 1200
	Suits   Suits // ordinary playing cards to lay in place of SET cards
}

// Suits chooses ordinary playing cards.
type Suits int

// The choices. Close up, a diamond pip is no different from a SET symbol, so a net cannot learn from it.
const (
	NoSuits Suits = iota
	AllSuits
	AllButDiamonds
)

// Card is the truth about one rendered card.
type Card struct {
	Face
	Pose
	Corners geom.Polygon
}

// Table is a rendered photo. Cards lists its SET cards, row by row.
type Table struct {
	Image image.Image
	Cards []Card
}

// A deal is how the cards are laid out and looked at.
type deal struct {
	faces    []Face
	columns  int
	gap      float64 // mm between cards; below 0 they overlap
	untidy   float64 // radians that a card may be turned
	sideways bool
	turn     float64 // radians that the camera is turned
	tilt     float64 // radians from straight down
	margin   float64 // mm of table round the cards
	longSide int
	withBox  bool
	suits    Suits
}

// Render photographs a random table: deck, layout, light and camera all vary with the seed.
func Render(o Options) Table {
	d := newDice(o.Seed)
	if o.Cards == 0 {
		o.Cards = 12
	}
	if o.Size == 0 {
		o.Size = 1200
	}
	plan := deal{
		columns: int(math.Ceil(math.Sqrt(float64(o.Cards)))), gap: d.MostlyLow(-2, 25), untidy: d.MostlyLow(0.01, 0.12),
		sideways: d.Chance(0.4), turn: d.Within(1) * d.MostlyLow(0, 0.8), tilt: d.MostlyLow(0, 0.8),
		margin: d.MostlyLow(15, 110), longSide: o.Size, withBox: d.Chance(0.3), suits: o.Suits,
	}
	if d.Chance(0.25) {
		plan.untidy = math.Pi
	}
	for _, index := range d.Perm(81)[:o.Cards] {
		plan.faces = append(plan.faces, faceOf(index))
	}
	s := &scene{surface: o.Surface.shader(d), rim: d.Between(0, 0.3), light: randomLight(d, 45*float64(plan.columns))}
	return plan.photograph(d, s, randomDeck(d), randomCamera(d))
}

// Example photographs the standard deck on a wooden table in good light.
func Example() Table {
	d := newDice(3)
	plan := deal{columns: 4, gap: 13, untidy: 0.07, turn: 0.03, tilt: 0.3, margin: 24, longSide: 1400}
	for _, index := range []int{31, 74, 15, 54, 9, 44, 68, 29, 79, 21, 49, 4} {
		plan.faces = append(plan.faces, faceOf(index))
	}
	s := &scene{surface: wood(d, rgb(0.56, 0.36, 0.2)), rim: 0.45, light: light{cast: rgb(0.96, 0.94, 0.89), slopeX: -0.0003, slopeY: -0.0002}}
	return plan.photograph(d, s, standardDeck(), camera{blur: geom.Pt(0.2, 0.2), saturation: 1, grain: 0.006})
}

func (p deal) photograph(d paint.Dice, s *scene, k deck, c camera) Table {
	p.layOut(d, s, k)
	toPicture, w, h := p.view(s.things)
	var table Table
	for i, face := range p.faces {
		if p.suits == NoSuits {
			card := s.things[i]
			pose := guess{card.centre, card.turn.Mul(k.symbols[face[3]].a), card.turn.Perp().Mul(k.pitch)}.seenThrough(toPicture)
			table.Cards = append(table.Cards, Card{face, pose, card.corners().Map(toPicture.Apply)})
		}
	}
	if p.withBox {
		place := s.things[0].centre.Add(geom.Pt(-110, d.Within(30)))
		s.things = append(s.things, thing{centre: place, turn: geom.Polar(d.Within(3)), halfWidth: 34, halfHeight: 52, paper: paint.Grey(0.9), design: boxLid(d)})
	}
	table.Image = c.shoot(d, s, w, h, toPicture.Inverse())
	return table
}

func (p deal) layOut(d paint.Dice, s *scene, k deck) {
	step, angle := geom.Pt(2*k.halfWidth+p.gap, 2*k.halfHeight+p.gap), 0.0
	switch {
	case p.untidy > 1:
		step.X = step.Y + 6
		step.Y = step.X
	case p.sideways:
		step, angle = geom.Pt(step.Y, step.X), math.Pi/2
	}
	rows := (len(p.faces) + p.columns - 1) / p.columns
	for i, face := range p.faces {
		centre := geom.Pt(step.X*(float64(i%p.columns)-float64(p.columns-1)/2)+d.Within(2), step.Y*(float64(i/p.columns)-float64(rows-1)/2)+d.Within(2))
		design := k.design(face)
		if p.suits != NoSuits {
			card, _, _ := playingCard(d, p.suits == AllSuits)
			design = card.design
		}
		s.lay(d, k, design, centre, angle+d.Within(p.untidy))
	}
}

// view returns the map from the table to a picture that holds all the things, and that picture's size.
func (p deal) view(things []thing) (toPicture geom.Homography, w, h int) {
	var corners geom.Polygon
	for i := range things {
		corners = append(corners, things[i].corners()...)
	}
	distance := 1.2 * geom.Bounds(corners).Size().Len()
	sin, cos := math.Sincos(p.tilt)
	toPicture = geom.NewRigid(p.turn, geom.Point{}).Homography().Then(geom.Homography{1, 0, 0, 0, cos, 0, 0, -sin / distance, 1})
	box := geom.Bounds(corners.Map(toPicture.Apply)).Grow(p.margin)
	scale := float64(p.longSide) / max(box.Size().X, box.Size().Y)
	size := box.Size().Mul(scale)
	return toPicture.Then(geom.Scaling(scale, box.Min.Mul(-scale))), int(math.Round(size.X)), int(math.Round(size.Y))
}
