package art

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

const reach = 1.1 // units from a piece's centre that its print is read, which holds nearly all of any single piece

// A piecePrint is the picture on one piece. It lies level, with its centre at the origin, in units of a typical piece's size.
type piecePrint struct {
	fromScan    geom.Homography
	colours     pyramid      // at maskPerUnit
	inside      *raster.Gray // the weight of each pixel, which fades towards the rim, at maskPerUnit
	extent      geom.Box
	colour      pixel           // the mean
	detail      float64         // the mean square of its detail
	pattern     float64         // the same away from the rim, less any smooth change of colour
	boldness    float64         // the median contrast of that pattern, levels
	centroid    geom.Point      // of what is read
	corners     geom.Polygon    // nil if it has none
	trueCorners bool            // they are too clear to be mistaken
	borders     []geom.Line     // its straight sides, with the piece on their right
	pixels      float64         // that the photo has to a unit
	inFrame     geom.Point      // its place in the photo, in diagonals from the middle
	level       geom.Homography // to its true shape, as far as that is known, with the middle of its corners at the origin
}

const maskPerUnit = 48

var toMask = geom.Scaling(maskPerUnit, geom.Pt(reach, reach).Mul(maskPerUnit))

func newPrint(p *piece.Piece, frame lens.Frame, toTable geom.Homography) *piecePrint {
	const clearCorners = 8 // of a piece's Doubt
	fromScan := toTable.Then(geom.Scaling(1, toTable.Apply(p.Centre).Mul(-1)))
	outline := p.Outline.Map(fromScan.Apply)
	pr := &piecePrint{fromScan: fromScan, extent: geom.Bounds(outline.Map(withinReach)), pixels: 1 / fromScan.ScaleAt(p.Centre)}
	pr.trim(p.Sprite, outline)
	pr.inFrame = p.Centre.Sub(frame.Size.Mul(0.5)).Mul(1 / max(frame.Size.Len(), 1))
	if !p.Shapeless() && !p.FreeForm && !p.Clump {
		pr.corners, pr.trueCorners = p.Corners.Points().Map(fromScan.Apply), p.Doubt < clearCorners
		for k, from := range pr.corners {
			if p.Kind(k) == piece.Flat {
				pr.borders = append(pr.borders, geom.Line{Origin: from, Dir: pr.corners.At(k + 1).Sub(from).Unit()})
			}
		}
	}
	pr.setLevel(unmoved)
	pr.measure()
	return pr
}

var unmoved = geom.Scaling(1, geom.Point{})

// setLevel takes the print's true shape from a map that shows it so.
func (pr *piecePrint) setLevel(toTrue geom.Homography) {
	middle := geom.Mean(pr.corners)
	pr.level = toTrue.AffineAt(middle).Then(geom.Scaling(1, toTrue.Apply(middle).Mul(-1)))
}

// pose returns the map that lays the print in its true shape, at a turn in radians.
func (pr *piecePrint) pose(turn float64) geom.Homography {
	return pr.level.Then(geom.NewRigid(turn, geom.Point{}).Homography())
}

// cropped returns the part of a border piece's print that is left on a lid which crops the picture.
// It returns nil for any other piece, and if too little is left to read.
func (pr *piecePrint) cropped() *piecePrint {
	const (
		lost      = 0.55 // units
		leastArea = 0.03 // square units: a few pixels of a sweep
	)
	if len(pr.borders) == 0 {
		return nil
	}
	inner, fromMask := *pr, toMask.Inverse()
	inner.inside = pr.inside.Crop(pr.inside.Bounds())
	area := 0.0
	for i := range inner.inside.Pix {
		at := fromMask.Apply(geom.Pt(float64(i%pr.inside.W), float64(i/pr.inside.W)))
		if slices.ContainsFunc(pr.borders, func(border geom.Line) bool { return border.Offset(at) < lost }) {
			inner.inside.Pix[i] = 0
		}
		area += float64(inner.inside.Pix[i]) / raster.On / (maskPerUnit * maskPerUnit)
	}
	if area < leastArea {
		return nil
	}
	inner.measure()
	return &inner
}

const noiseDetail = 0.35 // the most that a camera and the card give a blank print

// blank reports a print that only its shading could find.
func (pr *piecePrint) blank() bool { return pr.detail < noiseDetail }

// busy reports a print with fine detail all over, which chance hardly imitates.
func (pr *piecePrint) busy() bool {
	const allOver = 0.9 // mean square of detail, which is near 1 wherever there is any
	return min(pr.detail, pr.pattern) > allOver
}

// plain reports a print that is no more than a smooth change of colour, which glare or a shadow could as well make.
func (pr *piecePrint) plain() bool { return pr.pattern < noiseDetail }

// trend returns the quadratic surface that best fits each channel of a patch, by the index of a pixel.
func trend(p *patch) func(i int) pixel {
	terms := func(i int) [6]float64 {
		x, y := float64(i%p.W)/float64(p.W), float64(i/p.W)/float64(p.H)
		return [6]float64{1, x, y, x * x, x * y, y * y}
	}
	var surfaces [3][6]float64
	for k := range surfaces {
		system := geom.NewLeastSquares(len(surfaces[k]))
		for i, c := range p.Pix {
			if c.shown > 0 {
				row := terms(i)
				system.Add(row[:], c.mean().channels()[k], float64(c.shown))
			}
		}
		if surface, ok := system.Solve(); ok {
			surfaces[k] = [6]float64(surface)
		}
	}
	return func(i int) pixel {
		row := terms(i)
		level := func(k int) float32 { return float32(floats.Dot(surfaces[k][:], row[:])) }
		return pixel{y: level(0), cb: level(1), cr: level(2)}
	}
}

