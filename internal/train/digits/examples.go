package digits

import (
	"context"
	"math"
	"math/rand/v2"

	"puzzler/internal/geom"
	"puzzler/internal/nn"
	"puzzler/internal/parallel"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/sudoku/digits"
)

const (
	realShare   = 0.12 // of the examples, when there are real cells
	turnedShare = 0.07 // of the examples, which teach the net which way is up
)

// example is a cell's picture with a label for each of the net's heads.
type example struct {
	picture *raster.Gray
	labels  [3]int
}

// material is everything that examples are made from.
type material struct {
	kit  pages.Kit
	real [10][]Cell // by digit
}

// examples returns count fresh examples, shuffled.
func (m *material) examples(ctx context.Context, random *rand.Rand, count int) ([]example, error) {
	var classes [][]Cell
	for _, cells := range m.real {
		if len(cells) > 0 {
			classes = append(classes, cells)
		}
	}
	groups, seed := (count+80)/81, random.Uint64()
	all := make([]example, 81*groups)
	err := parallel.For(ctx, groups, func(group int) {
		random, out := rand.New(rand.NewPCG(seed, uint64(group))), all[81*group:][:81]
		if len(classes) > 0 && random.Float64() < realShare {
			for i := range out {
				// The first class, which is the empty cells if there are any, gets two more shares.
				cells := classes[max(0, random.IntN(len(classes)+2)-2)]
				out[i] = realExample(random, cells[random.IntN(len(cells))])
			}
			return
		}
		sheet := m.kit.Sheet(random.Uint64())
		for i := range out {
			out[i] = renderedExample(random, sheet, i)
		}
	})
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:count], err
}

func renderedExample(random *rand.Rand, sheet *pages.Sheet, i int) example {
	truth := sheet.Cells[i]
	e := cut(random, Cell{Picture: sheet.Picture, Corners: sheet.Corners(i), Digit: truth.Digit})
	switch {
	case truth.Foreign:
		e.labels = [3]int{nn.Unlabelled, digits.Other, nn.Unlabelled}
	case truth.Written:
		e.labels[digits.WrittenHead] = 1
	case truth.Digit != 0:
		e.labels[digits.WrittenHead] = 0
	}
	return e
}

// realExample also changes the cell's tones and adds noise, since real cells are seen many times.
func realExample(random *rand.Rand, cell Cell) example {
	e := cut(random, cell)
	gamma, gain, noise := math.Exp(random.NormFloat64()*0.3), 0.6+0.4*random.Float64(), 2*random.Float64()
	var tones [256]float64
	for level := range tones {
		tones[level] = 255 * gain * math.Pow(float64(level)/255, gamma)
	}
	for i, level := range e.picture.Pix {
		e.picture.Pix[i] = raster.Byte(float32(tones[level] + noise*random.NormFloat64()))
	}
	return e
}

// cut takes a cell a little askew, as the grid finder may, and now and then turned.
func cut(random *rand.Rand, cell Cell) example {
	size, sloppiness := cell.Corners[0].Dist(cell.Corners[1]), 0.5+random.Float64()
	slip := func(sigma float64) geom.Point {
		return geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(sigma * size * sloppiness)
	}
	corners, shift := cell.Corners, slip(0.025)
	if random.Float64() < 0.06 { // as where boxes stand apart
		shift = slip(0.055)
	}
	for i := range corners {
		corners[i] = corners[i].Add(shift).Add(slip(0.025))
	}
	labels := [3]int{cell.Digit, digits.Upright, nn.Unlabelled}
	if cell.Digit == 0 {
		labels[digits.ContentHead] = digits.Blank
	}
	if random.Float64() < turnedShare {
		quarters := 1 + random.IntN(3)
		stillADigit := quarters == 2 && (cell.Digit == 1 || cell.Digit == 6 || cell.Digit >= 8)
		if !stillADigit {
			corners = digits.Turn(corners, quarters)
			if cell.Digit != 0 {
				labels = [3]int{nn.Unlabelled, digits.Other, nn.Unlabelled}
			}
		}
	}
	return example{digits.Cut(cell.Picture, corners), labels}
}
