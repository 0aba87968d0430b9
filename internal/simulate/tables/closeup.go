package tables

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// CloseUp is a small photo with a guess at where a card lies, as rough as a card finder's.
type CloseUp struct {
	Image image.Image
	Pose
	IsCard bool // whether the guess is centred on a SET card, the right way round
	Face   Face
}

// Pose places a card by its symbols.
type Pose struct {
	Centre geom.Point
	Along  geom.Point // from a symbol's centre to its end
	Across geom.Point // from one symbol's centre to the next
}

// A guess is a Pose in millimetres on the table.
type guess struct{ centre, along, across geom.Point }

func (g guess) seenThrough(toPicture geom.Homography) Pose {
	span := func(v geom.Point) geom.Point {
		return toPicture.Apply(g.centre.Add(v)).Sub(toPicture.Apply(g.centre.Sub(v))).Mul(0.5)
	}
	return Pose{toPicture.Apply(g.centre), span(g.along), span(g.across)}
}

// RenderCloseUp renders a card, a wrong guess at a card, or something else.
// The picture reaches reach.X times Along and reach.Y times Across from the centre, unless its frame cuts the card.
func RenderCloseUp(seed uint64, reach geom.Point) CloseUp {
	d := newDice(seed)
	k, shot := randomDeck(d), CloseUp{Face: faceOf(d.IntN(81))}
	s := &scene{surface: AnySurface.shader(d), rim: d.Between(0, 0.4), light: randomLight(d, 50)}
	s.lay(d, k, k.design(shot.Face), geom.Point{}, 0)
	g := guess{along: geom.Pt(k.symbols[shot.Face[3]].a, 0), across: geom.Pt(0, k.pitch)}
	switch kind := d.Float64(); {
	case kind < 0.76:
		shot.IsCard = true
		s.addNeighbours(d, k)
	case kind < 0.85:
		g = g.mistaken(d, k)
		s.addNeighbours(d, k)
	default:
		g = s.replaceWithDecoy(d, k)
	}
	g = g.roughened(d, shot.Face[0] == 0 || !shot.IsCard)

	scale := d.Between(0.4, 1.4) // pixels a millimetre
	if !shot.IsCard {
		scale = d.Between(0.3, 1.2) // false finds tend to be small
	}
	scale *= max(1, standardDeck().symbols[2].a/k.symbols[2].a) // Small symbols are photographed closer.
	squash := 1 - d.MostlyLow(0, 0.35)
	toPicture := geom.NewRigid(d.Within(0.15), geom.Point{}).Homography().
		Then(geom.Homography{scale, 0, 0, 0, scale * squash, 0, d.Within(0.001), d.Within(0.0015), 1})
	box := geom.Bounds(g.corners(reach).Map(toPicture.Apply)).Grow(2)
	if d.Chance(0.15) {
		box = cut(d, box, geom.Bounds(guess{along: g.along, across: g.across}.corners(geom.Pt(0.8, 0.2+0.5*float64(shot.Face[0]))).Map(toPicture.Apply)))
	}
	toPicture = toPicture.Then(geom.Scaling(1, box.Min.Mul(-1)))
	shot.Image = randomCamera(d).shoot(d, s, max(int(box.Size().X), 8), max(int(box.Size().Y), 8), toPicture.Inverse())
	shot.Pose = g.seenThrough(toPicture)
	return shot
}

func (g guess) corners(reach geom.Point) geom.Polygon {
	u, v := g.along.Mul(reach.X), g.across.Mul(reach.Y)
	return geom.Polygon{u.Add(v), u.Sub(v), v.Sub(u), u.Add(v).Mul(-1)}.Map(g.centre.Add)
}

// cut moves one side of box in towards keep.
func cut(d paint.Dice, box, keep geom.Box) geom.Box {
	moved := geom.Box{Min: box.Min.Lerp(keep.Min, d.Float64()), Max: box.Max.Lerp(keep.Max, d.Float64())}
	switch d.IntN(4) {
	case 0:
		box.Min.X = moved.Min.X
	case 1:
		box.Min.Y = moved.Min.Y
	case 2:
		box.Max.X = moved.Max.X
	default:
		box.Max.Y = moved.Max.Y
	}
	return box
}

