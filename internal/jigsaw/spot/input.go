package spot

import (
	"math"

	"puzzler/internal/raster"
)

const (
	inputs       = 12 // values for each pixel
	chromaWeight = 2  // a change of hue tells more than one of brightness, which light also causes
)

// stretched brings out faint differences, such as black print on black, beside strong ones. It is indexed by levels.
var stretched = func() (table [256]float32) {
	const faint = 4 // levels, below which a difference counts in full
	for i := range table {
		table[i] = float32(math.Asinh(float64(i)/faint) / 1.5)
	}
	return table
}()

// stretch is stretched for levels that are not negative.
func stretch(levels float32) float32 { return stretched[min(int(levels+0.5), len(stretched)-1)] }

// signed is stretch for any levels. It does not branch, since noise has no sign that could be foreseen.
func signed(levels float32) float32 {
	const sign = 1 << 31
	bits := math.Float32bits(levels)
	return math.Float32frombits(math.Float32bits(stretch(math.Float32frombits(bits&^sign))) | bits&sign)
}

// Input is a picture as the net sees it. A net this small is slow to learn to compare colours, so that is done for it.
type Input struct {
	picture              raster.Color
	near, edges, extents *raster.Gray
	grounds              *raster.Plane[ground]
}

// NewInput prepares a picture. The map of card from an earlier look may be nil.
func NewInput(picture raster.Color, card *raster.Gray) Input {
	edges := edgesOf(picture)
	extents := extentsOf(edges)
	return Input{picture, raster.BoxBlur(picture.Y, 1), edges, extents, groundsOf(picture, extents, card)}
}

// Row writes the net's input for a row of the picture.
func (in Input) Row(y int, row []float32) {
	const (
		lumaUnit, chromaUnit = 96, 32 // levels
		widest               = 150    // px: the net learns from patches that show no wider area
		typical              = 1      // stretched difference
	)
	above, below, down := in.grounds.Row(y/groundSpacing), in.grounds.Row(y/groundSpacing+1), float32(y%groundSpacing)/groundSpacing
	var left, right ground
	for x := range in.near.W {
		if x%groundSpacing == 0 {
			k := x / groundSpacing
			left, right = above[k].toward(below[k], down), above[k+1].toward(below[k+1], down)
		}
		i, g := y*in.near.W+x, left.toward(right, float32(x%groundSpacing)/groundSpacing)
		luma, blue, red := float32(in.picture.Y.Pix[i]), float32(in.picture.Cb.Pix[i]), float32(in.picture.Cr.Pix[i])
		lighter, bluer, redder := luma-g[0], chromaWeight*(blue-g[1]), chromaWeight*(red-g[2])
		away := sqrt(lighter*lighter + bluer*bluer + redder*redder)
		// A shadow fades the ground's chroma as much as its brightness, and so has no tint.
		fade := chromaWeight * min(lighter, 0) / (g[0] + 25)
		bluer, redder = bluer-fade*(g[1]-raster.NoChroma), redder-fade*(g[2]-raster.NoChroma)
		*(*[inputs]float32)(row[x*inputs:]) = [inputs]float32{
			1, // tells the picture from the zeros beyond its edge
			(luma - 128) / lumaUnit, (blue - raster.NoChroma) / chromaUnit, (red - raster.NoChroma) / chromaUnit,
			stretch(away) - typical, stretch(4*away/(g[spread]+1)) - typical, away / lumaUnit,
			signed(lighter) / 2, stretch(sqrt(bluer*bluer+redder*redder)) - typical,
			stretched[in.edges.Pix[i]] - typical, signed(luma - float32(in.near.Pix[i])),
			2*float32(min(in.extents.Pix[i], widest))/widest - 1,
		}
	}
}
