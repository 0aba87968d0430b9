package picture

import (
	"image"
	"math"
)

// Transparency becomes the plain colour against which the rest shows best:
// white behind black print, black behind pale cards or pieces, and a vivid
// colour behind cut-outs whose rims have both black and white.
var (
	neutralBackdrops = [][3]uint8{{255, 255, 255}, {0, 0, 0}}
	vividBackdrops   = [][3]uint8{{255, 0, 255}, {0, 255, 0}, {0, 0, 255}}
)

const (
	// clearContrast is the difference, in levels of any channel, at which an edge is plain to see.
	clearContrast = 64
	// tolerableLoss is the share of rim that may vanish into a neutral backdrop.
	tolerableLoss = 0.02
)

// flatten lays img, in place, over a backdrop.
func flatten(img *image.RGBA) *image.RGBA {
	if img.Opaque() {
		return img
	}
	backdrop := chooseBackdrop(rimColours(img))
	for y := range img.Rect.Dy() {
		for p := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(p) >= 4; p = p[4:] {
			if through := 255 - int(p[3]); through > 0 {
				for c, level := range backdrop {
					p[c] = uint8(min(255, int(p[c])+(int(level)*through+127)/255))
				}
				p[3] = 255
			}
		}
	}
	return img
}

// rimColours samples the visible pixels that border transparent ones.
func rimColours(img *image.RGBA) [][3]uint8 {
	const sampledRows, half = 512, 128
	var rim [][3]uint8
	for y := 0; y < img.Rect.Dy(); y += 1 + img.Rect.Dy()/sampledRows {
		for p := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(p) >= 8; p = p[4:] {
			if (p[3] < half) == (p[7] < half) {
				continue
			}
			solid := p[:4]
			if p[3] < half {
				solid = p[4:8]
			}
			var colour [3]uint8
			for c := range colour {
				colour[c] = uint8(min(255, int(solid[c])*255/int(solid[3])))
			}
			rim = append(rim, colour)
		}
	}
	return rim
}

func chooseBackdrop(rim [][3]uint8) [3]uint8 {
	best, loss := leastHiding(neutralBackdrops, rim)
	if loss > tolerableLoss {
		if vivid, vividLoss := leastHiding(vividBackdrops, rim); vividLoss < loss {
			return vivid
		}
	}
	return best
}

// leastHiding returns the backdrop that hides the least share of the rim, and
// that share. Mean contrast settles near ties.
func leastHiding(backdrops, rim [][3]uint8) (best [3]uint8, loss float64) {
	bestCost := math.Inf(1)
	for _, backdrop := range backdrops {
		hidden, total := 0, 0
		for _, colour := range rim {
			contrast := 0
			for c := range colour {
				contrast = max(contrast, int(colour[c])-int(backdrop[c]), int(backdrop[c])-int(colour[c]))
			}
			total += contrast
			if contrast < clearContrast {
				hidden++
			}
		}
		n := float64(max(1, len(rim)))
		share, meanContrast := float64(hidden)/n, float64(total)/n/255
		if cost := share - tolerableLoss*meanContrast; cost < bestCost {
			best, loss, bestCost = backdrop, share, cost
		}
	}
	return best, loss
}
