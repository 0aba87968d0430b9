package silhouette

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"strings"
	"testing"

	"puzzler/internal/geom"
)

// house draws a square under a roof, which fills three quarters of its box, with a margin round it.
func house(ground, wall, roof color.Color, margin int) *image.NRGBA {
	const side = 160
	img := image.NewNRGBA(image.Rect(-margin, -margin, side+margin, side+margin))
	for y := -margin; y < side+margin; y++ {
		for x := -margin; x < side+margin; x++ {
			img.Set(x, y, ground)
			if x >= 0 && x < side && y < side && y >= side/2 {
				img.Set(x, y, wall)
			} else if y < side/2 && max(x-side/2, side/2-1-x) <= y {
				img.Set(x, y, roof)
			}
		}
	}
	return img
}

func TestPicturesAreTraced(t *testing.T) {
	pale, green := color.RGBA{255, 240, 170, 255}, color.RGBA{20, 140, 60, 255}
	var saved bytes.Buffer
	if err := jpeg.Encode(&saved, house(color.White, pale, color.Black, 20), &jpeg.Options{Quality: 75}); err != nil {
		t.Fatal(err)
	}
	lossy, _ := jpeg.Decode(&saved)
	for name, img := range map[string]image.Image{
		"black on white":   house(color.White, color.Black, color.Black, 20),
		"white on black":   house(color.Black, color.White, color.White, 20),
		"on a colour":      house(green, color.White, color.Black, 20),
		"transparent":      house(color.Transparent, color.White, color.Black, 20),
		"tight":            house(color.White, color.Black, green, 0),
		"tight and clear":  house(color.Transparent, color.White, green, 0),
		"pale and as JPEG": lossy,
	} {
		s, err := OfPicture(img)
		size := geom.Bounds(s.Ring).Size()
		if fill := s.Ring.Area() / size.X / size.Y; err != nil || math.Abs(fill-0.75) > 0.025 || math.Abs(size.X/size.Y-1) > 0.025 {
			t.Errorf("%s: %v, filled %.3f, %v", name, size, fill, err)
		}
	}
}

func TestAPictureWithNoShapeIsRefused(t *testing.T) {
	sky := image.NewGray(image.Rect(0, 0, 100, 100))
	for i := range sky.Pix {
		sky.Pix[i] = uint8(i/100 + i%100)
	}
	for _, img := range []image.Image{sky, house(color.White, color.White, color.White, 5)} {
		if _, err := OfPicture(img); err == nil || !strings.Contains(err.Error(), "plain background") {
			t.Errorf("got %v", err)
		}
	}
}
