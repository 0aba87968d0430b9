package art

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

const (
	rimDepth   = 9 // px of the mask within which a cut edge, a side wall or a shadow may tint the print
	rimSectors = 8 // ways that the outline may face, which are lit differently
)

// clearRim takes the rim's tint from a piece's colours, and sets their weights, by which they are not yet multiplied.
// A weight fades towards the outline, and where the rim is so much darker than the print that it must be a shadow.
func clearRim(colours *patch, depths *raster.Float) {
	const (
		cut, fade = 1.5, 3 // px that are not read, and over which the weight then rises
		inner     = 6      // px beyond which there is only print
		grain     = 10     // levels
	)
	var levels []float32
	inside := raster.New[pixel](colours.W, colours.H)
	for i, depth := range depths.Pix {
		if depth >= inner {
			inside.Pix[i], levels = colours.Pix[i], append(levels, colours.Pix[i].y)
		}
	}
	darkest, spread := stats.Quantile(levels, 0.05), stats.Quantile(levels, 0.85)-stats.Quantile(levels, 0.15)
	tints := rimTints(colours, depths, trend(inside))
	for i, depth := range depths.Pix {
		c := &colours.Pix[i]
		c.shown *= stats.Clamp((depth-cut)/fade, 0, 1)
		if c.shown > 0 && depth < rimDepth {
			dark := 2 * max(darkest-c.y, 0) / (spread + grain)
			c.shown /= 1 + dark*dark*dark*dark
			*c = c.minus(tints[int(depth)][sectorOf(inwardAt(depths, i))])
		}
	}
}

// rimTints returns what the pixels at each depth that face each way have in common, against those further in.
// The print's own smooth change of colour is no part of that.
func rimTints(colours *patch, depths *raster.Float, smooth func(int) pixel) (tints [rimDepth][rimSectors]pixel) {
	var changes [rimDepth][rimSectors][]pixel
	for i, depth := range depths.Pix {
		if depth < 1 || depth >= rimDepth {
			continue
		}
		inward := inwardAt(depths, i)
		step := inward.Mul(float64(rimDepth - depth))
		further := stats.Clamp(i+int(math.Round(step.X))+int(math.Round(step.Y))*depths.W, 0, len(depths.Pix)-1)
		change := colours.Pix[i].minus(smooth(i)).minus(colours.Pix[further].minus(smooth(further)))
		for _, beside := range [3]int{rimSectors - 1, 0, 1} {
			list := &changes[int(depth)][(sectorOf(inward)+beside)%rimSectors]
			*list = append(*list, change)
		}
	}
	for depth := range tints {
		for sector := range tints[depth] {
			tints[depth][sector] = medianOf(changes[depth][sector])
		}
	}
	return tints
}

func inwardAt(depths *raster.Float, i int) geom.Point {
	x, y := i%depths.W, i/depths.W
	return geom.Pt(float64(depths.At(x+2, y)-depths.At(x-2, y)), float64(depths.At(x, y+2)-depths.At(x, y-2))).Unit()
}

func sectorOf(way geom.Point) int {
	return int(math.Round(way.Angle()/(2*math.Pi)*rimSectors)+rimSectors) % rimSectors
}

func medianOf(pixels []pixel) pixel {
	var channels [3][]float32
	for _, p := range pixels {
		channels = [3][]float32{append(channels[0], p.y), append(channels[1], p.cb), append(channels[2], p.cr)}
	}
	return pixel{y: stats.Median(channels[0]), cb: stats.Median(channels[1]), cr: stats.Median(channels[2])}
}
