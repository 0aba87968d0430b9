package digits

import (
	"image/color"
	"math/rand/v2"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

func TestOnlyBarePaperIsNotRead(t *testing.T) {
	const paper, grain, faintCell = 220, 6, 79
	random, cells := rand.New(rand.NewPCG(1, 1)), make([]*raster.Gray, 81)
	for i := range cells {
		canvas := render.Blank(Side, Side, color.Gray{paper})
		render.Polygon(canvas, geom.Polygon{{X: 2, Y: 2}, {X: 29, Y: 2}, {X: 29, Y: 29}, {X: 2, Y: 29}}, color.Gray{90}, 1)
		ink := color.Gray{paper}
		if i%3 == 0 {
			ink.Y = 20
		} else if i == faintCell {
			ink.Y -= 4 * grain
		}
		render.Text(canvas, "4", Side/2, Side/2, render.Regular(0.65*Side), ink)
		cells[i] = raster.Map(raster.Luma(canvas.Image(), 1), func(level uint8) uint8 { return level + uint8(random.IntN(grain)) })
	}
	spared := 0
	for i, guess := range Shipped().readCells(cells) {
		if inked := i%3 == 0 || i == faintCell; inked != (guess.Best() == 4) {
			t.Errorf("cell %d is read as %d", i, guess.Best())
		}
		if guess.Digit == [10]float32{0: 1} {
			spared++
		}
	}
	if spared < 40 {
		t.Errorf("the net was spared only %d of the 53 empty cells", spared)
	}
}
