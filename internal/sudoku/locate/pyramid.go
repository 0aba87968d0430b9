package locate

import (
	"image"
	"image/color"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	finestSide = 4200 // px; a longer picture is shrunk at once, to bound the memory
	widestCell = 56   // px; cells are examined at the finest level where they are no wider
)

// Pyramid is a picture's brightness at sizes that halve, made when first needed.
// Points are in the picture's own pixels, counted from its top left corner.
type Pyramid struct {
	levels []Level
}

// Level is one size of a picture.
type Level struct {
	*raster.Gray
	factor int
}

// NewPyramid takes a picture that is not empty.
func NewPyramid(img image.Image) *Pyramid {
	size := img.Bounds().Size()
	factor := (max(size.X, size.Y) + finestSide - 1) / finestSide
	return &Pyramid{[]Level{{raster.Luma(img, factor), factor}}}
}

func (p *Pyramid) level(i int) Level {
	for len(p.levels) <= i {
		last := p.levels[len(p.levels)-1]
		p.levels = append(p.levels, Level{raster.Shrink(last.Gray, 2), 2 * last.factor})
	}
	return p.levels[i]
}

// halvings returns the first level at which a length is no more than limit.
func (p *Pyramid) halvings(length, limit float64) int {
	i := 0
	for length /= float64(p.levels[0].factor); length > limit; length /= 2 {
		i++
	}
	return i
}

// ForPitch returns the level at which to examine cells of the given side.
func (p *Pyramid) ForPitch(pitch float64) Level { return p.level(p.halvings(pitch, widestCell)) }

// FromPicture maps a point of the picture into the level.
func (l Level) FromPicture(p geom.Point) geom.Point {
	return p.FromCorner().Mul(1 / float64(l.factor)).FromCentre()
}

func (l Level) toPicture(p geom.Point) geom.Point { return raster.Unshrink(p, l.factor) }

// ColourAt returns the colour of the picture's pixel that is nearest to a point.
func ColourAt(img image.Image, at geom.Point) color.YCbCr {
	pixel := img.Bounds().Min.Add(image.Pt(int(math.Round(at.X)), int(math.Round(at.Y))))
	if planes, ok := img.(*image.YCbCr); ok { // spares an allocation
		return planes.YCbCrAt(pixel.X, pixel.Y)
	}
	return color.YCbCrModel.Convert(img.At(pixel.X, pixel.Y)).(color.YCbCr)
}
