package silhouette

import (
	"image"
	"iter"
	"math"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// Fineness is how fine a shape's details may be, in mm.
type Fineness struct {
	Neck float64 // of the shape itself
	Slit float64 // of what is round it
	// Thicken widens every thin part. Otherwise only those that lead to something larger are, and the rest go.
	Thicken bool
}

// Allows reports whether a clockwise ring has no neck or slit that is too fine, and no whisker.
func (f Fineness) Allows(ring geom.Polygon) bool {
	_, crosses := shape.NewRegion(ring).SelfCrossing()
	_, flawed := f.flaw(ring)
	return !crosses && !flawed && !hasWhisker(ring, f.Neck)
}

// flaw returns the middle of a neck or slit that is too fine, if there is one.
func (f Fineness) flaw(ring geom.Polygon) (geom.Point, bool) {
	if neck, at := shape.Neck(ring, f.Neck); neck < f.Neck {
		return at, true
	}
	slit, at := shape.Neck(shape.Reversed(ring), f.Slit)
	return at, slit < f.Slit
}

// hasWhisker reports whether some tip stays under half of width for over twice that length, which is a point of 14°.
func hasWhisker(ring geom.Polygon, width float64) bool {
	track := shape.NewRegion(ring)
	for place := 0.0; place < track.Perimeter(); place += width / 8 {
		tip, _ := track.At(place)
		before, _ := track.At(place - 2*width)
		after, _ := track.At(place + 2*width)
		if before.Dist(after) < width/2 && tip.Sub(before).Cross(after.Sub(tip)) > 0 {
			return true
		}
	}
	return false
}

// Smooth returns the nearest shape to the rings, less the gaps, whose details are
// no finer than f. It is a morphological closing and opening, which round the corners.
// It reports false if nothing is left.
func (f Fineness) Smooth(rings []geom.Polygon, gaps ...geom.Polygon) (geom.Polygon, bool) {
	const (
		spare     = 1.12 // on each width, for the pixels' error
		mostPlugs = 200
	)
	p := newPlane(rings, f.Neck, 2*max(f.Neck, f.Slit))
	p.fill(gaps, 0)
	neck, slit := max(spare*f.Neck*p.scale/2, 2), max(spare*f.Slit*p.scale/2, 1.5)
	mask := p.mask
	if !f.Thicken {
		mask = closeSlits(mask, slit)
	}
	mask = f.open(mask, neck)
	for range mostPlugs {
		mask = closeSlits(mask, slit)
		ring := p.trace(mask)
		if len(ring) < 3 {
			break
		}
		// Two discs of the opening can just overlap, and so leave a waist.
		at, flawed := f.flaw(ring)
		_, crosses := shape.NewRegion(ring).SelfCrossing()
		if !flawed {
			return ring, !crosses
		}
		at = p.toPixels.Apply(at)
		stamp(mask, int(at.X), int(at.Y), neck+1)
	}
	return nil, false
}

// open keeps the parts of a mask that a disc can reach, and widens such of the others as f wants kept.
func (f Fineness) open(mask *raster.Gray, radius float64) *raster.Gray {
	const (
		worthKeeping = 12  // discs
		limb         = 2.5 // radii by which a thin part must stand out, or it is only the tip of a corner
	)
	body := dilate(erode(mask, radius), radius)
	labels := raster.New[int32](mask.W, mask.H)
	for i, part := range raster.Blobs(body, int(worthKeeping*math.Pi*radius*radius)) {
		for x, y := range pixels(part) {
			labels.Row(y)[x] = int32(i + 1)
		}
	}
	thin := raster.New[uint8](mask.W, mask.H)
	for i, level := range mask.Pix {
		if labels.Pix[i] == 0 {
			thin.Pix[i] = level
		}
	}
	depth, near := raster.Distance(mask), dilate(body, limb*radius)
	for _, part := range raster.Blobs(thin, 1) {
		if wanted := joinsTwo(part, labels) || f.Thicken && liesOn(part, near, 0); !wanted {
			continue
		}
		for x, y := range pixels(part) {
			if onRidge(depth, x, y) {
				stamp(body, x, y, radius)
			}
		}
	}
	return body
}

func pixels(blob raster.Blob) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for _, run := range blob.Runs {
			for x := run.X0; x < run.X1; x++ {
				if !yield(int(x), int(run.Y)) {
					return
				}
			}
		}
	}
}

// liesOn reports whether a mask has the level at any pixel of a blob.
func liesOn(blob raster.Blob, mask *raster.Gray, level uint8) bool {
	for x, y := range pixels(blob) {
		if mask.At(x, y) == level {
			return true
		}
	}
	return false
}

