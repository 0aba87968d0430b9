package picture

import (
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// stored returns img as a camera would store it under an orientation, by the table in the EXIF standard.
func stored(img image.Image, o orientation) *image.RGBA {
	w, h := img.Bounds().Dx(), img.Bounds().Dy()
	out := image.NewRGBA(image.Rect(0, 0, w, h))
	if o >= 5 {
		out = image.NewRGBA(image.Rect(0, 0, h, w))
	}
	for y := range h {
		for x := range w {
			fromRight, fromBottom := w-1-x, h-1-y
			at := [...]image.Point{
				1: {x, y}, 2: {fromRight, y}, 3: {fromRight, fromBottom}, 4: {x, fromBottom},
				5: {y, x}, 6: {y, fromRight}, 7: {fromBottom, fromRight}, 8: {fromBottom, x},
			}[o]
			out.Set(at.X, at.Y, img.At(x, y))
		}
	}
	return out
}

// withEXIF adds an orientation to a JPEG, PNG or WebP file.
func withEXIF(ext string, data []byte, o orientation) []byte {
	block := []byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(o)) + "\x00\x00\x00\x00\x00\x00")
	switch ext {
	case ".jpg":
		return slices.Concat(data[:2], []byte{0xff, 0xe1, 0, byte(2 + len(exifPrefix) + len(block))}, []byte(exifPrefix), block, data[2:])
	case ".png":
		return slices.Concat(data[:pngHeaderEnd], pngChunk("eXIf", block), data[pngHeaderEnd:])
	}
	data = slices.Concat(data, []byte("EXIF"), []byte{byte(len(block)), 0, 0, 0}, block)
	binary.LittleEndian.PutUint32(data[4:], uint32(len(data)-8))
	return data
}

func TestAllEightOrientations(t *testing.T) {
	clean := decode(t, read(t, "clean.png"))
	for o := upright; o <= turnLeft; o++ {
		for _, ext := range []string{".jpg", ".png"} {
			wantSame(t, decode(t, withEXIF(ext, encode(t, ext, stored(clean, o)), o)), clean, lossy)
		}
		wantSame(t, stored(decode(t, withEXIF(".webp", read(t, "colour/lossless.webp"), o)), o), clean, 0)
	}
	wantSame(t, decode(t, withEXIF(".png", read(t, "clean.png"), 9)), clean, 0)
}

func TestTurningIsExactForEveryLayout(t *testing.T) {
	rng := rand.NewChaCha8([32]byte{})
	for _, size := range []image.Point{{1, 1}, {70, 132}, {67, 5}} {
		bounds := image.Rectangle{Max: size}
		grey := image.NewGray(bounds.Inset(-3)).SubImage(bounds).(*image.Gray)
		_, _ = rng.Read(grey.Pix)
		images := []image.Image{grey, toRGBA(grey)}
		for ratio := range image.YCbCrSubsampleRatio410 + 1 {
			img := image.NewYCbCr(bounds, ratio)
			for _, plane := range [][]uint8{img.Y, img.Cb, img.Cr} {
				_, _ = rng.Read(plane)
			}
			images = append(images, img)
		}
		for _, img := range images {
			for o := upright; o <= turnLeft; o++ {
				wantSame(t, stored(toRGBA(o.apply(img)), o), img, 0)
			}
		}
	}
}

// BenchmarkPhonePhoto shows what turning a 12 MP photo upright adds to decoding it.
func BenchmarkPhonePhoto(b *testing.B) {
	img, tile := image.NewRGBA(image.Rect(0, 0, 4032, 3024)), toRGBA(decode(b, read(b, "clean.png")))
	for i := 0; i < len(img.Pix); i += len(tile.Pix) {
		copy(img.Pix[i:], tile.Pix)
	}
	data := encode(b, ".jpg", img)
	for name, file := range map[string][]byte{"upright": data, "turned": withEXIF(".jpg", data, turnRight)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				decode(b, file)
			}
		})
	}
}
