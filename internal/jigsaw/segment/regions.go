package segment

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// even is the level of a map at which the odds are even.
const even = raster.On / 2

// sureChance is that of a piece beyond doubt.
const sureChance = 0.86

// region is the pixels of one piece in a view.
type region struct {
	raster.Blob
	chance float64 // that it is a loose piece
}

func (r region) area() float64 { return float64(r.Area) }
func (r region) size() float64 { return math.Sqrt(r.area()) }

// evidence is near 1 only for a piece beyond doubt.
func (r region) evidence() float64 { return r.chance * r.chance * r.chance * r.chance }

// meanOver returns the mean of a map over a blob, from 0 to 1.
func meanOver(blob raster.Blob, plane *raster.Gray) float64 {
	sum := 0
	for _, run := range blob.Runs {
		for _, level := range plane.Row(int(run.Y))[run.X0:run.X1] {
			sum += int(level)
		}
	}
	return float64(sum) / raster.On / float64(max(blob.Area, 1))
}

// peakOver returns the most of a map over a blob, from 0 to 1.
func peakOver(blob raster.Blob, plane *raster.Gray) float64 {
	var peak uint8
	for _, run := range blob.Runs {
		peak = max(peak, slices.Max(plane.Row(int(run.Y))[run.X0:run.X1]))
	}
	return float64(peak) / raster.On
}

// divide finds the loose pieces, the cores of joined ones, and their typical size.
func (v *view) divide(opts Options) {
	const leastCore = 12 // px: half that of the smallest piece that the net knows
	var cores []raster.Blob
	v.joinedCores = nil
	for _, core := range raster.Blobs(raster.Above(v.maps[spot.Core], even), leastCore) {
		if joined := meanOver(core, v.maps[spot.Joined]); joined < 0.5 {
			cores = append(cores, core)
		} else {
			v.joinedCores = append(v.joinedCores, region{core, joined * peakOver(core, v.maps[spot.Core])})
		}
	}
	owners := v.flood(cores)
	v.pieces = v.rated(owners, cores)
	v.size = typicalSize(v.pieces)
	if v.widenFaint(cores) {
		owners = v.flood(cores)
		v.pieces = v.rated(owners, cores)
	}
	if v.mendSplits(owners, opts) {
		v.pieces = v.rated(owners, cores)
	}
	v.pieces = slices.DeleteFunc(v.pieces, func(r region) bool { return r.Area == 0 || !v.wanted(r.Blob, v.likely(r), opts) })
	v.size = typicalSize(v.pieces)
	if len(v.pieces) == 0 {
		v.size = typicalSize(v.joinedCores) / spot.CoreShare
	}
}

// largestPart returns the largest connected part of some pixels, with its holes filled.
func largestPart(blob raster.Blob) raster.Blob {
	if blob.Area == 0 {
		return blob
	}
	mask, origin := blob.Mask(1)
	largest := slices.MaxFunc(raster.Blobs(mask, 1), func(a, b raster.Blob) int { return a.Area - b.Area })
	return raster.Fill(largest.Outline().Map(geom.Pt(float64(origin.X), float64(origin.Y)).Add), blob.Box)
}

// rated returns the region of each core.
func (v *view) rated(owners *raster.Plane[int32], cores []raster.Blob) []region {
	regions := make([]region, len(cores))
	for i, blob := range blobsOf(owners, len(cores)) {
		blob = largestPart(blob)
		regions[i] = region{blob, peakOver(cores[i], v.maps[spot.Core]) * meanOver(blob, v.maps[spot.Card]) * (1 - meanOver(blob, v.maps[spot.Joined]))}
	}
	return regions
}

// typicalSize returns the median size of some regions, each weighed by how sure it is.
func typicalSize(regions []region) float64 {
	return weightedMedian(regions, region.size, region.evidence)
}

func weightedMedian(regions []region, measure, weight func(region) float64) float64 {
	half := 0.0
	for _, r := range regions {
		half += weight(r) / 2
	}
	for _, r := range slices.SortedFunc(slices.Values(regions), func(a, b region) int { return cmp.Compare(measure(a), measure(b)) }) {
		half -= weight(r)
		if half <= 0 {
			return measure(r)
		}
	}
	return 0
}

// evidenceOf returns about how many of some regions are pieces beyond doubt.
func evidenceOf(regions []region) (sum float64) {
	for _, r := range regions {
		sum += r.evidence()
	}
	return sum
}

// likely reports whether a region is sure enough to be traced. The further it is from the typical size, the surer it must be.
func (v *view) likely(r region) bool {
	const leastArea, leastChance = 0.2, 0.15 // of a typical piece; of any
	return float64(r.Area) > leastArea*v.size*v.size && v.credit(r) > leastChance
}

// credit returns a region's chance, less something for its being of an odd size.
func (v *view) credit(r region) float64 {
	const smaller, larger = 0.7, 0.3 // for each halving, and each doubling: scraps are commoner than giants
	doublings := math.Log2(r.size() / v.size)
	return r.chance - max(-smaller*doublings, larger*doublings)
}

// widenFaint adds what might be card round the cores whose regions are unsure and too small, as when the print has the
// colour of a plain ground (hysteresis). It reports whether there were any.
func (v *view) widenFaint(cores []raster.Blob) (found bool) {
	const small, unsure = 0.7, 0.75 // of a typical piece's area; chance
	plain := sync.OnceValue(v.explained)
	for i, r := range v.pieces {
		if float64(r.Area) < small*v.size*v.size && r.chance < unsure && plain() {
			v.widen(cores[i].Centroid())
			found = true
		}
	}
	return found
}

