package setgame_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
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
		if right := score.add(read(t, load(t, p.path)), p.cards); !right || score.certain == 0 {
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
	if right := score.add(read(t, img), namesOf(example().Cards)); !right {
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

// glared lays a window's reflection, with the grain of a linen finish, across a picture.
func glared(img *image.RGBA) image.Image {
	out, size := render.Fit(img, 0), img.Rect.Size()
	for i := 0; i < len(out.Pix); i += 4 {
		x, y := float64(i/4%size.X), float64(i/4/size.X)
		across := ((x/float64(size.X) + 0.4*y/float64(size.Y)) - 0.7) / 0.16
		veil := float32(0.62 * math.Exp(-across*across) * (1 + 0.2*math.Sin(1.7*x)*math.Sin(1.3*y)))
		for c := range 3 {
			out.Pix[i+c] = raster.Byte(float32(out.Pix[i+c])*(1-veil) + 240*veil)
		}
	}
	return out
}
