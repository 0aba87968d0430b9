package picture

import (
	"image"
	"image/color"
	"image/draw"
)

// normalize returns img as one of the four kinds the package promises. It may reuse img's pixels.
func normalize(img image.Image) image.Image {
	if img.Bounds().Min == (image.Point{}) {
		switch src := img.(type) {
		case *image.Gray, *image.YCbCr:
			return img
		case *image.RGBA:
			return flatten(src)
		case *image.NRGBA:
			if src.Opaque() {
				return img
			}
		case *image.Gray16:
			return narrowGray(src)
		case *image.Paletted:
			return expandPalette(src)
		}
	}
	return flatten(toRGBA(img))
}

func toRGBA(img image.Image) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(dst, dst.Rect, img, img.Bounds().Min, draw.Src)
	return dst
}

func narrowGray(src *image.Gray16) *image.Gray {
	dst := image.NewGray(src.Rect)
	for y := range src.Rect.Dy() {
		from, to := src.Pix[y*src.Stride:], dst.Pix[y*dst.Stride:(y+1)*dst.Stride]
		for x := range to {
			to[x] = from[2*x]
		}
	}
	return dst
}

// expandPalette gives grey for a grey palette, as 1-bit scans have, and colour otherwise.
func expandPalette(src *image.Paletted) image.Image {
	var table [256][4]uint8
	grey := true
	for i, entry := range src.Palette[:min(len(src.Palette), len(table))] {
		c := color.RGBAModel.Convert(entry).(color.RGBA)
		table[i] = [4]uint8{c.R, c.G, c.B, c.A}
		grey = grey && c.R == c.G && c.G == c.B && c.A == 0xff
	}
	w, h := src.Rect.Dx(), src.Rect.Dy()
	if grey {
		dst := image.NewGray(src.Rect)
		for y := range h {
			for x, index := range src.Pix[y*src.Stride:][:w] {
				dst.Pix[y*w+x] = table[index][0]
			}
		}
		return dst
	}
	dst := image.NewRGBA(src.Rect)
	for y := range h {
		for x, index := range src.Pix[y*src.Stride:][:w] {
			*(*[4]uint8)(dst.Pix[4*(y*w+x):]) = table[index]
		}
	}
	return flatten(dst)
}
