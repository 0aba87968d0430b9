package locate

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// inkLevels are the thresholds tried on Ink, from an outline washed out by glare to solid ink beside a shadow.
var inkLevels = []uint8{9, 17, 34, 68, 120}

const (
	shortestSymbol = 14   // px of a level; less cannot be read
	thinnestSymbol = 4.5  // px of a level
	longestAspect  = 7    // a symbol twice as long as high, seen at a low angle
	mostSymbols    = 600  // twice a whole deck's 162, and room for clutter
	smallestLevel  = 60   // px on the longer side; there even a card that fills the picture is small
	hullMargin     = 0.25 // px past the centres of a blob's outer pixels, at which its edge is taken to lie
	mostBlobs      = 4000
)

// Symbol is a patch of ink that may be one of a card's symbols: compact, symmetric about its centre, and clear all round.
type Symbol struct {
	Outline geom.Polygon // convex
	box     Frame        // just holds the outline
	spread  spread
	score   float64 // 0 to 1
}

// Symbols finds likely symbols of any size, the likeliest first: the connected components of the ink, at
// several thresholds on each level of the pyramid, after non-maximum suppression.
func Symbols(photo *Photo) []Symbol {
	var found []Symbol
	for i, level := range photo.Levels[:len(photo.Levels)-paperLevels] {
		if max(level.Y.W, level.Y.H) < smallestLevel {
			break
		}
		ink := photo.Ink(i)
		thresholds := inkLevels
		if i == 0 {
			thresholds = thresholds[1:] // the faintest is lost in the grain until that is averaged away
		}
		for _, threshold := range thresholds {
			blobs := raster.BlobsAbove(ink, threshold, 2*shortestSymbol)
			for _, blob := range blobs[:min(len(blobs), mostBlobs)] {
				if s, ok := symbolOf(blob, ink, float32(threshold)); ok {
					found = append(found, s.enlarged(1<<i))
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Symbol) int { return cmp.Compare(b.score, a.score) })
	var distinct []Symbol
	for _, s := range found {
		if len(distinct) < mostSymbols && !slices.ContainsFunc(distinct, s.repeats) && !slices.ContainsFunc(distinct, s.isRimOf) {
			distinct = append(distinct, s)
		}
	}
	return distinct
}

func (s Symbol) repeats(other Symbol) bool {
	const along, across, sameSize = 0.4, 0.5, 1.4 // in the other's box, and a ratio
	u, v := other.box.coordinates(s.box.Centre)
	return math.Abs(u) < along && math.Abs(v) < across && alike(s.box.size(), other.box.size(), sameSize)
}

// isRimOf reports whether s is a piece of a larger symbol's edge. At a level where a solid symbol
// is too large to be told from a shadow, its two long edges pass for a row of two.
func (s Symbol) isRimOf(whole Symbol) bool {
	const inner, outer = 0.85, 1.2 // in the larger one's box
	// A row of symbols that blur into one patch is squarish, or lies across them.
	const leastAspect, widestTurn = 1.5, 0.8 // the second a sine
	if s.box.size() > whole.box.size() || whole.box.Along.Len() < leastAspect*whole.box.Across.Len() ||
		math.Abs(s.box.Along.Unit().Cross(whole.box.Along.Unit())) > widestTurn {
		return false
	}
	reach := 0.0
	for _, p := range s.Outline {
		u, v := whole.box.coordinates(p)
		reach = max(reach, math.Abs(u), math.Abs(v))
		if reach > outer {
			return false
		}
	}
	return reach > inner
}

// alike reports whether neither length exceeds the other by more than a factor.
func alike(a, b, factor float64) bool { return a < b*factor && b < a*factor }

func (s Symbol) enlarged(factor int) Symbol {
	s.Outline = s.Outline.Map(func(p geom.Point) geom.Point { return raster.Unshrink(p, factor) })
	s.box = boxOf(s.Outline)
	s.spread = spreadOf(s.Outline, s.Outline.Centroid())
	return s
}

func symbolOf(blob raster.Blob, ink *raster.Gray, threshold float32) (Symbol, bool) {
	const (
		rimWidth  = 0.11 // of its height: about an outline's
		sharpFrom = 12   // px of height; a larger level measures a smaller symbol better
	)
	w, h := blob.Box.Dx(), blob.Box.Dy()
	if w*w+h*h < shortestSymbol*shortestSymbol || float64(min(w, h)) < thinnestSymbol {
		return Symbol{}, false
	}
	hull := blob.Hull(hullMargin)
	box := boxOf(hull)
	length, height := 2*box.Along.Len(), 2*box.Across.Len()
	if length < shortestSymbol || height < thinnestSymbol || length > longestAspect*height {
		return Symbol{}, false
	}
	const worstLopsided, leastInked, leastClear = 0.2, 0.5, 0.7
	u, v := box.coordinates(hull.Centroid())
	lopsided := math.Hypot(u, v)
	if lopsided > worstLopsided {
		return Symbol{}, false
	}
	rim := probeRim(hull, ink, threshold, max(2, rimWidth*height))
	if rim.inked < leastInked || rim.clear < leastClear {
		return Symbol{}, false
	}
	sharp := min(1, height/sharpFrom)
	return Symbol{Outline: hull, score: rim.clear * rim.clear * (1 - 3*lopsided) * math.Sqrt(rim.inked*rim.contrast*sharp)}, true
}

// A rim says what lies along an outline. Each value is from 0 to 1.
type rim struct {
	inked    float64 // the part with ink just inside
	clear    float64 // the part with none a little way outside
	contrast float64 // how far the ink inside stands above that outside
}

func probeRim(hull geom.Polygon, ink *raster.Gray, threshold float32, margin float64) rim {
	const probes, inkedFrom, clearUnder = 24, 0.7, 0.8 // places, and shares of the threshold
	var r rim
	var within, without float32
	ring := hull.Resample(probes)
	for i, p := range ring {
		out := ring.Outward(i, 1)
		inside := max(raster.Sample(ink, p.Sub(out.Mul(0.5))), raster.Sample(ink, p.Sub(out.Mul(margin/2+0.5))), raster.Sample(ink, p.Sub(out.Mul(margin+0.5))))
		outside := raster.Sample(ink, p.Add(out.Mul(margin)))
		if inside > inkedFrom*threshold {
			r.inked += 1.0 / probes
		}
		if outside < clearUnder*threshold {
			r.clear += 1.0 / probes
		}
		within, without = within+inside, without+outside
	}
	const faint = 25 * probes // ink this pale counts for half
	r.contrast = float64(max(within-without, 0) / (within + without + faint))
	return r
}
