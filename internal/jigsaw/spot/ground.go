package spot

import (
	"math"

	"puzzler/internal/raster"
)

const (
	groundSpacing = 16 // px between the places where the ground is estimated
	groundReach   = 36 // px round each that are looked at: more than a piece
	groundStride  = 4  // px between the pixels that are, which lie as the black squares of a chessboard do
)

// ground is a guess at what lies under the pieces: its brightness, its chroma, and how much it varies, in levels.
type ground [4]float32

const spread = 3 // index in a ground

func (g ground) toward(h ground, t float32) ground {
	return ground{g[0] + t*(h[0]-g[0]), g[1] + t*(h[1]-g[1]), g[2] + t*(h[2]-g[2]), g[3] + t*(h[3]-g[3])}
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// edgesOf returns how steeply the colour changes at each pixel, in levels over two pixels.
func edgesOf(picture raster.Color) *raster.Gray {
	w, h := picture.Y.W, picture.Y.H
	edges := raster.New[uint8](w, h)
	for y := range h {
		for x := range w {
			left, right, up, down := y*w+max(x-1, 0), y*w+min(x+1, w-1), max(y-1, 0)*w+x, min(y+1, h-1)*w+x
			steep := func(pix []uint8) int {
				across, along := int(pix[right])-int(pix[left]), int(pix[down])-int(pix[up])
				return across*across + along*along
			}
			edges.Pix[y*w+x] = raster.Byte(sqrt(float32(steep(picture.Y.Pix) + chromaWeight*chromaWeight*(steep(picture.Cb.Pix)+steep(picture.Cr.Pix)))))
		}
	}
	return edges
}

// extentsOf returns how far the smooth area that each pixel belongs to reaches, in px. The ground runs on between
// the pieces, which tells it from them even where they are all of one colour and cover more than it does.
func extentsOf(edges *raster.Gray) *raster.Gray {
	const (
		smoothShare = 0.6 // of the pixels, at least, are taken as smooth
		leastEdge   = 8   // levels
		speck       = 5   // px of an area that reaches nowhere
	)
	extents := raster.New[uint8](edges.W, edges.H)
	for _, area := range raster.Blobs(raster.Invert(raster.Above(edges, max(raster.Count(edges.Pix).Quantile(smoothShare), leastEdge))), speck) {
		area.Paint(extents, edges.Bounds().Min, raster.Byte(float32(math.Hypot(float64(area.Box.Dx()), float64(area.Box.Dy())))))
	}
	return extents
}

// groundsOf estimates the ground at every groundSpacing pixels, as the commonest colour of the widest areas nearby.
// It passes over what an earlier look, if there was one, took for card.
func groundsOf(picture raster.Color, extents, card *raster.Gray) *raster.Plane[ground] {
	const leastExtent = 25 // px: what a pixel on an edge, or in a rough ground, counts as
	grounds := raster.New[ground](extents.W/groundSpacing+2, extents.H/groundSpacing+2)
	var samples []sample
	for i := range grounds.Pix {
		samples = samples[:0]
		cx, cy := i%grounds.W*groundSpacing, i/grounds.W*groundSpacing
		for y := max(cy-groundReach, 0); y < min(cy+groundReach+1, extents.H); y += groundStride {
			first := min(max(cx-groundReach, 0)+y/groundStride%2*groundStride, extents.W-1)
			for x := first; x < min(cx+groundReach+1, extents.W); x += 2 * groundStride {
				at := y*extents.W + x
				extent := float32(max(extents.Pix[at], leastExtent))
				if card != nil {
					free := 1 - float32(card.Pix[at])/(raster.On+8)
					extent *= free * free
				}
				samples = append(samples, sample{float32(picture.Y.Pix[at]), float32(picture.Cb.Pix[at]), float32(picture.Cr.Pix[at]), extent * extent})
			}
		}
		grounds.Pix[i] = modeOf(samples)
	}
	return grounds
}

type sample struct{ luma, blue, red, weight float32 }

// modeOf finds the commonest colour by mean shift, with a kernel that narrows from round to round.
func modeOf(samples []sample) (g ground) {
	for _, width := range [...]float32{1000, 40, 16, 10} { // levels
		var sumLuma, sumBlue, sumRed, sumAway, total float32
		for _, s := range samples {
			luma, blue, red := s.luma-g[0], chromaWeight*(s.blue-g[1]), chromaWeight*(s.red-g[2])
			away := luma*luma + blue*blue + red*red
			kernel := width * width / (width*width + away)
			weight := s.weight * kernel * kernel
			sumLuma, sumBlue, sumRed, sumAway, total = sumLuma+weight*s.luma, sumBlue+weight*s.blue, sumRed+weight*s.red, sumAway+weight*sqrt(away), total+weight
		}
		g = ground{sumLuma / total, sumBlue / total, sumRed / total, sumAway / total}
	}
	return g
}
