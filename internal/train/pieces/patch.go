package pieces

import (
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/nn"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

const patchSide = 128 // px: a few pieces, and about as far as the net sees

// How much each output matters. Contacts and cores cover few pixels, but decide how many pieces there are.
const (
	joinedWeight  = 1.5
	contactWeight = 3
	coreWeight    = 3

	joinedCoreWeight = 0.5 // they only tell the size of a piece, and that there is a jigsaw
)

// cut writes a part of the scene, mirrored and recoloured at random, as a patch.
func (s scene) cut(d paint.Dice, patch nn.Patch) {
	window := s.window(d)
	way := d.IntN(spot.Mirrors)
	turned := func(p *raster.Gray) *raster.Gray { return spot.Mirror(p, way) }
	picture := raster.Color{Y: turned(s.picture.Y.Crop(window)), Cb: turned(s.picture.Cb.Crop(window)), Cr: turned(s.picture.Cr.Crop(window))}
	recolour(d, picture)
	picture, margin := spot.Framed(picture)
	framed := func(plane *raster.Gray, level uint8) *raster.Gray {
		inner, out := turned(plane.Crop(window)), raster.Uniform(picture.Y.W, picture.Y.H, level)
		for y := range inner.H {
			copy(out.Row(y + margin)[margin:], inner.Row(y))
		}
		return out
	}
	var answer spot.Maps
	for k, plane := range s.answer {
		answer[k] = framed(plane, 0)
	}
	clear(patch.Input)
	clear(patch.Weights)
	input, worth := spot.NewInput(picture, nil), framed(s.worth, worthUnit)
	for y := range picture.Y.H {
		input.Row(y, patch.Input[y*len(patch.Input)/patchSide:])
		for x, card := range answer[spot.Card].Row(y) {
			at := (y*patchSide + x) * spot.Outputs
			for k, plane := range answer {
				patch.Target[at+k] = float32(plane.At(x, y)) / raster.On
			}
			weights := patch.Weights[at:]
			weights[spot.Card], weights[spot.Core] = float32(worth.At(x, y))/worthUnit, coreWeight
			if answer[spot.Joined].At(x, y) != 0 {
				weights[spot.Core] = joinedCoreWeight
			}
			if card > raster.On/2 {
				weights[spot.Joined], weights[spot.Contact] = joinedWeight, contactWeight
			}
		}
	}
}

// window returns a part of the scene: a full patch, a smaller picture, or a tight crop of one piece.
func (s scene) window(d paint.Dice) image.Rectangle {
	size := image.Pt(patchSide, patchSide)
	if d.Chance(s.cropped) && len(s.pieces) > 0 {
		crop := paint.Pick(d, s.pieces...).Inset(1 - int(d.MostlyLow(0, 16))).Intersect(s.picture.Y.Bounds())
		return crop.Intersect(image.Rectangle{crop.Min, crop.Min.Add(size)})
	}
	if d.Chance(0.1) {
		size = size.Sub(image.Pt(int(d.MostlyLow(0, patchSide*3/4)), int(d.MostlyLow(0, patchSide*3/4))))
	}
	return image.Rectangle{Max: size}.Add(image.Pt(d.IntN(sceneSide-size.X+1), d.IntN(sceneSide-size.Y+1)))
}

// recolour changes a picture's exposure, contrast, hue and saturation.
func recolour(d paint.Dice, picture raster.Color) {
	gain := 1 + d.Within(0.2) - d.Sometimes(0.15, d.Between(0, 0.5))
	lift := float32(d.Within(12) + (1-gain)*d.Sometimes(0.3, d.Between(0, 255)))
	hue := d.Direction().Mul(gain * (d.Between(0.6, 1.3) - d.Sometimes(0.1, 0.6)))
	for i, luma := range picture.Y.Pix {
		chroma := geom.Pt(float64(picture.Cb.Pix[i])-raster.NoChroma, float64(picture.Cr.Pix[i])-raster.NoChroma).Turn(hue)
		picture.Y.Pix[i] = raster.Byte(float32(gain)*float32(luma) + lift)
		picture.Cb.Pix[i], picture.Cr.Pix[i] = raster.Byte(float32(chroma.X+raster.NoChroma)), raster.Byte(float32(chroma.Y+raster.NoChroma))
	}
}
