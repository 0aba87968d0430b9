package segment

import (
	"image"
	"math"

	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// shades is a histogram of colours, in bins of 16 levels of brightness and 8 of chroma.
type shades struct {
	counts [16 << 10]float32
	total  float32
}

func (v *view) shadeAt(i int) int {
	return int(v.color.Y.Pix[i])>>4<<10 | int(v.color.Cb.Pix[i])>>3<<5 | int(v.color.Cr.Pix[i])>>3
}

func (s *shades) add(shade int) { s.counts[shade], s.total = s.counts[shade]+1, s.total+1 }

func (s *shades) share(shade int) float64 {
	const unseen = 1e-4 // share of a colour that was not among the samples
	return float64(s.counts[shade]/(s.total+1)) + unseen
}

// sharpenByColour corrects the map of card round a blob of joined pieces. The net is vague about their sockets and gaps,
// so the colours of this card and of the ground beside it are learned, and weighed with it, as in GrabCut.
func (v *view) sharpenByColour(blob raster.Blob, loose *raster.Gray) {
	const (
		beside    = 0.8  // sizes round the blob that are looked at
		bare      = 40   // levels from either end of the map, within which a pixel is a sample
		netWeight = 0.55 // of its log odds
		// The most log odds that colour can give: enough to take out any card, but not to add what the net rules out.
		against, inFavour = -4, 3
		rounds            = 2
	)
	own, origin := blob.Mask(int(beside * v.size))
	card := v.maps[spot.Card]
	near := raster.Dilate(own, int(beside*v.size))
	each := func(visit func(i, k int)) {
		for k, level := range near.Pix {
			x, y := origin.X+k%own.W, origin.Y+k/own.W
			if level != 0 && card.Inside(x, y) && loose.Pix[y*card.W+x] == 0 {
				visit(y*card.W+x, k)
			}
		}
	}
	sharp := card.Crop(image.Rectangle{origin, origin.Add(own.Bounds().Max)})
	for range rounds {
		var ofCard, ofGround shades
		each(func(i, k int) {
			if sharp.Pix[k] < bare {
				ofGround.add(v.shadeAt(i))
			} else if sharp.Pix[k] > raster.On-bare {
				ofCard.add(v.shadeAt(i))
			}
		})
		each(func(i, k int) {
			shade, chance := v.shadeAt(i), (float64(card.Pix[i])+0.5)/(raster.On+1)
			odds := netWeight*math.Log(chance/(1-chance)) + stats.Clamp(math.Log(ofCard.share(shade)/ofGround.share(shade)), against, inFavour)
			sharp.Pix[k] = raster.Byte(float32(raster.On / (1 + math.Exp(-odds))))
		})
	}
	sharp = raster.BoxBlur(sharp, 1)
	each(func(i, k int) { card.Pix[i] = sharp.Pix[k] })
}
