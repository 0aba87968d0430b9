package piece

import (
	"bytes"
	"image"
	"image/jpeg"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	spriteSize    = 135   // px a side that a piece's picture is shrunk towards
	spriteQuality = 80    // JPEG
	rimDepth      = 0.035 // sizes inside the outline: past the pale cut edge
	rimStep       = 0.03  // sizes to each further reading
)

// Rim is the print at one point of the outline and further in, as Y, Cb and Cr.
type Rim struct{ Near, Deep, Deeper [3]uint8 }

// Rims are those of a whole outline. They have a binary form, since gob is slow over so many small arrays.
type Rims []Rim

const rimBytes = 9

func (rims Rims) MarshalBinary() ([]byte, error) {
	data := make([]byte, 0, rimBytes*len(rims))
	for i := range rims {
		data = append(append(append(data, rims[i].Near[:]...), rims[i].Deep[:]...), rims[i].Deeper[:]...)
	}
	return data, nil
}

func (rims *Rims) UnmarshalBinary(data []byte) error {
	*rims = make(Rims, len(data)/rimBytes)
	for i := range *rims {
		own := data[rimBytes*i:]
		(*rims)[i] = Rim{[3]uint8(own), [3]uint8(own[3:]), [3]uint8(own[6:])}
	}
	return nil
}

// Sprite is a small picture of a piece, packed so that thousands fit in memory.
type Sprite struct {
	Pixels raster.Packed
	ToScan geom.Homography // from its pixels to the scan's
}

// NewSprite packs pixels that were shrunk by factor from the part of a scan that starts at corner.
func NewSprite(pixels raster.Color, corner image.Point, factor int) Sprite {
	shift := raster.Unshrink(geom.Point{}, factor).Add(geom.Pt(float64(corner.X), float64(corner.Y)))
	return Sprite{raster.Pack(pixels), geom.Scaling(float64(factor), shift)}
}

// SpriteFromJPEG undoes Sprite.JPEG. A file that is damaged gives a sprite with no pixels.
func SpriteFromJPEG(file []byte, toScan geom.Homography) Sprite {
	const mostPixels = 1 << 27
	size, err := jpeg.DecodeConfig(bytes.NewReader(file))
	if err != nil || size.Width*size.Height > mostPixels {
		return Sprite{ToScan: toScan}
	}
	img, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil || img.Bounds().Empty() {
		return Sprite{ToScan: toScan}
	}
	return Sprite{raster.Pack(raster.Split(img, img.Bounds(), 1)), toScan}
}

// JPEG returns the sprite as a file, to show or to keep.
func (s Sprite) JPEG() []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, s.Pixels.Image(), &jpeg.Options{Quality: spriteQuality}) // fails only past 65,535 px
	return file.Bytes()
}

// Decode returns the sprite's pixels shrunk by a factor, or mid grey if it has none.
func (s Sprite) Decode(factor int) raster.Color {
	if s.Pixels.W == 0 {
		grey := raster.NewColor(1, 1)
		grey.Y.Pix[0] = 128
		return grey
	}
	img := s.Pixels.Image()
	return raster.Split(img, img.Bounds(), factor)
}

// paint gives a piece its picture, and the print along its outline and round its holes.
func paint(img image.Image, p *Piece) {
	frame := img.Bounds()
	factor := max(int(p.Unit/spriteSize+0.5), 1)
	box := geom.Bounds(p.Outline).Grow(2).Pixels().Add(frame.Min)
	box.Min = image.Pt(box.Min.X&^1, box.Min.Y&^1) // in step with a JPEG's chroma, which is quicker to read
	box = box.Intersect(frame)
	pixels := raster.Split(img, box, factor)
	p.Sprite = NewSprite(pixels, box.Min.Sub(frame.Min), factor)
	for _, loop := range p.Loops() {
		loop.readRim(pixels, p.Sprite.ToScan.Inverse(), p.Unit)
	}
}

func (p *Piece) readRim(pixels raster.Color, toSprite geom.Homography, size float64) {
	const spread = 0.005 // sizes between the two samples that are averaged, against halftone dots
	for i, at := range p.Outline {
		inward, rim := p.Outline.Outward(i, 4).Mul(-size), &p.Rim[i]
		for n, reading := range [...]*[3]uint8{&rim.Near, &rim.Deep, &rim.Deeper} {
			depth := rimDepth + rimStep*float64(n)
			a := pixels.Sample(toSprite.Apply(at.Add(inward.Mul(depth - spread))))
			b := pixels.Sample(toSprite.Apply(at.Add(inward.Mul(depth + spread))))
			for k := range a {
				reading[k] = raster.Byte((a[k] + b[k]) / 2)
			}
		}
	}
}
