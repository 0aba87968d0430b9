package pages

import (
	"math"
	"strings"

	"puzzler/internal/geom"
)

// penStrokes lists ways to write each digit, among them the European ones that
// MNIST all but lacks. A stroke is a smooth curve through points "xy" on a 10 by
// 10 lattice. A comma is a sharp turn and a bar lifts the pen.
var penStrokes = [10][]string{
	1: {"50 54 59", "50 55 49", "23 42 60,65 69", "05 33 70,74 69", "22 41 50,55 59|19 59 99", "31 50,54 59|29 79", "14 42 60,65 59|29 59 99"},
	2: {"12 30 60 82 65 19,58 99", "11 40 71 74 48 19 07 26 58 99", "21 50 71 55 18 29 98", "12 20 60 73 46 09,49 99", "22 50 82 66 29 17 47 89"},
	3: {"11 40 71 63 34,75 87 59 18", "10 40 80,62 34,74 87 59 18", "21 50 81 63 44,75 77 49 08", "10 50 72 34,64 86 68 19", "12 30 70 73 44,85 88 49 17"},
	4: {"60 33 06,46 96|60 65 69", "20 13 05,45 95|70 75 79", "40 23 06,46 96|63 66 69", "10 13 25 55 84|80 74 79", "30 14 07,47 96|54 57 59", "79 74 70,33 06,56 96", "10 12 14,44 84|80 85 89", "50 24 07,47 97|50 55 59", "60 24 06,46 95|62 66 79"},
	5: {"80 50 20,22 14,43 74 87 59 18", "20 22 24,54 86 68 19|20 50 90", "90 60 30 13 45 77 59 18", "31 23 24,64 87 49 07|31 60 90", "80 20,14,54 76 68 39 19"},
	6: {"70 41 14 17 49 87 75 45 17", "50 23 16 39 78 86 55 37 39", "81 60 22 16 39 78 75 44 16", "30 14 17 39 78 96 65 27", "60 33 17 39 68 66 26"},
	7: {"00 40 90,64 39", "10 50 80,65 49|25 55 95", "12 10,50 80,74 59", "01 41 80,74 69|35 65 94", "02 10,40 80,55 39|15 45 85", "11 40 81 74 59"},
	8: {"71 40 11 34 76 78 49 18 26 63 81", "44 22 40 71 63 44 16 28 59 87 65 44", "80 40 22 44 67 49 18 35 91", "54 22 50 82 54|54 17 49 87 54", "61 30 12 55 77 49 27 45 72 60"},
	9: {"81 50 21 13 35 64 81,85 79", "81 40 12 24 54 81,85 78 49 18", "71 40 12 24 53 71,55 39", "80 40 12 34 73 81,86 68 29", "74 35 12 40 81 84 67 39", "70 30 02 24 63 80,84 89"},
}

// hand is one player's way of writing.
type hand struct {
	paint                  ink
	radius                 float64 // of the pen, px
	height, stretch, slant float64
	wander, unsteady       float64 // how far digits stray, and how much the pressure varies
	ownStrokes             float64 // share of digits drawn from penStrokes
}

func newHand(d dice, cell, level float64) hand {
	h := hand{
		paint:  ink{level, d.Between(0.6, 1)},
		radius: cell * d.AnyScale(0.015, 0.048),
		height: d.Between(0.36, 0.86), stretch: d.AnyScale(0.75, 1.2), slant: d.about(0.12),
		wander: d.Between(0.02, 0.09), unsteady: d.Between(0, 0.5), ownStrokes: 0.35,
	}
	if d.Chance(0.3) { // pencil
		h.paint.opacity, h.radius = d.Between(0.24, 0.55), cell*d.AnyScale(0.022, 0.05)
	}
	return h
}

// write draws a digit of the given height in pixels.
func (h hand) write(c canvas, d dice, kit *Kit, digit int, centre geom.Point, height float64) {
	at := newPose(centre, height, h.stretch*d.AnyScale(0.87, 1.15), h.slant+d.about(0.06), d.about(0.06))
	var paths [][]geom.Point
	if samples := kit.scanned[digit]; len(samples) > 0 && !d.Chance(h.ownStrokes) {
		sample := pick(d, samples)
		if d.Chance(0.45) {
			c.stamp(sample.mask, at, h.paint, false)
			return
		}
		paths = sample.skeleton
	} else {
		paths = scribe(d, pick(d, penStrokes[digit]))
	}
	placed := make([][]geom.Point, len(paths))
	for i, path := range paths {
		placed[i] = geom.Polygon(path).Map(at.apply)
	}
	wave, phase := d.jitter(5/height), d.Between(0, 2*math.Pi)
	pressure := func(p geom.Point) float64 { return 1 - h.unsteady*(1+math.Sin(p.Dot(wave)+phase))/2 }
	radius := min(h.radius, height/11)
	c.stroke(placed, radius, h.paint, pressure)
	if d.Chance(0.06) { // gone over twice
		shift := d.jitter(height / 25)
		for i, path := range placed {
			placed[i] = geom.Polygon(path).Map(shift.Add)
		}
		c.stroke(placed, radius, h.paint, pressure)
	}
}

// scribe turns an entry of penStrokes into paths, a little differently each time.
func scribe(d dice, strokes string) [][]geom.Point {
	const width = 0.68
	shake, bow, taper, waist := d.Between(0.01, 0.035), d.about(0.2), d.about(0.3), d.about(0.22)
	var paths [][]geom.Point
	for stroke := range strings.SplitSeq(strokes, "|") {
		var knots []geom.Point
		for curve := range strings.SplitSeq(stroke, ",") {
			knots = knots[max(0, len(knots)-1):]
			for xy := range strings.FieldsSeq(curve) {
				x, y := (float64(xy[0]-'0')/9-0.5)*width, float64(xy[1]-'0')/9-0.5
				middle := 0.25 - y*y
				knots = append(knots, geom.Pt(x*(1+taper*y)+bow*middle, y+waist*middle).Add(d.jitter(shake)))
			}
			paths = append(paths, spline(knots))
		}
	}
	return paths
}

// spline returns the Catmull-Rom curve through the knots.
func spline(knots []geom.Point) []geom.Point {
	const steps = 4
	at := func(i int) geom.Point { return knots[max(0, min(i, len(knots)-1))] }
	path := []geom.Point{knots[0]}
	for i := range len(knots) - 1 {
		a, b := at(i), at(i+1)
		leave, arrive := a.Add(b.Sub(at(i-1)).Mul(1.0/6)), b.Sub(at(i+2).Sub(a).Mul(1.0/6))
		for step := 1; step <= steps; step++ {
			t := float64(step) / steps
			middle := leave.Lerp(arrive, t)
			path = append(path, a.Lerp(leave, t).Lerp(middle, t).Lerp(middle.Lerp(arrive.Lerp(b, t), t), t))
		}
	}
	return path
}
