package tables

import (
	"image"
	"reflect"
	"testing"

	"puzzler/internal/raster"
)

func TestTheSeedFixesThePicture(t *testing.T) {
	render := func(seed uint64) Table { return Render(Options{Seed: seed, Cards: 3, Size: 150}) }
	if first := render(1); !reflect.DeepEqual(first, render(1)) || reflect.DeepEqual(first.Image, render(2).Image) {
		t.Error("want the same table from the same seed only")
	}
}

func TestTheTruthSaysWhereTheInkIs(t *testing.T) {
	table := Example()
	luma := raster.Luma(table.Image, 1)
	for _, card := range table.Cards {
		symbol := card.Centre.Add(card.Across.Mul(float64(card.Face[0]) / 2))
		paper := raster.Sample(luma, symbol.Add(card.Along.Mul(1.2)))
		if dark := raster.Sample(luma, symbol) < 0.7*paper; card.Face[2] != striped && dark != (card.Face[2] == solid) {
			t.Errorf("%s: the middle of its last symbol is wrong", card.Name())
		}
		for _, p := range card.Corners {
			if !image.Pt(int(p.X), int(p.Y)).In(table.Image.Bounds()) {
				t.Errorf("%s has a corner outside the picture", card.Name())
			}
		}
	}
}
