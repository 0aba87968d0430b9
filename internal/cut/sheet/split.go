package sheet

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// split groups pieces, each of which fits the bed, into blocks that fit it.
func split(boxes []geom.Box, bed geom.Point) [][]int {
	all := make([]int, len(boxes))
	for i := range all {
		all[i] = i
	}
	var blocks [][]int
	for _, band := range evenBands(all, bed.Y, func(i int) (float64, float64) { return boxes[i].Min.Y, boxes[i].Max.Y }) {
		blocks = append(blocks, evenBands(band, bed.X, func(i int) (float64, float64) { return boxes[i].Min.X, boxes[i].Max.X })...)
	}
	for _, block := range blocks {
		slices.Sort(block)
	}
	return blocks
}

// evenBands is bands, narrowed as far as gives no more of them, so that the last is not a remnant.
func evenBands(pieces []int, width float64, span func(int) (low, high float64)) [][]int {
	best := bands(pieces, width, span)
	for low, high := 0.0, width; len(best) > 1 && high-low > 1; {
		if try := bands(pieces, (low+high)/2, span); len(try) <= len(best) {
			best, high = try, (low+high)/2
		} else {
			low = (low + high) / 2
		}
	}
	return best
}

// bands groups pieces along one axis: each band takes all that end within width of where the rest begin.
func bands(pieces []int, width float64, span func(int) (low, high float64)) [][]int {
	rest := slices.SortedStableFunc(slices.Values(pieces), func(a, b int) int {
		lowA, _ := span(a)
		lowB, _ := span(b)
		return cmp.Compare(lowA, lowB)
	})
	var out [][]int
	for len(rest) > 0 {
		start, _ := span(rest[0])
		band := []int{rest[0]}
		rest = slices.DeleteFunc(rest[1:], func(i int) bool {
			_, high := span(i)
			if high-start <= width {
				band = append(band, i)
			}
			return high-start <= width
		})
		out = append(out, band)
	}
	return out
}

// spread sets pieces out one by one in rows, like text. Without a bed, the sheet has about the given aspect.
func spread(rings []geom.Polygon, boxes []geom.Box, face geom.Homography, bed geom.Point, aspect float64) []Sheet {
	const gap = 2 // mm: enough waste between pieces to hold together
	if math.IsInf(bed.X, 1) {
		area := 0.0
		for _, box := range boxes {
			area += (box.Size().X + gap) * (box.Size().Y + gap)
		}
		bed.X = math.Sqrt(area*aspect) * 1.1
	}
	sheets := []Sheet{{}}
	var at geom.Point
	for i, box := range boxes {
		s, size := &sheets[len(sheets)-1], box.Size()
		if at.X > 0 && at.X+size.X > bed.X {
			at = geom.Pt(0, s.Size.Y+gap)
		}
		if at.Y+size.Y > bed.Y {
			sheets, at = append(sheets, Sheet{}), geom.Point{}
			s = &sheets[len(sheets)-1]
		}
		place := face.Then(shift(at.Sub(box.Min)))
		ring := shape.Tidy(rings[i].Map(place.Apply))
		s.Pieces = append(s.Pieces, Piece{i, ring, place})
		s.Size = shape.Round(geom.Pt(max(s.Size.X, at.X+size.X), max(s.Size.Y, at.Y+size.Y)))
		at.X += size.X + gap
	}
	for i := range sheets {
		for _, piece := range tour(sheets[i].Pieces) {
			sheets[i].Strokes[Cut] = append(sheets[i].Strokes[Cut], shape.Closed(piece.Ring))
		}
	}
	return sheets
}
