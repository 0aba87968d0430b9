package segment

import (
	"bytes"
	"image"

	"puzzler/internal/raster"
)

func onesIn(mask []uint8) float64 { return float64(bytes.Count(mask, []byte{raster.On})) }

// painted returns the mask of some blobs within a frame.
func painted(frame image.Rectangle, blobs []raster.Blob) *raster.Gray {
	mask := raster.New[uint8](frame.Dx(), frame.Dy())
	for _, blob := range blobs {
		blob.Paint(mask, frame.Min, raster.On)
	}
	return mask
}

func union(a, b *raster.Gray) *raster.Gray {
	out := raster.New[uint8](a.W, a.H)
	for i, set := range a.Pix {
		out.Pix[i] = set | b.Pix[i]
	}
	return out
}

// outside returns what a mask holds beyond some pieces and their fringes.
func outside(mask, pieces *raster.Gray, size float64) *raster.Gray {
	rest := raster.Invert(raster.Dilate(pieces, int(hairRadius*size)+1))
	keepWithin(rest, mask)
	return rest
}

// keepWithin clears what a mask holds outside another of its size.
func keepWithin(mask, other *raster.Gray) {
	for i, set := range other.Pix {
		mask.Pix[i] &= set
	}
}
