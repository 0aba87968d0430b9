package segment

import (
	"context"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

const (
	workingSize  = 35         // px a side that a piece is shrunk to: the middle of what the net knows best
	workingRange = 1.25       // times more or less than that is as good
	crowd        = 12         // pieces beyond doubt: so many must be a puzzle
	several      = 3          // pieces: fewer may be whole sheets of smaller ones, or of something else
	strays       = 0.2        // busy pixels that are not of the pieces, for each one that is, on a plain ground
	smallClump   = 0.25       // mean chance of being joined, which is low since the net takes its ends for loose pieces
	fewestPixels = 600        // in the first view, which is enough if one piece fills the picture
	glancePixels = 1_000_000  // in the view that the coarser ones are made from
	searchPixels = 4_000_000  // in the finest view that is searched with no sign of pieces
	mostPixels   = 24_000_000 // in any view, to bound time and memory
)

// view is a picture shrunk by a whole factor, and the pieces that show at that scale.
type view struct {
	color  raster.Color
	factor int
	maps   spot.Maps
	mask   *raster.Gray // of card
	size   float64      // root of a typical piece's area, px of this view; 0 if there is none

	shadowSlope         float32 // share of a darkening that counts as an edge
	withShadows         bool    // its mask may take dark ones for card, which the net's does not
	pieces, joinedCores []region

	// These are known only once the scale is settled.
	clumps     []raster.Blob
	onlyClumps bool
}

// find finds the pieces in a part of the picture, given in its own pixels.
func (v *view) find(ctx context.Context, part geom.Box, opts Options) (err error) {
	v.maps, err = spot.Look(ctx, opts.shown(v.color), v.pixelsOf(part))
	if err == nil {
		v.read(opts)
	}
	return err
}

// read finds the pieces in the maps, and any others that a person has pointed at.
func (v *view) read(opts Options) {
	v.mask = opts.cleaned(raster.Above(v.maps[spot.Card], even), v.factor)
	v.divide(opts)
	changed := v.loosenSingles()
	for _, mark := range opts.Marks {
		at := v.fromScan(mark.At)
		if mark.Piece && !slices.ContainsFunc(v.pieces, func(r region) bool { return r.Centroid().Dist(at) < spot.CoreShare*r.size() }) {
			v.insist(at)
			changed = true
		}
	}
	if changed {
		v.divide(opts)
	}
}

// inDoubt reports that some pieces are not sure, or that there is other card.
func (v *view) inDoubt() bool {
	const rims = 1.1 // times the pieces' area that card may cover, with no other among it
	otherCard := float64(raster.Count(v.mask.Pix)[raster.On]) >= rims*float64(v.area())
	return v.size > 0 && (otherCard || slices.ContainsFunc(v.pieces, func(r region) bool { return r.chance < sureChance }))
}

// lookAgain takes further looks, as many as the view's size affords.
func (v *view) lookAgain(ctx context.Context, opts Options) error {
	const budget = 3_500_000 // px in all the looks
	part := v.pixelsOf(v.extent())
	looks := budget / max(part.Dx()*part.Dy(), len(v.mask.Pix)/2, 1)
	if looks < 2 || part.Empty() {
		return nil
	}
	if err := v.maps.LookAgain(ctx, opts.shown(v.color), part, looks); err != nil {
		return err
	}
	v.read(opts)
	return nil
}

// area returns how many pixels the loose pieces cover.
func (v *view) area() (sum int) {
	for _, piece := range v.pieces {
		sum += piece.Area
	}
	return sum
}

// takenMask returns the mask of all that has been taken for a piece or a clump.
func (v *view) takenMask() *raster.Gray {
	mask := raster.New[uint8](v.mask.W, v.mask.H)
	for _, piece := range v.pieces {
		piece.Paint(mask, image.Point{}, raster.On)
	}
	for _, clump := range v.clumps {
		clump.Paint(mask, image.Point{}, raster.On)
	}
	return mask
}

// pixelsOf returns the view's pixels for a part of the picture.
func (v *view) pixelsOf(part geom.Box) image.Rectangle {
	return geom.Box{Min: v.fromScan(part.Min), Max: v.fromScan(part.Max)}.Grow(1).Pixels().Intersect(v.color.Y.Bounds())
}

func (v *view) fromScan(p geom.Point) geom.Point {
	return p.Sub(v.toScan(geom.Point{})).Mul(1 / float64(v.factor))
}

func (v *view) toScan(p geom.Point) geom.Point { return raster.Unshrink(p, v.factor) }

// shrunk returns a picture shrunk by a factor, and loses nothing at its edges, which a tightly cropped piece touches.
func shrunk(color raster.Color, factor int) raster.Color {
	if factor == 1 {
		return color
	}
	return raster.Color{Y: raster.ShrinkWhole(color.Y, factor), Cb: raster.ShrinkWhole(color.Cb, factor), Cr: raster.ShrinkWhole(color.Cr, factor)}
}

// factorFor returns the least factor that shrinks a picture to so many pixels.
func factorFor(img image.Image, pixels float64) int {
	return max(int(math.Ceil(math.Sqrt(float64(img.Bounds().Dx()*img.Bounds().Dy())/pixels))), 1)
}

// pyramid holds a picture shrunk by powers of two, from which other factors are quick to make.
type pyramid struct {
	img              image.Image
	levels           map[int]raster.Color
	finest, coarsest int
}

func newPyramid(img image.Image) pyramid {
	p := pyramid{img: img, finest: 1}
	for p.finest < max(factorFor(img, glancePixels), min(factorFor(img, glancePixels/4), 2)) {
		p.finest *= 2
	}
	p.levels, p.coarsest = map[int]raster.Color{p.finest: raster.Split(img, img.Bounds(), p.finest)}, p.finest
	for ; len(p.levels[p.coarsest].Y.Pix) >= 4*fewestPixels; p.coarsest *= 2 {
		p.levels[2*p.coarsest] = shrunk(p.levels[p.coarsest], 2)
	}
	return p
}

func (p pyramid) bounds() geom.Box {
	return geom.Box{Max: geom.Pt(float64(p.img.Bounds().Dx()), float64(p.img.Bounds().Dy()))}
}

func (p pyramid) view(factor int) *view { return &view{color: p.at(factor), factor: factor} }

func (p pyramid) at(factor int) raster.Color {
	from := min(factor&-factor, p.coarsest) // the largest power of two in it
	if from < p.finest {
		return raster.Split(p.img, p.img.Bounds(), factor)
	}
	return shrunk(p.levels[from], factor/from)
}

// look returns the view in which the pieces have their working size. It learns that size from ever finer views,
// since nothing else tells whether a picture shows one piece or thousands.
func look(ctx context.Context, p pyramid, opts Options) (*view, error) {
	img, whole := p.img, p.bounds()
	best := p.view(p.coarsest)
	err := best.find(ctx, whole, opts)
	finest := max(LeastSize/spot.LeastSize, factorFor(img, searchPixels))
	for factor := p.coarsest / 2; err == nil && factor >= finest && best.evidence() < crowd && !best.explained(); factor /= 2 {
		if best.size*float64(best.factor/factor) > best.mostMagnified() {
			break
		}
		v := p.view(factor)
		err = v.find(ctx, whole, opts)
		if err == nil && v.merit() >= best.merit() {
			best = v
		}
	}
	if err != nil || best.size == 0 || best.size > workingSize/workingRange && best.size < workingSize*workingRange {
		return best, err
	}
	factor := max(int(math.Round(best.size*float64(best.factor)/workingSize)), factorFor(img, mostPixels))
	if factor == best.factor {
		return best, nil
	}
	v := p.view(factor)
	return v, v.find(ctx, best.extent(), opts)
}

// orClumps returns a finer view if a picture holds only clumps, which a coarse one takes for a few odd pieces.
func (v *view) orClumps(ctx context.Context, p pyramid, opts Options) (*view, error) {
	const (
		thick     = 0.33 // of a piece: a small clump's thickness
		leastSize = 85   // px of a piece: in a smaller one the net hardly sees joins
		uneven    = 2.2  // times the smallest area that the largest has
	)
	blobs := v.cardBlobs()
	if len(blobs) == 0 || len(blobs) > crowd {
		return v, nil
	}
	byArea := func(a, b raster.Blob) int { return a.Area - b.Area }
	odd := medianOver(blobs, windings) > branchingFrom ||
		len(blobs) >= several && float64(slices.MaxFunc(blobs, byArea).Area) > uneven*float64(slices.MinFunc(blobs, byArea).Area)
	size := medianOver(blobs, thickness) / thick * float64(v.factor)
	if !odd || size < leastSize || !v.plainGround() {
		return v, nil
	}
	fine := p.view(max(int(math.Round(size/workingSize)), factorFor(p.img, searchPixels)))
	err := fine.find(ctx, p.bounds(), opts)
	if err != nil {
		return nil, err
	}
	blobs = raster.Blobs(fine.mask, workingSize*workingSize)
	singles := slices.DeleteFunc(slices.Clone(blobs), func(blob raster.Blob) bool { return meanOver(blob, fine.maps[spot.Joined]) > smallClump })
	if 2*len(singles) >= len(blobs) {
		return v, nil
	}
	fine.size, fine.onlyClumps = size/float64(fine.factor), true
	return fine, nil
}

// mostMagnified returns the size, in px, to which a view's pieces are enlarged in search of smaller ones.
// One may be a sheet with hundreds on it, and several may be clumps.
func (v *view) mostMagnified() float64 {
	const sheet, clump = 900, 140
	switch evidence := v.evidence(); {
	case evidence > several-0.5:
		return clump
	case evidence > 0.5:
		return sheet
	}
	return math.Inf(1)
}

// extent returns the part of the picture in which there is any sign of pieces.
func (v *view) extent() geom.Box {
	const margin = 2.5 // sizes
	var box image.Rectangle
	for _, card := range raster.Blobs(v.mask, int(v.size*v.size/4)) {
		box = box.Union(card.Box)
	}
	corners := geom.Polygon{{X: float64(box.Min.X), Y: float64(box.Min.Y)}, {X: float64(box.Max.X), Y: float64(box.Max.Y)}}
	return geom.Bounds(corners.Map(v.toScan)).Grow(margin * v.size * float64(v.factor))
}

// evidence returns about how many pieces the view shows beyond doubt.
func (v *view) evidence() float64 {
	const sheetLike, plain = 0.95, 0.2 // solidity; and what one piece of that counts for, since it may be the sheet under the real ones
	if len(v.pieces) == 1 && (Cutout{Outline: v.pieces[0].Outline()}).solidity() > sheetLike {
		return plain * evidenceOf(v.pieces)
	}
	return evidenceOf(v.pieces) + evidenceOf(v.joinedCores)
}

// merit compares views. Too fine a one sees more pieces than there are, in the parts of real ones, but is less sure of each.
func (v *view) merit() float64 {
	each := v.evidence() / float64(max(len(v.pieces)+len(v.joinedCores), 1))
	return v.evidence() * each * each
}

// explained reports that the pieces found are nearly all that there is to see, as on a scanner.
func (v *view) explained() bool {
	const sure = 0.5 // evidence for each piece
	if len(v.pieces) == 0 || v.evidence() < sure*float64(len(v.pieces)) {
		return false
	}
	inside, along, away := v.busyPixels(v.takenMask())
	if len(v.pieces) < several {
		return away+inside <= strays*along
	}
	return away <= strays*(along+inside)
}

// plainGround reports that there is little to see but card.
func (v *view) plainGround() bool {
	inside, along, away := v.busyPixels(v.mask)
	return away <= strays*(along+inside)
}

// busyPixels counts the pixels that differ from those beside them: inside the pieces of a mask, along their outlines, and elsewhere.
func (v *view) busyPixels(pieces *raster.Gray) (inside, along, away float64) {
	const busy, edge = 5, 2 // levels; px either side of an outline
	near, deep, smooth := raster.Dilate(pieces, edge), raster.Erode(pieces, edge), raster.BoxBlur(v.color.Y, 1)
	for i, level := range v.color.Y.Pix {
		switch d := int(level) - int(smooth.Pix[i]); {
		case d <= busy && d >= -busy:
		case deep.Pix[i] != 0:
			inside++
		case near.Pix[i] != 0:
			along++
		default:
			away++
		}
	}
	return inside, along, away
}
