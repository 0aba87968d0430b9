package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// Run is the pixels of row Y from X0 up to but not including X1.
type Run struct{ Y, X0, X1 int32 }

// Blob is a group of set pixels that touch along their edges.
type Blob struct {
	Runs []Run // in reading order
	Box  image.Rectangle
	Area int
}

// Blobs returns the blobs of a mask that have at least minArea pixels, in reading order.
func Blobs(mask *Gray, minArea int) []Blob {
	runs, roots := linkRuns(mask)
	areas := make([]int32, len(runs))
	for i, run := range runs {
		areas[roots[i]] += run.X1 - run.X0
	}
	var blobs []Blob
	slot := make([]int32, len(runs))
	for i, run := range runs {
		root := roots[i]
		if int(areas[root]) < minArea {
			continue
		}
		if int(root) == i {
			slot[i] = int32(len(blobs))
			blobs = append(blobs, Blob{Area: int(areas[root])})
		}
		blob := &blobs[slot[root]]
		blob.Runs = append(blob.Runs, run)
		blob.Box = blob.Box.Union(image.Rect(int(run.X0), int(run.Y), int(run.X1), int(run.Y)+1))
	}
	return blobs
}

// linkRuns returns the runs of a mask and, for each, the first run of its blob.
func linkRuns(mask *Gray) (runs []Run, roots []int32) {
	find := func(i int32) int32 {
		for roots[i] != i {
			roots[i] = roots[roots[i]]
			i = roots[i]
		}
		return i
	}
	above := 0
	for y := range mask.H {
		row, rowStart := mask.Row(y), len(runs)
		for x := firstSet(row, 0); x < len(row); x = firstSet(row, x) {
			start := x
			if x += bytes.IndexByte(row[start:], 0); x < start {
				x = len(row)
			}
			self := int32(len(runs))
			runs, roots = append(runs, Run{int32(y), int32(start), int32(x)}), append(roots, self)
			for above < rowStart && int(runs[above].X1) <= start {
				above++
			}
			for k := above; k < rowStart && int(runs[k].X0) < x; k++ {
				a, b := find(int32(k)), find(self)
				roots[max(a, b)] = min(a, b)
			}
		}
		above = rowStart
	}
	for i := range roots {
		roots[i] = roots[roots[i]]
	}
	return runs, roots
}

// firstSet returns the first set pixel of a row from x on, or the row's length.
func firstSet(row []uint8, x int) int {
	for x+8 <= len(row) && binary.LittleEndian.Uint64(row[x:]) == 0 {
		x += 8
	}
	for x < len(row) && row[x] == 0 {
		x++
	}
	return x
}

// Contains reports whether the pixel nearest to a point is one of the blob's.
func (b Blob) Contains(at geom.Point) bool {
	x, y := int32(math.Round(at.X)), int32(math.Round(at.Y))
	return image.Pt(int(x), int(y)).In(b.Box) && slices.ContainsFunc(b.Runs, func(run Run) bool { return run.Y == y && run.X0 <= x && x < run.X1 })
}

// Centroid returns the mean position of the blob's pixels.
func (b Blob) Centroid() geom.Point {
	var sum geom.Point
	for _, run := range b.Runs {
		sum = sum.Add(geom.Pt(float64(run.X0+run.X1-1)/2, float64(run.Y)).Mul(float64(run.X1 - run.X0)))
	}
	return sum.Mul(1 / float64(b.Area))
}

// Paint sets the blob's pixels in dst, whose top left corner lies at origin.
func (b Blob) Paint(dst *Gray, origin image.Point, level uint8) {
	full := bytes.Repeat([]byte{level}, b.Box.Dx())
	for _, run := range b.Runs {
		copy(dst.Row(int(run.Y) - origin.Y)[int(run.X0)-origin.X:int(run.X1)-origin.X], full)
	}
}

// Mask returns the blob alone, with a clear margin all round, and where that mask's top left corner lies.
func (b Blob) Mask(margin int) (*Gray, image.Point) {
	box := b.Box.Inset(-margin)
	mask := New[uint8](box.Dx(), box.Dy())
	b.Paint(mask, box.Min, On)
	return mask, box.Min
}

// Outline returns the blob's outer boundary, clockwise, as the midpoints of
// its pixels' edges. Holes are ignored.
func (b Blob) Outline() geom.Polygon {
	mask, origin := b.Mask(1)
	steps := [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	set := func(p image.Point) bool { return mask.Pix[p.Y*mask.W+p.X] != 0 }
	start := image.Pt(int(b.Runs[0].X0), int(b.Runs[0].Y)).Sub(origin)
	var outline geom.Polygon
	// Walk along the edge of the pixel `at` that is on the left of the heading.
	for at, heading := start, 0; len(outline) == 0 || at != start || heading != 0; {
		left := steps[(heading+3)%4]
		outline = append(outline, geom.Pt(float64(at.X+origin.X)+float64(left.X)/2, float64(at.Y+origin.Y)+float64(left.Y)/2))
		switch ahead := at.Add(steps[heading]); {
		case !set(ahead):
			heading = (heading + 1) % 4
		case set(ahead.Add(left)):
			at, heading = ahead.Add(left), (heading+3)%4
		default:
			at = ahead
		}
	}
	return outline
}

// FillHoles sets the clear areas of at most maxArea pixels that do not reach the mask's edge.
func FillHoles(mask *Gray, maxArea int) *Gray {
	out := mask.Crop(mask.Bounds())
	for _, hole := range Blobs(Invert(mask), 1) {
		if hole.Area <= maxArea && hole.Box.In(mask.Bounds().Inset(1)) {
			hole.Paint(out, image.Point{}, On)
		}
	}
	return out
}

// Fill returns the pixels within clip whose centres lie inside the polygon.
func Fill(polygon geom.Polygon, clip image.Rectangle) Blob {
	box := geom.Bounds(polygon).Pixels().Intersect(clip)
	crossings := make([][]float64, box.Dy())
	for i, a := range polygon {
		b := polygon.At(i + 1)
		for y := max(int(math.Ceil(min(a.Y, b.Y))), box.Min.Y); y < box.Max.Y && float64(y) < max(a.Y, b.Y); y++ {
			crossings[y-box.Min.Y] = append(crossings[y-box.Min.Y], a.X+(float64(y)-a.Y)*(b.X-a.X)/(b.Y-a.Y))
		}
	}
	var blob Blob
	for row, xs := range crossings {
		slices.Sort(xs)
		for y := box.Min.Y + row; len(xs) >= 2; xs = xs[2:] {
			if x0, x1 := max(int(math.Ceil(xs[0])), box.Min.X), min(int(math.Ceil(xs[1])), box.Max.X); x0 < x1 {
				blob.Runs = append(blob.Runs, Run{int32(y), int32(x0), int32(x1)})
				blob.Box, blob.Area = blob.Box.Union(image.Rect(x0, y, x1, y+1)), blob.Area+x1-x0
			}
		}
	}
	return blob
}