// roughened adds a finder's errors. A lone symbol tells less about its card than a row of them does.
func (g guess) roughened(d paint.Dice, lone bool) guess {
	stretch, shear := 0.1, 0.07
	if lone {
		stretch, shear = 0.28, 0.5
	}
	return guess{
		centre: g.centre.Add(g.along.Mul(0.18 * d.Within(1) * d.Float64())).Add(g.across.Mul(0.14 * d.Within(1) * d.Float64())),
		along:  g.along.Mul(d.Between(0.82, 1.16)).Rotate(0.3 * d.Within(1) * d.Float64()),
		across: g.across.Mul(1 + d.Within(stretch)).Rotate(shear * d.Within(1) * d.Float64()),
	}
}

// mistaken is a guess that is off centre, turned, or takes a whole row of symbols or a part of one for a symbol.
func (g guess) mistaken(d paint.Dice, k deck) guess {
	sign := float64(1 - 2*d.IntN(2))
	switch d.IntN(10) {
	case 0:
		g.centre.Y = sign * k.pitch * d.Between(1.4, 2)
	case 1:
		g.centre.X = sign * d.Between(14, 35)
	case 2:
		size := d.Between(0.8, 2.2)
		g.along, g.across = g.along.Perp().Mul(size), g.across.Perp().Mul(size*d.Between(0.9, 1.5))
	case 3:
		size := d.Between(0.25, 0.5)
		g = guess{geom.Pt(d.Within(20), d.Within(30)), g.along.Mul(size), g.across.Mul(size)}
	case 4, 5:
		g.centre.Y = sign * k.pitch
	default:
		g.centre.Y = sign * k.pitch / 2
	}
	return g
}

// addNeighbours lays cards beside the first, some of them touching it or overlapping its margin.
func (s *scene) addNeighbours(d paint.Dice, k deck) {
	for _, side := range []geom.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if d.Chance(0.5) {
			continue
		}
		gap := d.Between(-8, 12)
		centre := geom.Pt(side.X*(2*k.halfWidth+gap), side.Y*(2*k.halfHeight+gap)).Add(side.Perp().Mul(d.Within(20)))
		s.lay(d, k, k.design(faceOf(d.IntN(81))), centre, d.Within(0.15))
		if last := len(s.things) - 1; d.Chance(0.5) {
			s.things[0], s.things[last] = s.things[last], s.things[0]
		}
	}
}

// replaceWithDecoy reprints the scene's only card, and returns what a finder would make of its central mark.
func (s *scene) replaceWithDecoy(d paint.Dice, k deck) guess {
	card := &s.things[0]
	var mark decoy
	var centre geom.Point
	switch d.IntN(10) {
	case 0:
		mark, centre.X, centre.Y = playingCard(d, false)
		card.design = mark.design
		if d.Chance(0.7) {
			return guess{centre, geom.Pt(0, mark.b), geom.Pt(2.8*mark.a, 0)}
		}
	case 1, 2, 3:
		mark = writing(d)
	case 4, 5:
		mark = oddMarks(d)
	case 6, 7:
		mark = smudge(d)
	default:
		mark = decoy{func(_, _, _ float64) paint.RGB { return paint.Grey(1) }, 20, 9}
		if kind := d.IntN(4); kind == 0 {
			mark.design = boxLid(d)
		} else if kind > 1 {
			mark.design = AnySurface.shader(d)
		}
	}
	card.design = mark.design
	if centre == (geom.Point{}) && d.Chance(0.6) {
		card.halfWidth, card.halfHeight = math.Max(k.halfWidth, d.Between(0, 90)), math.Max(k.halfHeight, d.Between(0, 130))
	}
	return guess{centre, geom.Pt(mark.a, 0), geom.Pt(0, 2.8*mark.b)}
}
