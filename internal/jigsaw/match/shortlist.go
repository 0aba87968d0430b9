package match

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/nearest"
)

const (
	sketchPoints = 16
	sketchHues   = 4  // stretches of a side whose colour is kept
	dimensions   = 48 // of a sketch: the points, the colours, size, two borders and a spare
	lanes        = nearest.Lanes
)

// sketch is a side boiled down so that the plain distance to another's mirror says how well they may fit.
type sketch [dimensions]float32

// sketch returns a side's own sketch or, backwards, the one that its mate would have.
func (t *Table) sketch(s *profile, backwards bool) sketch {
	const (
		pointNoise = 0.012 // units by which mates' points differ along the outline, before they are aligned
		hueWorth   = 0.015 // sigmas for a level of colour, for each log odd that colour is worth
	)
	at := func(i int) int {
		if backwards {
			return samples - 1 - i
		}
		return i
	}
	var heading geom.Point
	radius := 0.0
	for i := range samples {
		p := s.points[at(i)]
		heading, radius = heading.Add(p.Mul(float64(i)-(samples-1)/2.0)), radius+p.Dot(p)/samples
	}
	radius = math.Sqrt(radius) + 1e-9
	const usualRadius, group = 0.3, samples / sketchPoints
	level := geom.Pt(heading.X, -heading.Y).Unit().Mul(usualRadius / radius / (pointNoise + t.Model.noise) / group)
	var out sketch
	hue := float32(hueWorth * min(t.palette.Worth(), 2) * sketchHues / samples)
	for i := range samples {
		p := s.points[at(i)].Turn(level)
		out[i/group*2] += float32(p.X)
		out[i/group*2+1] += float32(p.Y)
		for k, v := range s.rim[at(i)].Colour {
			out[2*sketchPoints+i*sketchHues/samples*3+k] += hue * v
		}
	}
	rest := out[2*sketchPoints+3*sketchHues:]
	rest[0] = float32(math.Log(radius) / (t.Model.scale + pointNoise))
	rest[1], rest[2] = float32(3*s.ends[at(0)/(samples-1)].flatness), float32(3*s.ends[1-at(0)/(samples-1)].flatness)
	return out
}

// index holds sketches in blocks, one dimension after another, as the vector kernel reads them.
type index struct {
	sides  []Side
	blocks []block
}

type block [dimensions][lanes]float32

func newIndex(sides []Side, sketchOf func(Side) sketch) index {
	x := index{sides, make([]block, (len(sides)+lanes-1)/lanes)}
	for i, side := range sides {
		for d, v := range sketchOf(side) {
			x.blocks[i/lanes][d][i%lanes] = v
		}
	}
	return x
}

// nearest returns the sides whose sketches are closest to the query, best first, leaving out one piece's own.
func (x index) nearest(query *sketch, own, count int) []Side {
	best, apart := make([]Side, 0, count+1), make([]float32, 0, count+1)
	worst := float32(math.Inf(1))
	var distances [lanes]float32
	for b := range x.blocks {
		if nearest.Block(x.blocks[b][:]).Distances(query[:], &distances) >= worst {
			continue
		}
		for lane, side := range x.sides[b*lanes : min((b+1)*lanes, len(x.sides))] {
			d := distances[lane]
			if d >= worst || side.Piece() == own {
				continue
			}
			k := len(best)
			for best, apart = append(best, side), append(apart, d); k > 0 && apart[k-1] > d; k-- {
				best[k], apart[k] = best[k-1], apart[k-1]
			}
			best[k], apart[k] = side, d
			if len(best) > count {
				best, apart, worst = best[:count], apart[:count], apart[count-1]
			}
		}
	}
	return best
}
