package segment

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// silhouettes is a view in which colour alone tells card from ground. It knows nothing of what a piece looks like, and
// so is right about those that the net has not learned: figures, slivers, and pieces that are all arms.
type silhouettes struct {
	*view
	net       *view
	blobs     []raster.Blob
	branching bool // most of them are all arms
	touching  bool // and some of those lie against each other
}

// branchingFrom is the length of outline, in sizes, past which a piece is all arms. One with four tabs has up to 7.5.
const branchingFrom = 8.2

// windings returns the length of a blob's outline, in its own size.
func windings(blob raster.Blob) float64 {
	return blob.Outline().Smooth(1).Perimeter() / math.Sqrt(float64(blob.Area))
}

// thickness returns a blob's area over the length of its outline.
func thickness(blob raster.Blob) float64 { return math.Sqrt(float64(blob.Area)) / windings(blob) }

func medianOver(blobs []raster.Blob, measure func(raster.Blob) float64) float64 {
	values := make([]float64, len(blobs))
	for i, blob := range blobs {
		values[i] = measure(blob)
	}
	return stats.Median(values)
}

// cardBlobs returns the blobs of card that are large enough for the net to know.
func (v *view) cardBlobs() []raster.Blob { return raster.Blobs(v.mask, spot.LeastSize*spot.LeastSize) }

// silhouettes parts a picture by how far each pixel is from the ground beside the card that the net has seen.
func (v *view) silhouettes(p pyramid, opts Options) silhouettes {
	const thick = 12 // px of thickness at which the gaps between arms show
	cards := v.cardBlobs()
	ground, ok := v.backdropAt(v.beside(cards), opts)
	if !ok {
		return silhouettes{view: v, net: v}
	}
	factor := max(medianOver(cards, thickness)*float64(v.factor)/thick, float64(factorFor(p.img, searchPixels)))
	s := p.view(1<<int(math.Round(math.Log2(factor)))).against(ground, opts)
	s.net, s.size = v, v.size*float64(v.factor)/float64(s.factor)
	return s
}

// against parts a view that the net has not seen into a ground and the rest.
func (v *view) against(ground backdrop, opts Options) silhouettes {
	v.mask = opts.cleaned(raster.Open(ground.unlike(opts.shown(v.color), v.toScan), 1), v.factor)
	v.maps[spot.Card], v.maps[spot.Contact], v.withShadows = v.mask, raster.New[uint8](1, 1), true
	return silhouettes{view: v, blobs: v.cardBlobs()}
}

// Shares of the frame that things cover when they only graze it, and when it cuts one of a few pieces.
const grazed, cutThrough = 0.05, 0.15

// bare reports a picture like a scan: nothing shows between the silhouettes, and they cover at most some share of its frame.
func (s silhouettes) bare(mostCovered float64) bool {
	const specks = 0.05 // busy pixels for each along an outline
	covered := 0
	for _, at := range s.frame() {
		if raster.Sample(s.mask, at) > even {
			covered++
		}
	}
	_, along, away := s.busyPixels(s.mask)
	return away <= specks*along && float64(covered) <= mostCovered*groundSamples
}

// frame returns places all round the edge of a view.
func (v *view) frame() geom.Polygon {
	right, bottom := float64(v.color.Y.W-1), float64(v.color.Y.H-1)
	return geom.Polygon{{}, {X: right}, {X: right, Y: bottom}, {Y: bottom}}.Resample(groundSamples)
}

// usualArea returns the area of the blobs that hold most of the area of some.
func usualArea(blobs []raster.Blob) float64 {
	regions := make([]region, len(blobs))
	for i, blob := range blobs {
		regions[i] = region{Blob: blob}
	}
	return weightedMedian(regions, region.area, region.area)
}

// usual returns the blobs that lie wholly in view and have about the area of the net's pieces, if most do.
// Otherwise it goes by those that hold most of the area, which beside loose pieces would be the finished part.
func (s silhouettes) usual() []raster.Blob {
	const alike = 2.5 // times that area, more or less
	blobs := slices.DeleteFunc(slices.Clone(s.blobs), func(blob raster.Blob) bool {
		return !blob.Box.In(s.mask.Bounds().Inset(1)) || s.areaOf(blob) < letterArea
	})
	about := func(area float64) []raster.Blob {
		return slices.DeleteFunc(slices.Clone(blobs), func(blob raster.Blob) bool { return max(float64(blob.Area)/area, area/float64(blob.Area)) > alike })
	}
	if asNets := about(s.size * s.size); 2*len(asNets) >= len(blobs) {
		return asNets
	}
	return about(usualArea(blobs))
}

// atTrueScale returns the silhouettes with the net's view at the right scale. The net misjudges that from pieces that are
// all arms, which it takes for several, and from clumps alone, which it takes for odd pieces.
func (s silhouettes) atTrueScale(ctx context.Context, p pyramid, opts Options) (silhouettes, error) {
	const (
		beyondClumps = 11  // windings
		card         = 0.6 // mean chance
	)
	usual := s.usual()
	netsMedian := func(s silhouettes, output int) float64 {
		return medianOver(usual, func(blob raster.Blob) float64 { return s.netsMean(blob, output) })
	}
	winding := medianOver(usual, windings)
	if winding < beyondClumps {
		clumps, err := s.net.orClumps(ctx, p, opts)
		switch {
		case err != nil:
			return s, err
		case clumps != s.net:
			return clumps.silhouettes(p, opts), nil
		case winding < branchingFrom || netsMedian(s, spot.Joined) > smallClump:
			return s, nil
		}
	}
	size := math.Sqrt(medianOver(usual, func(blob raster.Blob) float64 { return float64(blob.Area) }))
	whole := s
	whole.net = p.view(max(int(math.Round(size*float64(s.factor)/workingSize)), factorFor(p.img, searchPixels)))
	err := whole.net.find(ctx, p.bounds(), opts)
	if err != nil || netsMedian(whole, spot.Card) < card {
		return s, err
	}
	whole.size, whole.branching = size, true
	whole.net.size, whole.net.pieces = size*float64(s.factor)/float64(whole.net.factor), nil
	for _, blob := range whole.blobs {
		cut := whole.cutContacts(blob)
		whole.touching = whole.touching || cut
	}
	whole.blobs = whole.cardBlobs()
	return whole, nil
}

// netsMean returns the mean of one of the net's maps over a blob, from 0 to 1.
func (s silhouettes) netsMean(blob raster.Blob, output int) float64 {
	return meanAcross(blob, s.factor, s.net.maps[output], s.net.factor)
}

// meanAcross returns the mean of a map under a sample of a blob's pixels, given the factors of their two views.
func meanAcross(blob raster.Blob, from int, plane *raster.Gray, to int) float64 {
	const stride = 3 // px
	sum, count := 0, 0
	for _, run := range blob.Runs {
		for x := run.X0; run.Y%stride == 0 && x < run.X1; x += stride {
			sum, count = sum+int(plane.At(int(x)*from/to, int(run.Y)*from/to)), count+1
		}
	}
	return float64(sum) / raster.On / float64(max(count, 1))
}
