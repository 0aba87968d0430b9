package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"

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
func Blobs(mask *Gray, minArea int) []Blob { return BlobsAbove(mask, 0, minArea) }

// BlobsAbove returns the Blobs of the pixels brighter than level, without making their mask.
func BlobsAbove(p *Gray, level uint8, minArea int) []Blob {
	l := labellings.Get().(*labelling)
	defer labellings.Put(l)
	l.label(p, level)
	var blobs []Blob
	for i, run := range l.runs {
		root := &l.runs[run.root]
		if int(root.area) < minArea {
			continue
		}
		if int(run.root) == i {
			root.blob = int32(len(blobs))
			blobs = append(blobs, Blob{make([]Run, 0, root.count), image.Rect(int(run.X0), int(run.Y), int(run.X1), int(run.Y)), int(root.area)})
		}
		b := &blobs[root.blob]
		b.Runs = append(b.Runs, run.Run)
		b.Box.Min.X, b.Box.Max.X, b.Box.Max.Y = min(b.Box.Min.X, int(run.X0)), max(b.Box.Max.X, int(run.X1)), int(run.Y)+1
	}
	return blobs
}

// A labelling groups runs into connected components, by union-find.
type labelling struct {
	runs  []linkedRun
	edges []int32 // of the row in hand
}

type linkedRun struct {
	Run
	root              int32 // the first run of its blob
	area, count, blob int32 // in a root: the blob's pixels, its runs, and its place in the result
}

var labellings = sync.Pool{New: func() any { return new(labelling) }}

func (l *labelling) label(p *Gray, level uint8) {
	runs, above := l.runs[:0], 0
	find := func(i int32) int32 {
		for runs[i].root != i {
			runs[i].root = runs[runs[i].root].root
			i = runs[i].root
		}
		return i
	}
	for y := range p.H {
		rowStart := len(runs)
		l.edges = appendEdges(l.edges[:0], p.Row(y), level)
		if cap(runs)-len(runs) < p.W { // Doubling copies far less than append's own growth.
			runs = slices.Grow(runs, len(runs)+p.W)
		}
		for e := 0; e < len(l.edges); e += 2 {
			run, root := Run{int32(y), l.edges[e], l.edges[e+1]}, int32(len(runs))
			runs = append(runs, linkedRun{Run: run, root: root})
			for above < rowStart && runs[above].X1 <= run.X0 {
				above++
			}
			for k := above; k < rowStart && runs[k].X0 < run.X1; k++ {
				other := find(int32(k))
				runs[max(root, other)].root = min(root, other)
				root = min(root, other)
			}
		}
		above = rowStart
	}
	for i := range runs {
		run := &runs[i]
		run.root = runs[run.root].root
		runs[run.root].area += run.X1 - run.X0
		runs[run.root].count++
	}
	l.runs = runs
}

// appendEdges appends the start and the end of each run of pixels brighter than level.
func appendEdges(edges []int32, row []uint8, level uint8) []int32 {
	const word = 64
	var before uint64 // the last pixel's bit
	for x := 0; x <= len(row); x += word {
		var set uint64
		if x+word <= len(row) {
			set = bitsAbove((*[word]uint8)(row[x:]), level)
		} else {
			var rest [word]uint8
			copy(rest[:], row[x:])
			set = bitsAbove(&rest, level)
		}
		for changes := set ^ (set<<1 | before); changes != 0; changes &= changes - 1 {
			edges = append(edges, int32(x+bits.TrailingZeros64(changes)))
		}
		before = set >> (word - 1)
	}
	return edges
}

// bitsAboveGo has a bit for each pixel, set if it is brighter than level.
func bitsAboveGo(pix *[64]uint8, level uint8) (set uint64) {
	const gather = 0x0002040810204081 // brings the top bit of each byte to the top byte
	levels := uint64(level) * lowBits
	for i := 0; i < len(pix); i += 8 {
		set = set>>8 | (atLeast(levels, binary.LittleEndian.Uint64(pix[i:i+8]))^topBits)*gather&(0xff<<56)
	}
	return set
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

// Moved returns the blob shifted.
func (b Blob) Moved(by image.Point) Blob {
	moved := Blob{make([]Run, len(b.Runs)), b.Box.Add(by), b.Area}
	for i, run := range b.Runs {
		moved.Runs[i] = Run{run.Y + int32(by.Y), run.X0 + int32(by.X), run.X1 + int32(by.X)}
	}
	return moved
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
// its pixels' edges. Holes are ignored. The method is crack following.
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
