package segment

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// A ghost is a piece printed in the background's own colour. All that shows of it is scraps
// of print and the edges that cast shadows. Its outline is a guess that follows those edges.

// haunt is what a view holds besides whole pieces.
type haunt struct {
	size   float64
	shadow geom.Point // the direction in which shadows fall
	frame  image.Rectangle
}

// shadowWay returns the direction in which the pieces cast shadows, and false if they cast none to one side.
func (v *view) shadowWay(pieces []raster.Blob) (geom.Point, bool) {
	const oneSided = 0.06 // length of the sum of the normals in shadow, for each point
	var sum geom.Point
	count := 0.0
	for _, blob := range pieces {
		outline, behind := blob.Outline(), v.background.at(blob.Centroid())
		for i := 0; i < len(outline); i += 2 {
			normal := outline.Outward(i, 4)
			change := toneOf(v.color.Sample(outline[i].Sub(normal.Mul(0.02 * v.size)))).minus(behind)
			if count++; change[0] < -2*v.noise && dimmed(change, lightAxis(behind)) {
				sum = sum.Add(normal)
			}
		}
	}
	return sum.Unit(), sum.Len() > oneSided*count
}

// scraps returns the long parts of a mask that belong to no piece.
func scraps(mask *raster.Gray, pieces []raster.Blob, size float64) []raster.Blob {
	const leastScrap, leastLength = 0.004, 0.15 // areas and sizes: less is dust
	rest := outside(mask, painted(mask.Bounds(), pieces), size)
	return slices.DeleteFunc(raster.Blobs(rest, int(leastScrap*size*size)), func(b raster.Blob) bool {
		return float64(max(b.Box.Dx(), b.Box.Dy())) < leastLength*size || !b.Box.In(mask.Bounds().Inset(1))
	})
}

// gap returns about how far apart two outlines are.
func gap(a, b geom.Polygon) float64 {
	const stride = 4
	least := math.Inf(1)
	for i := 0; i < len(a); i += stride {
		for j := 0; j < len(b); j += stride {
			least = min(least, a[i].Dist2(b[j]))
		}
	}
	return math.Sqrt(least)
}

// tab returns a guess at a tab from the points that show of it, and the place where it joins its piece.
func (h haunt) tab(points []geom.Point, foot, outward geom.Point) geom.Polygon {
	const depth, neck = 0.18, 0.09 // sizes: that a tab reaches behind its shadow, and either side of its foot
	all := append(slices.Clone(points), foot.Add(outward.Perp().Mul(neck*h.size)), foot.Sub(outward.Perp().Mul(neck*h.size)))
	if outward.Dot(h.shadow) < 0 {
		behind := h.shadow.Sub(outward.Mul(h.shadow.Dot(outward))).Unit().Mul(-depth * h.size)
		for _, p := range points {
			all = append(all, p.Add(behind))
		}
	}
	return geom.Hull(all)
}

// shape returns what is shown together with the guesses, less every place that would have cast a shadow and did not.
func (h haunt) shape(shown []raster.Blob, guesses []geom.Polygon) (raster.Blob, bool) {
	const fan = 0.5 // radians either side of the shadows' way, in which something must show
	var box image.Rectangle
	var guessed []raster.Blob
	for _, guess := range guesses {
		guessed = append(guessed, raster.Fill(guess, h.frame))
	}
	for _, blob := range slices.Concat(shown, guessed) {
		box = box.Union(blob.Box.Inset(-4))
	}
	seen, p := raster.Close(painted(box, shown), int(hairRadius*h.size)+1), patch{painted(box, slices.Concat(shown, guessed)), box.Min}
	for i := range p.mask.Pix {
		for _, turn := range [3]float64{-fan, 0, fan} {
			if p.mask.Pix[i] != 0 && !meets(seen, geom.Pt(float64(i%seen.W), float64(i/seen.W)), h.shadow.Rotate(turn)) {
				p.mask.Pix[i] = 0
			}
		}
	}
	p.mask = raster.Open(raster.FillHoles(raster.Close(p.mask, int(touchRadius*h.size)), len(p.mask.Pix)), int(hairRadius*h.size)+1)
	blobs := p.blobs(int(leastArea * h.size * h.size))
	if len(blobs) != 1 {
		return raster.Blob{}, false
	}
	return blobs[0], true
}

// meets reports whether a ray passes a set pixel.
func meets(mask *raster.Gray, at, way geom.Point) bool {
	for ; mask.Inside(int(at.X+0.5), int(at.Y+0.5)); at = at.Add(way) {
		if mask.At(int(at.X+0.5), int(at.Y+0.5)) != 0 {
			return true
		}
	}
	return false
}

