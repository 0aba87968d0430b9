package segment

import (
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// notch is a sharp inward turn of an outline. A die cuts none, so it is where two pieces meet.
type notch struct {
	index    int
	turn     float64    // radians
	at, into geom.Point // where it is, and the direction in which it points
}

// faces reports that two notches, within a distance, point at each other, as those on either side of a contact do.
func (n notch) faces(other notch, within float64) bool {
	const facing = 0.5 // cosine
	way := other.at.Sub(n.at)
	return way.Len() < within && min(n.into.Dot(way.Unit()), -other.into.Dot(way.Unit())) > facing
}

func notches(outline geom.Polygon, size float64) []notch {
	const (
		reach     = 0.05 // sizes along the outline
		leastTurn = 1.1  // radians: more than the bend at the foot of a tab
	)
	span := max(int(reach*size/outline.Perimeter()*float64(len(outline))+0.5), 3)
	arms := func(i int) (in, out geom.Point) {
		return outline.At(i).Sub(outline.At(i - span)), outline.At(i + span).Sub(outline.At(i))
	}
	turns := make([]float64, len(outline))
	for i := range turns {
		in, out := arms(i)
		turns[i] = -in.AngleTo(out)
	}
	var found []notch
	for i, turn := range turns {
		sharpest := turn > leastTurn
		for k := 1; k <= span && sharpest; k++ {
			sharpest = turn > turns[(i+k)%len(turns)] && turn >= turns[(i+len(turns)-k)%len(turns)]
		}
		if sharpest {
			in, out := arms(i)
			found = append(found, notch{i, turn, outline[i], in.Unit().Sub(out.Unit()).Unit()})
		}
	}
	return found
}

// placeContacts moves the borders that the net could not place. In the view, a tab that touches another piece
// looks the same at its tip as at its neck. In the picture, only the tip has a sharp notch on each side.
func (v *view) placeContacts(img image.Image) {
	const longest, placed = 0.35, 0.4 // sizes, of such a border; mean odds of a contact along it
	owners := raster.New[int32](v.mask.W, v.mask.H)
	for i, piece := range v.pieces {
		own(owners, piece.Blob, int32(i+1))
	}
	for _, b := range v.borders(owners) {
		if b.length < longest*v.size && b.contact < placed {
			v.cutAtNotches(img, &v.pieces[b.owners[0]-1], &v.pieces[b.owners[1]-1], b.middle)
		}
	}
}

// cutAtNotches parts two regions afresh between the sharpest two notches that face each other near a place, if there are any.
func (v *view) cutAtNotches(img image.Image, a, b *region, near geom.Point) {
	const reach, longest = 0.35, 0.3 // sizes: from the place, and of the cut
	box := a.Box.Union(b.Box)
	both := raster.New[uint8](box.Dx(), box.Dy())
	a.Paint(both, box.Min, raster.On)
	b.Paint(both, box.Min, raster.On)
	union := raster.Blobs(both, a.Area+b.Area)
	if len(union) == 0 {
		return
	}
	rough := v.refined(union[0].Outline().Map(geom.Pt(float64(box.Min.X), float64(box.Min.Y)).Add))
	outline := v.traceOutline(img, rough, 2*outlinePoints).Outline.Map(v.fromScan)
	found := slices.DeleteFunc(notches(outline, v.size), func(n notch) bool { return n.at.Dist(near) > reach*v.size })
	from, to, sharpest := 0, 0, 0.0
	for i, p := range found {
		for _, q := range found[i+1:] {
			if p.faces(q, longest*v.size) && p.turn+q.turn > sharpest {
				from, to, sharpest = p.index, q.index, p.turn+q.turn
			}
		}
	}
	first, second := outline[from:to+1], slices.Concat(outline[to:], outline[:from+1])
	if !first.Contains(a.Centroid()) {
		first, second = second, first
	}
	one, other := largestPart(raster.Fill(first, box)), largestPart(raster.Fill(second, box))
	if 2*one.Area > a.Area && 2*other.Area > b.Area {
		a.Blob, b.Blob = one, other
	}
}

// cusps returns a blob's notches that are as sharp as round arms leave on either side of where they touch. No cut has one.
func (v *view) cusps(blob raster.Blob) (found []notch) {
	const sharp = 1.7 // radians
	for _, rim := range rimsOf(blob) {
		found = append(found, notches(rim.Smooth(1), v.size)...)
	}
	return slices.DeleteFunc(found, func(n notch) bool { return n.turn <= sharp })
}

// cutContacts parts, in the mask, the pieces that touch in a blob, between cusps that face each other.
// A narrow neck may look the same, so no cut is made that would only take off an arm. It reports whether any was.
func (v *view) cutContacts(blob raster.Blob) (cut bool) {
	const widest, arm = 0.25, 0.4 // sizes across a contact; of a typical piece's area
	cusps := v.cusps(blob)
	for i, a := range cusps {
		for _, b := range cusps[:i] {
			if !a.faces(b, widest*v.size) {
				continue
			}
			way := b.at.Sub(a.at).Unit()
			from, to, side := a.at.Sub(way.Mul(2)), b.at.Add(way.Mul(2)), way.Perp()
			line := raster.Fill(geom.Polygon{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}, blob.Box)
			parted, origin := blob.Mask(0)
			line.Paint(parted, origin, 0)
			if !slices.ContainsFunc(raster.Blobs(parted, line.Area), func(part raster.Blob) bool { return float64(part.Area) < arm*v.size*v.size }) {
				line.Paint(v.mask, image.Point{}, 0)
				cut = true
			}
		}
	}
	return cut
}

// border is where two regions meet.
type border struct {
	owners          [2]int32
	length, contact float64 // px; the mean odds of a contact along it
	middle          geom.Point
}

// borders returns those between owners, in reading order.
func (v *view) borders(owners *raster.Plane[int32]) (all []border) {
	index := map[[2]int32]int{}
	for i, owner := range owners.Pix[:len(owners.Pix)-owners.W] {
		for _, j := range [2]int{i + 1, i + owners.W} {
			other := owners.Pix[j]
			if owner == 0 || other == 0 || other == owner {
				continue
			}
			key := [2]int32{min(owner, other), max(owner, other)}
			if _, known := index[key]; !known {
				index[key], all = len(all), append(all, border{owners: key})
			}
			b := &all[index[key]]
			b.length++
			b.contact += (float64(v.maps[spot.Contact].Pix[j])/raster.On - b.contact) / b.length
			b.middle = b.middle.Lerp(geom.Pt(float64(j%owners.W), float64(j/owners.W)), 1/b.length)
		}
	}
	return all
}

func own(owners *raster.Plane[int32], blob raster.Blob, owner int32) {
	for _, run := range blob.Runs {
		for x := run.X0; x < run.X1; x++ {
			owners.Row(int(run.Y))[x] = owner
		}
	}
}