func (pr *piecePrint) measure() {
	const inner = 0.95 // weight of a pixel that the rim does not reach
	colours, toPatch := pr.draw(evenBand.perUnit, unmoved)
	var shown []geom.Point
	fromPatch := toPatch.Inverse()
	for i, c := range colours.Pix {
		if c.shown > 0.5 {
			shown = append(shown, fromPatch.Apply(geom.Pt(float64(i%colours.W), float64(i/colours.W))))
		}
	}
	pr.centroid = geom.Mean(shown)
	pr.colour = sum(colours.Pix).mean()
	f, flat := filter{band: evenBand}, raster.Map(colours, func(c pixel) pixel {
		if c.shown < inner {
			return pixel{}
		}
		return c
	})
	smooth := trend(flat)
	for i, c := range flat.Pix {
		flat.Pix[i] = c.minus(smooth(i).times(c.shown))
	}
	pr.boldness = medianContrast(flat)
	f.apply(colours)
	f.apply(flat)
	pr.detail, pr.pattern = meanSquare(colours.Pix), meanSquare(flat.Pix)
}

func medianContrast(flat *patch) float64 {
	var contrasts []float64
	for _, p := range flat.Pix {
		if p.shown > 0 {
			contrasts = append(contrasts, math.Sqrt(float64(p.dot(p))))
		}
	}
	return stats.Median(contrasts)
}

// trim reads the print from a sprite, and covers the rim and the table with its own colours so that they cannot bleed in.
func (pr *piecePrint) trim(sprite piece.Sprite, outline geom.Polygon) {
	const trusted = 0.33 // weight below which a pixel is partly painted over
	side := int(math.Ceil(2 * reach * maskPerUnit))
	mask := raster.New[uint8](side, side)
	raster.Fill(outline.Map(toMask.Apply), mask.Bounds()).Paint(mask, mask.Bounds().Min, raster.On)
	colours, depths := raster.Map(mask, func(on uint8) pixel { return pixel{shown: float32(on / raster.On)} }), raster.Distance(mask)
	newPyramid(sprite.Decode(1)).read(colours, sprite.ToScan.Then(pr.fromScan).Then(toMask).Inverse())
	clearRim(colours, depths)
	weighted := raster.Map(colours, func(c pixel) pixel { return pixel{c.y, c.cb, c.cr, 1}.times(c.shown) })
	f, trimmed := filter{}, raster.NewColor(side, side)
	f.sumWindows(weighted.Pix, side, side, maskPerUnit/12)
	for i, c := range weighted.Pix {
		mask.Pix[i] = raster.Byte(raster.On * c.shown)
		own := min(c.shown/trusted, 1)
		c = colours.Pix[i].times(own).plus(f.sums[i].mean().times(1 - own))
		trimmed.Y.Pix[i], trimmed.Cb.Pix[i], trimmed.Cr.Pix[i] = raster.Byte(c.y), raster.Byte(c.cb+raster.NoChroma), raster.Byte(c.cr+raster.NoChroma)
	}
	pr.colours, pr.inside = newPyramid(trimmed), mask
}

func withinReach(p geom.Point) geom.Point { return p.Mul(min(1, reach/p.Len())) }

func meanSquare(pixels []pixel) float64 {
	var squares, count float32
	for _, p := range pixels {
		squares, count = squares+p.dot(p), count+p.shown
	}
	return float64(squares / max(count, 1))
}

// draw returns the print in some pose, and the map to its pixels. The origin is the centre of one of them.
func (pr *piecePrint) draw(perUnit int, pose geom.Homography) (*patch, geom.Homography) {
	const negligible = 0.1 // weight
	turned := pose.Then(geom.Scaling(float64(perUnit), geom.Point{}))
	e := pr.extent
	corners := geom.Polygon{e.Min, {X: e.Max.X, Y: e.Min.Y}, e.Max, {X: e.Min.X, Y: e.Max.Y}}
	box := geom.Bounds(corners.Map(turned.Apply)).Pixels()
	toPatch := turned.Then(geom.Scaling(1, geom.Pt(float64(-box.Min.X), float64(-box.Min.Y))))
	drawn, fromPatch := raster.New[pixel](box.Dx(), box.Dy()), toPatch.Inverse()
	for y := range drawn.H {
		for x := range drawn.W {
			at := fromPatch.Apply(geom.Pt(float64(x), float64(y)))
			weight := raster.Sample(pr.inside, toMask.Apply(at)) / raster.On
			if weight > negligible && max(at.Len(), pose.Apply(at).Len()) < reach {
				drawn.Pix[y*drawn.W+x].shown = weight
			}
		}
	}
	pr.colours.read(drawn, fromPatch.Then(toMask))
	return drawn, toPatch
}