// joinsTwo reports whether a blob touches two different labels.
func joinsTwo(blob raster.Blob, labels *raster.Plane[int32]) bool {
	var first int32
	for x, y := range pixels(blob) {
		for _, label := range [4]int32{labels.At(x-1, y), labels.At(x+1, y), labels.At(x, y-1), labels.At(x, y+1)} {
			if first == 0 {
				first = label
			} else if label != 0 && label != first {
				return true
			}
		}
	}
	return false
}

// onRidge reports whether a pixel is on the middle line of its limb: depth falls to both sides, and hardly rises along it.
func onRidge(depth *raster.Float, x, y int) bool {
	const steepest = 0.7 // of the slope towards a straight edge
	for _, step := range [8]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		if rise := depth.At(x+step.X, y+step.Y) - depth.At(x, y); rise > 0 && rise*rise > steepest*steepest*float32(step.X*step.X+step.Y*step.Y) {
			return false
		}
	}
	return true
}

// plane is shapes as pixels.
type plane struct {
	mask     *raster.Gray
	scale    float64 // pixels a mm
	toPixels geom.Homography
}

// newPlane draws rings finely enough to show the given detail, with room round them.
func newPlane(rings []geom.Polygon, detail, room float64) plane {
	const pixelsToDetail = 16
	box := geom.Bounds(slices.Concat(rings...)).Grow(room)
	scale := min(pixelsToDetail/detail, Side/max(box.Size().X, box.Size().Y))
	box = box.Grow(margin / scale)
	p := plane{raster.New[uint8](int(box.Size().X*scale), int(box.Size().Y*scale)), scale, geom.Scaling(scale, box.Min.Mul(-scale))}
	p.fill(rings, raster.On)
	return p
}

func (p plane) fill(rings []geom.Polygon, level uint8) {
	placed := make([]geom.Polygon, len(rings))
	for i, ring := range rings {
		placed[i] = ring.Map(p.toPixels.Apply)
	}
	shape.Cover(placed, false, p.mask.Bounds(), func(y, x int, coverage []float32) {
		for i, part := range coverage {
			if part > 0.5 {
				p.mask.Row(y)[x+i] = level
			}
		}
	})
}

// trace returns the ring round the largest part of a mask, in mm.
func (p plane) trace(mask *raster.Gray) geom.Polygon {
	const sigma, tolerance = 3, 0.25 // points and pixels
	parts := largestFirst(mask)
	if len(parts) == 0 {
		return nil
	}
	ring := geom.Polygon(geom.Simplify(shape.Closed(edgeOf(parts[0], mask, raster.On/2.0).Smooth(sigma)), tolerance))
	return shape.Tidy(ring.Map(p.toPixels.Inverse().Apply))
}

// dilate grows a mask by a disc, which it draws round each pixel of the edge.
func dilate(mask *raster.Gray, radius float64) *raster.Gray {
	out := mask.Crop(mask.Bounds())
	for y := 1; y < mask.H-1; y++ {
		above, row, below := mask.Row(y-1), mask.Row(y), mask.Row(y+1)
		for x := 1; x < mask.W-1; x++ {
			if row[x] != 0 && above[x]&below[x]&row[x-1]&row[x+1] == 0 {
				stamp(out, x, y, radius)
			}
		}
	}
	return out
}

// closeSlits is a morphological closing by a disc, with any holes that it leaves filled.
func closeSlits(mask *raster.Gray, radius float64) *raster.Gray {
	return raster.FillHoles(erode(dilate(mask, radius), radius), math.MaxInt)
}

// erode shrinks a mask by a disc.
func erode(mask *raster.Gray, radius float64) *raster.Gray {
	return raster.Invert(dilate(raster.Invert(mask), radius))
}

func stamp(mask *raster.Gray, x, y int, radius float64) {
	for dy := max(-int(radius), -y); dy <= min(int(radius), mask.H-1-y); dy++ {
		reach := int(math.Sqrt(radius*radius - float64(dy*dy)))
		row := mask.Row(y + dy)[max(x-reach, 0):min(x+reach+1, mask.W)]
		for i := range row {
			row[i] = raster.On
		}
	}
}

// Difference returns the area that is in one of two rings and not in the other, in mm².
func Difference(a, b geom.Polygon) (area float64) {
	box := geom.Bounds(a).Union(geom.Bounds(b))
	scale := Side / max(box.Size().X, box.Size().Y)
	toPixels := geom.Scaling(scale, box.Min.Mul(-scale))
	shape.Cover([]geom.Polygon{a.Map(toPixels.Apply), b.Map(toPixels.Apply)}, true, image.Rect(0, 0, Side, Side), func(_, _ int, coverage []float32) {
		for _, part := range coverage {
			area += float64(part)
		}
	})
	return area / (scale * scale)
}
