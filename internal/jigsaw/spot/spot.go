// Package spot says of each pixel of a picture whether it shows a jigsaw piece, by a small net
// that has learned from simulated tables only. It sees pieces of about LeastSize to MostSize px.
package spot

import (
	"context"
	_ "embed"
	"image"
	"math"
	"sync"

	"puzzler/internal/nn"
	"puzzler/internal/raster"
)

// The net's outputs.
const (
	Card    = iota // the top of a piece, loose or joined
	Joined         // where it is card: of pieces that are joined
	Contact        // where it is card: where a loose piece meets another
	Core           // the middle of a piece, loose or joined
	Outputs
)

// Sizes of the pieces that the net has learned, in px for the root of their area.
const LeastSize, MostSize = 12, 64

// CoreShare is the size of a piece's core, as a share of the piece's.
const CoreShare = 0.42

// Maps holds the chance of each output at each pixel, from 0 to 255.
type Maps [Outputs]*raster.Gray

// Spec returns the shape of the net.
func Spec() nn.UNetSpec {
	return nn.UNetSpec{Kind: "jigsaw pieces", Inputs: inputs, Outputs: Outputs, Levels: []nn.Level{
		{Width: 16, Convolutions: 1}, {Width: 32, Convolutions: 2}, {Width: 48, Convolutions: 3}, {Width: 64, Convolutions: 3},
	}}
}

//go:embed pieces.model
var model []byte

var net = sync.OnceValues(func() (*nn.UNet, error) { return nn.DecodeUNet(model) })

// chances turns log odds into levels. It has oddsSteps entries for each unit, and even odds in the middle.
var chances = func() (table [256]uint8) {
	for i := range table {
		table[i] = raster.Byte(float32(raster.On / (1 + math.Exp(-float64(i-len(table)/2)/oddsSteps))))
	}
	return table
}()

const oddsSteps = 16

// Look maps a part of a picture, which must not be empty. The maps are zero elsewhere.
func Look(ctx context.Context, picture raster.Color, part image.Rectangle) (Maps, error) {
	return look(ctx, picture, part, nil)
}

func look(ctx context.Context, picture raster.Color, part image.Rectangle, card *raster.Gray) (maps Maps, err error) {
	net, err := net()
	if err != nil {
		return maps, err
	}
	for k := range maps {
		maps[k] = raster.New[uint8](picture.Y.W, picture.Y.H)
	}
	if part != picture.Y.Bounds() {
		picture = raster.Color{Y: picture.Y.Crop(part), Cb: picture.Cb.Crop(part), Cr: picture.Cr.Crop(part)}
	}
	framed, margin := Framed(picture)
	if margin > 0 {
		card = nil // The margin shows the ground.
	}
	net.Map(framed.Y.W, framed.Y.H, NewInput(framed, card).Row, func(y int, logOdds []float32) bool {
		y -= margin
		if y < 0 {
			return true
		}
		for k, plane := range maps {
			row := plane.Row(part.Min.Y + y)[part.Min.X:part.Max.X]
			for x := range row {
				row[x] = chances[min(max(int(oddsSteps*logOdds[(x+margin)*Outputs+k]+float32(len(chances)+1)/2), 0), len(chances)-1)]
			}
		}
		return y+1 < part.Dy() && ctx.Err() == nil
	})
	return maps, ctx.Err()
}
