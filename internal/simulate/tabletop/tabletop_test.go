package tabletop

import (
	"bytes"
	"math"
	"testing"

	"puzzler/internal/raster"
)

func TestADiesPiecesFillIt(t *testing.T) {
	for seed := range uint64(20) {
		die, area := GridDie(seed, 3, 4), 0.0
		for _, piece := range die.Pieces {
			area += piece.Outline.Area()
		}
		if lost := die.Size.X*die.Size.Y - area; lost < -1e-6 || lost > 0.2 { // to rounded corners
			t.Errorf("seed %d: the pieces lack %.3f of the die's area", seed, lost)
		}
	}
}

func TestTheTruthIsWhatIsDrawn(t *testing.T) {
	const side, size = 160, 30
	for seed := range uint64(12) {
		o := Any(seed, GridDie(seed, 4, 5), side, size)
		o.Overlapping = 0
		photo := Render(o)
		for i, piece := range photo.Loose {
			blob, owned := raster.Fill(piece.Outline, photo.Owners.Bounds()), 0
			for _, run := range blob.Runs {
				for _, owner := range photo.Owners.Row(int(run.Y))[run.X0:run.X1] {
					if int(owner) == i+1 {
						owned++
					}
				}
			}
			if math.Abs(float64(owned-blob.Area)) > 0.03*size*size {
				t.Errorf("seed %d: piece %d owns %d of its %d pixels", seed, i, owned, blob.Area)
			}
		}
		if seed == 0 && !bytes.Equal(photo.Image.Y, Render(o).Image.Y) {
			t.Error("the same options give another photo")
		}
	}
}
