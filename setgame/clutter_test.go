package setgame_test

import (
	"image"
	"image/color"
	"image/draw"
	"path/filepath"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/setgame"
)

func TestPicturesThatWereMissed(t *testing.T) {
	for _, p := range photosIn(t, "missed") {
		var score tally
		right := score.add(read(t, load(t, p.path)), p.cards)
		if !right || score.certain == 0 {
			t.Errorf("%s: %v", filepath.Base(p.path), &score)
		}
	}
}

func TestADarkTheme(t *testing.T) {
	img := render.Fit(onWhite(render.Fit(example().Image, 0), read(t, example().Image)), 900)
	for p := img.Pix; len(p) > 0; p = p[4:] {
		// Lightness is inverted, and hue kept.
		shift := 275 - float32(max(p[0], p[1], p[2])) - float32(min(p[0], p[1], p[2]))
		for c := range 3 {
			p[c] = raster.Byte(float32(p[c]) + shift)
		}
	}
	var score tally
	right := score.add(read(t, img), namesOf(example().Cards))
	if !right {
		t.Error(&score)
	}
}

// On a white table only its ink tells a card that could not be read from any other mark.
func TestOnlyTheDecksInkCountsAsACard(t *testing.T) {
	whole, last := render.Fit(example().Image, 0), example().Cards[11]
	table := read(t, whole)
	for ink, things := range map[color.RGBA]int{{30, 30, 30, 255}: 11, {200, 180, 20, 255}: 11, {20, 150, 70, 255}: 12} {
		img := render.Fit(onWhite(whole, &setgame.Table{Cards: table.Cards[:11]}), 0)
		blot := geom.Bounds(geom.Polygon{last.Centre}).Grow(0.8 * last.Along.Len()).Pixels()
		draw.Draw(img, blot, image.NewUniform(ink), image.Point{}, draw.Src)
		if got := read(t, img); len(got.Cards)+len(got.Unread) != things {
			t.Errorf("beside a blot of %v: %d cards, %d unread", ink, len(got.Cards), len(got.Unread))
		}
	}
}
