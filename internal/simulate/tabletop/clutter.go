package tabletop

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// round returns the outline whose distance from the origin at each angle is given.
func round(radius func(angle float64) float64) geom.Polygon {
	const points = 90
	outline := make(geom.Polygon, points)
	for i := range outline {
		angle := 2 * math.Pi * float64(i) / points
		outline[i] = geom.Polar(angle).Mul(radius(angle))
	}
	return outline
}

// slab returns a rectangle round the origin, with rounded corners.
func slab(width, height, radius float64) geom.Polygon {
	const steps = 8 // to a corner
	radius = min(radius, width/2, height/2)
	var outline geom.Polygon
	for k, corner := range [4]geom.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for step := range steps + 1 {
			centre := geom.Pt(corner.X*(width/2-radius), corner.Y*(height/2-radius))
			outline = append(outline, centre.Add(geom.Polar(math.Pi/2*(float64(k)+float64(step)/steps)).Mul(radius)))
		}
	}
	return outline
}

// cord returns a band of the given width that starts at the origin and bends by so many radians a unit.
func cord(d paint.Dice, length, width, bend float64) geom.Polygon {
	const steps = 40
	outline, at, heading := make(geom.Polygon, 2*steps), geom.Point{}, d.Within(math.Pi)
	wander := d.Blotches(length/3, length/3, 0)
	for i := range steps {
		way := geom.Polar(heading)
		side := way.Perp().Mul(width / 2 * math.Sqrt(min(float64(i)+0.1, steps-0.9-float64(i), 3)/3))
		outline[i], outline[2*steps-1-i] = at.Sub(side), at.Add(side)
		at, heading = at.Add(way.Mul(length/steps)), heading+bend*length/steps*wander(geom.Pt(float64(i)*length/steps, 0), 0)
	}
	return outline
}

func moved(outline geom.Polygon, angle float64, to geom.Point) geom.Polygon {
	return outline.Map(geom.NewRigid(angle, to).Apply)
}

// clutterShape returns the outlines of something that is no piece, though it may be as large and as crooked as one.
func clutterShape(d paint.Dice) []geom.Polygon {
	size := paint.Pick(d, d.Between(0.6, 1.6), d.AnyScale(0.25, 6))
	switch d.IntN(11) {
	case 0: // a coin, a mug or a lamp
		return []geom.Polygon{round(func(float64) float64 { return size / 2 })}
	case 1, 2: // a label, a card, a phone or the box
		return []geom.Polygon{slab(size*d.Between(1, 2), size, size*d.MostlyLow(0.005, 0.5))}
	case 3: // a pen or a ruler
		return []geom.Polygon{slab(d.Between(1.5, 8), d.Between(0.12, 0.7), d.MostlyLow(0.01, 0.3))}
	case 4: // a cable, or a bent and bulging thing
		return []geom.Polygon{paint.Pick(d, cord(d, d.Between(3, 12), d.Between(0.05, 0.3), 1), cord(d, 2*size, size*d.Between(0.2, 0.7), 2.5/size))}
	case 5: // a hand, a fork or a key
		parts := []geom.Polygon{slab(size, size*d.Between(0.2, 0.9), size*d.Between(0, 0.4))}
		for range 1 + d.IntN(5) {
			length, angle := size*d.Between(0.8, 1.6), d.Within(1.3)
			parts = append(parts, moved(slab(length, size*d.Between(0.1, 0.25), size), angle, geom.Polar(angle).Mul(length/2+size/4)))
		}
		return parts
	case 6: // a star, a gear or a leaf
		points, depth := float64(paint.Pick(d, 2, 3, 5, 6, 8, 12)), d.Between(0.1, 0.45)
		return []geom.Polygon{round(func(a float64) float64 { return size * (0.7 - depth*math.Abs(math.Sin(points*a/2))) })}
	case 7: // a tool of bars and discs
		var parts []geom.Polygon
		for range 2 + d.IntN(3) {
			parts = append(parts, moved(slab(size*d.Between(0.5, 2.5), size*d.MostlyLow(0.1, 0.6), size*d.MostlyLow(0, 0.3)), math.Pi/2*float64(d.IntN(2)), d.Offset(size/2)))
		}
		return parts
	default: // a pebble, a crumpled wrapper or a ball of fluff
		noise, depth := d.Blotches(1, 1, paint.Pick(d, 0, 0.7, 0.95)), d.Between(0.05, 0.22)
		lump := round(func(a float64) float64 { return size * max(0.55+depth*noise(geom.Polar(a), 0.06), 0.1) })
		long := d.MostlyLow(1, 1.6)
		return []geom.Polygon{lump.Map(func(p geom.Point) geom.Point { return geom.Pt(p.X*long, p.Y/long) })}
	}
}

// clutterPaint is plain, shaded, written on or printed.
func clutterPaint(d paint.Dice) paint.Paint {
	colour := paint.Pick(d, d.Colour(), d.Backdrop(), paint.Grey(d.Between(0.8, 1)))
	plain, size := d.Sheet(colour), d.AnyScale(0.2, 1.5)
	switch d.IntN(7) {
	case 0:
		return plain
	case 1, 5:
		size /= d.AnyScale(1, 6)
		return plain.Mottled(d.Blotches(size*d.MostlyLow(1, 6), size, d.Between(0.2, 0.9)), d.Between(0.1, 0.9))
	case 2, 3:
		return plain.Under(paint.Flat(paint.Pick(d, d.Colour(), paint.Grey(0.1))), paint.Pick(d, d.Text(size), d.Grid(size), d.Shapes(size, 0.8)))
	case 4:
		ring := d.Colour()
		return plain.Under(paint.Flat(ring), func(at geom.Point, _ float64) float64 {
			return paint.Clamp(3 * paint.Noise(geom.Pt(3*at.Len()/size, ring.R)))
		})
	default:
		return d.Print()
	}
}

func newClutter(d paint.Dice) thing {
	return thing{outlines: clutterShape(d), paint: clutterPaint(d), owner: Clutter, finish: finish{height: d.Sometimes(0.8, d.AnyScale(0.02, 0.5)), wall: d.Colour().Scale(0.6), gloss: d.Float64()}}
}

// newDirt returns a speck of dust or a hair.
func newDirt(d paint.Dice) thing {
	radius := d.MostlyLow(0.004, 0.06)
	outline := paint.Pick(d, round(func(float64) float64 { return radius }), cord(d, d.MostlyLow(0.1, 2), d.Between(0.003, 0.02), 5))
	return thing{outlines: []geom.Polygon{outline}, paint: paint.Flat(paint.Grey(d.Between(0.2, 0.9)))}
}