// ghost returns the shape of the piece that a scrap belongs to, and the scraps that are left.
func (h haunt) ghost(all []raster.Blob) (ghost raster.Blob, rest []raster.Blob, ok bool) {
	const near, tabReach, slack = 0.25, 0.45, 0.09 // sizes: between scraps, from the body, and that its sides may bulge
	shown, outlines, rest := all[:1:1], []geom.Polygon{all[0].Outline()}, slices.Clone(all[1:])
	gather := func(belongs func(geom.Polygon) bool) {
		rest = slices.DeleteFunc(rest, func(b raster.Blob) bool {
			if !b.Box.Overlaps(all[0].Box.Inset(-int(2*h.size))) || !belongs(b.Outline()) {
				return false
			}
			shown, outlines = append(shown, b), append(outlines, b.Outline())
			return true
		})
	}
	for done := 0; done < len(shown); done++ { //nolint:intrange // the list grows
		gather(func(o geom.Polygon) bool { return gap(o, outlines[done]) < near*h.size })
	}
	b, ok := h.fitBody(slices.Concat(outlines...))
	if !ok {
		return ghost, rest, false
	}
	gather(func(o geom.Polygon) bool {
		return !slices.ContainsFunc(o, func(p geom.Point) bool { far, _ := b.beyond(p); return far > tabReach*h.size })
	})
	var tabs [4][]geom.Point
	for _, p := range slices.Concat(outlines...) {
		if far, side := b.beyond(p); far > slack*h.size {
			tabs[side] = append(tabs[side], p)
		}
	}
	wide := b
	wide.reach[0], wide.reach[1] = b.reach[0]+slack*h.size, b.reach[1]+slack*h.size
	guesses := []geom.Polygon{wide.corners()}
	for side, points := range tabs {
		if normal := b.normals[side]; float64(len(points)) > near*h.size {
			middle := geom.Mean(points)
			guesses = append(guesses, h.tab(points, middle.Sub(normal.Mul(middle.Dot(normal)-b.reach[side]+2)), normal))
		}
	}
	ghost, ok = h.shape(shown, guesses)
	return ghost, rest, ok
}

// mend returns a piece with the tabs that some scraps beside it may be, or else an empty blob.
func (h haunt) mend(piece raster.Blob, scraps []raster.Blob) raster.Blob {
	const near = 0.2 // sizes
	outline := piece.Outline()
	shown := []raster.Blob{piece}
	var points []geom.Point
	for _, scrap := range scraps {
		if scrap.Box.In(piece.Box.Inset(-int(h.size/2))) && gap(outline, scrap.Outline()) < near*h.size {
			shown, points = append(shown, scrap), append(points, scrap.Outline()...)
		}
	}
	if len(points) == 0 {
		return raster.Blob{}
	}
	middle := geom.Mean(points)
	foot := slices.MinFunc(outline, func(p, q geom.Point) int { return int(p.Dist2(middle) - q.Dist2(middle)) })
	outward := middle.Sub(piece.Centroid()).Unit()
	mended, _ := h.shape(shown, []geom.Polygon{h.tab(points, foot.Sub(outward.Mul(touchRadius*h.size)), outward)})
	return mended
}

// findGhosts returns the pieces, with a guess for each that has lost a tab, and the ghosts.
// It reports false if shadows tell nothing here.
func (v *view) findGhosts(mask *raster.Gray, pieces, clumps []raster.Blob) ([]sighting, bool) {
	const (
		wholeArea  = 0.55 // below this a piece may be only the print on a ghost
		mostScraps = 400  // more is a background with a pattern
	)
	if v.shades == nil {
		return nil, false
	}
	small := func(b raster.Blob) bool { return float64(b.Area) < wholeArea*v.size*v.size }
	whole := slices.DeleteFunc(slices.Clone(pieces), small)
	shadow, ok := v.shadowWay(whole)
	if !ok {
		return nil, false
	}
	h, left := haunt{v.size, shadow, mask.Bounds()}, scraps(mask, slices.Concat(whole, clumps), v.size)
	if len(left) > mostScraps {
		return nil, false
	}
	slices.SortStableFunc(left, func(a, b raster.Blob) int { return b.Area - a.Area })
	var ghosts, loose []raster.Blob
	for len(left) > 0 {
		ghost, rest, ok := h.ghost(left)
		if ok && !small(ghost) {
			ghosts, left = append(ghosts, ghost), rest
		} else {
			loose, left = append(loose, left[0]), left[1:]
		}
	}
	var found []sighting
	for _, one := range sightingsOf(pieces) {
		if !small(one.shown) {
			one.guessed = h.mend(one.shown, loose)
		} else if slices.ContainsFunc(ghosts, one.within) {
			continue
		}
		found = append(found, one)
	}
	for _, ghost := range ghosts {
		found = append(found, sighting{guessed: ghost})
	}
	return found, true
}
