package segment

import (
	"cmp"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// survey returns the typical size of the piece-like blobs of a mask, and the area of those near that size.
func survey(mask *raster.Gray, color raster.Color) (size, merit float64) {
	const leastArea = 12 // px
	type vote struct{ area, weight float64 }
	var votes []vote
	for _, blob := range raster.Blobs(mask, leastArea) {
		if weight := likeness(blob, mask.Bounds()); weight > 0 {
			votes = append(votes, vote{float64(blob.Area), weight * crispness(blob, color)})
		}
	}
	slices.SortFunc(votes, func(a, b vote) int { return cmp.Compare(a.area, b.area) })
	// Slide a window over the areas, as wide as the pieces of one puzzle differ.
	const span = 2.2
	from, sum := 0, 0.0
	for to, v := range votes {
		for sum += v.area * v.weight; votes[from].area*span < v.area; from++ {
			sum -= votes[from].area * votes[from].weight
		}
		// Many blobs of one size are better evidence than one large one.
		if score := sum * math.Sqrt(float64(min(to-from+1, 9))); score > merit {
			size, merit = math.Sqrt(votes[(from+to)/2].area), score
		}
	}
	return size, merit
}

// likeness says, from 0 to 1, how much a blob's rough shape is that of a piece.
func likeness(blob raster.Blob, frame image.Rectangle) float64 {
	const (
		leastSolidity = 0.45 // of its hull that a piece with four tabs, or four holes, fills
		mostSolidity  = 0.97 // above this it is a label, a coin, or a piece too small to show its tabs
		longest       = 9    // squared diagonal of the box, in areas
	)
	area, diagonal := float64(blob.Area), blob.Box.Size()
	if float64(diagonal.X*diagonal.X+diagonal.Y*diagonal.Y) > longest*area {
		return 0
	}
	ends, onEdge := make([]geom.Point, 0, 2*len(blob.Runs)), 0
	for i, run := range blob.Runs {
		if i > 0 && blob.Runs[i-1].Y == run.Y {
			ends[len(ends)-1].Y = float64(run.X1)
		} else {
			// Transposed, they are already in the order that Hull sorts them into.
			ends = append(ends, geom.Pt(float64(run.Y), float64(run.X0)), geom.Pt(float64(run.Y), float64(run.X1)))
		}
		switch {
		case run.Y == 0 || int(run.Y) == frame.Max.Y-1:
			onEdge += int(run.X1 - run.X0)
		case run.X0 == 0 || int(run.X1) == frame.Max.X:
			onEdge++
		}
	}
	hull := geom.Hull(ends)
	free := max(1-float64(onEdge)/hull.Perimeter(), 0)
	switch solidity := area / (hull.Area() + float64(diagonal.X)); {
	case solidity < leastSolidity, solidity > sheetSolidity && area > sheetShare*float64(frame.Dx()*frame.Dy()):
		return 0
	case solidity > mostSolidity:
		return 0.1 * free * free * free
	}
	return free * free * free
}

// crispness says, from 0 to 1, how much of a blob's boundary is an edge in the picture, and not just where
// the model of the background goes wrong.
func crispness(blob raster.Blob, color raster.Color) float64 {
	const reach, enough = 2, 0.8 // px either side; share of the boundary
	edges := 0.0
	for _, run := range blob.Runs {
		row := int(run.Y) * color.Y.W
		for _, x := range [2]int{int(run.X0), int(run.X1)} {
			step := toneAt(color, row+max(x-reach, 0)).minus(toneAt(color, row+min(x+reach-1, color.Y.W-1)))
			if x == 0 || x == color.Y.W || step.dot(step) > leastLevel*leastLevel {
				edges++
			}
		}
	}
	share := min(edges/(enough*2*float64(len(blob.Runs))), 1)
	return share * share
}