// widen adds to the mask what might be card within a piece's reach of its middle.
func (v *view) widen(middle geom.Point) {
	const possible = 40 // level of the card's map
	v.around(middle, func(i int, _ float64) {
		if v.maps[spot.Card].Pix[i] > possible {
			v.mask.Pix[i] = raster.On
		}
	})
}

// around visits the pixels that a piece with this middle could cover, and gives their distances in sizes.
func (v *view) around(middle geom.Point, visit func(i int, away float64)) {
	const reach = 0.95 // sizes to the furthest tip
	size := max(v.size, spot.LeastSize)
	box := geom.Box{Min: middle, Max: middle}.Grow(reach * size).Pixels().Intersect(v.mask.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if away := middle.Dist(geom.Pt(float64(x), float64(y))) / size; away < reach {
				visit(y*v.mask.W+x, away)
			}
		}
	}
}

// mendSplits gives one owner to neighbours that are parts of one piece, in which the net saw two cores. It reports whether there were any.
func (v *view) mendSplits(owners *raster.Plane[int32], opts Options) bool {
	const (
		unseen, doubtful = 0.25, 0.6 // mean odds of a contact along their border
		part, whole      = 0.6, 1.35 // areas of a typical piece
	)
	mended, area := map[int32]bool{}, v.size*v.size
	for _, between := range v.borders(owners) {
		keeper, other := between.owners[0], between.owners[1]
		if v.pieces[keeper-1].chance < v.pieces[other-1].chance {
			keeper, other = other, keeper
		}
		a, b := v.pieces[keeper-1], v.pieces[other-1]
		_, markedA := v.verdict(a.Blob, opts)
		_, markedB := v.verdict(b.Blob, opts)
		if mended[keeper] || mended[other] || markedA || markedB || between.length < min(a.size(), b.size())/4 {
			continue
		}
		if between.contact < unseen && float64(min(a.Area, b.Area)) < part*area || between.contact < doubtful && float64(a.Area+b.Area) < whole*area {
			mended[keeper], mended[other] = true, true
			own(owners, b.Blob, keeper)
		}
	}
	return len(mended) > 0
}

// flood gives each pixel of card to the core that it is nearest to, by paths that seldom cross a contact
// or enter joined pieces (Dijkstra's algorithm, with a queue for each distance).
func (v *view) flood(cores []raster.Blob) *raster.Plane[int32] {
	const (
		barrier = 40 // px that a pixel of certain contact is worth
		reach   = 2  // of a piece's size, as its core tells it, that a path may be worth
	)
	// Where a tab only just touches, the odds of a contact are slight, but far above those at its neck.
	var detours [256]int
	for level := range detours {
		detours[level] = max(int(barrier*math.Sqrt(float64(level)/raster.On))-barrier/10, 0)
	}
	type visit struct{ x, y, core int32 }
	var queues [barrier][]visit // by distance, in a ring that is longer than any step
	owners, limits := raster.New[int32](v.mask.W, v.mask.H), make([]int, len(cores))
	for k, core := range cores {
		limits[k] = min(int(reach*max(math.Sqrt(float64(core.Area))/spot.CoreShare, spot.LeastSize)), 4*spot.MostSize-1)
		for _, run := range core.Runs {
			for x := run.X0; x < run.X1; x++ {
				if v.mask.Row(int(run.Y))[x] != 0 { // A core may lie across a hole.
					queues[0] = append(queues[0], visit{x, run.Y, int32(k)})
				}
			}
		}
	}
	card, contact, joined := v.mask.Pix, v.maps[spot.Contact].Pix, v.maps[spot.Joined].Pix
	for distance := range 4 * spot.MostSize {
		queue := &queues[distance%len(queues)]
		for _, here := range *queue {
			owner := &owners.Pix[int(here.y)*owners.W+int(here.x)]
			if *owner != 0 {
				continue
			}
			*owner = here.core + 1
			for _, step := range &fourWays {
				x, y := int(here.x)+step.X, int(here.y)+step.Y
				next := y*owners.W + x
				if !owners.Inside(x, y) || card[next] == 0 || owners.Pix[next] != 0 {
					continue
				}
				obstacle := max(int(contact[next]), 2*(int(joined[next])-even))
				if due := distance + 1 + detours[min(obstacle, raster.On)]; due <= limits[here.core] {
					queues[due%len(queues)] = append(queues[due%len(queues)], visit{int32(x), int32(y), here.core})
				}
			}
		}
		*queue = (*queue)[:0]
	}
	return owners
}

var fourWays = [4]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// blobsOf returns the pixels of each owner from 1 up.
func blobsOf(owners *raster.Plane[int32], count int) []raster.Blob {
	blobs := make([]raster.Blob, count)
	for y := range owners.H {
		row := owners.Row(y)
		for x := 0; x < len(row); {
			start := x
			for x < len(row) && row[x] == row[start] {
				x++
			}
			if row[start] > 0 {
				blob := &blobs[row[start]-1]
				blob.Runs = append(blob.Runs, raster.Run{Y: int32(y), X0: int32(start), X1: int32(x)})
				blob.Box, blob.Area = blob.Box.Union(image.Rect(start, y, x, y+1)), blob.Area+x-start
			}
		}
	}
	return blobs
}
