package spot

import (
	"context"
	"image"

	"puzzler/internal/raster"
)

// Mirrors counts the ways to turn and flip a picture. The first leaves it as it is.
const Mirrors = 8

const flipAcross, flipDown, transpose = 1, 2, 4 // the bits of a way, done in this order

// Mirror returns a plane turned and flipped in one of the ways.
func Mirror(p *raster.Gray, way int) *raster.Gray {
	first, across, down, out := 0, 1, p.W, raster.New[uint8](p.W, p.H)
	if way&flipAcross != 0 {
		first, across = first+p.W-1, -across
	}
	if way&flipDown != 0 {
		first, down = first+(p.H-1)*p.W, -down
	}
	if way&transpose != 0 {
		across, down, out.W, out.H = down, across, p.H, p.W
	}
	for y := range out.H {
		for x := range out.W {
			out.Pix[y*out.W+x] = p.Pix[first+x*across+y*down]
		}
	}
	return out
}

func undoing(way int) int {
	if way == transpose|flipAcross || way == transpose|flipDown {
		return way ^ (flipAcross | flipDown)
	}
	return way
}

// LookAgain makes the maps of a picture the mean of so many looks, each at another mirror image, whose errors differ.
// Each knows from those before where the ground is, which a large joined part can be mistaken for.
func (m Maps) LookAgain(ctx context.Context, picture raster.Color, part image.Rectangle, looks int) error {
	ways := [Mirrors]int{0, 7, 1, 6, 3, 4, 2, 5} // the least alike first
	for n := 1; n < min(looks, Mirrors); n++ {
		mirrored := func(p *raster.Gray) *raster.Gray { return Mirror(p.Crop(part), ways[n]) }
		other := raster.Color{Y: mirrored(picture.Y), Cb: mirrored(picture.Cb), Cr: mirrored(picture.Cr)}
		again, err := look(ctx, other, other.Y.Bounds(), mirrored(m[Card]))
		if err != nil {
			return err
		}
		for k, plane := range m {
			back := Mirror(again[k], undoing(ways[n]))
			for y := range back.H {
				row := plane.Row(part.Min.Y + y)[part.Min.X:]
				for x, level := range back.Row(y) {
					row[x] = uint8((n*int(row[x]) + int(level) + (n+1)/2) / (n + 1))
				}
			}
		}
	}
	return nil
}
