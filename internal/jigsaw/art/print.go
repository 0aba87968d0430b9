package art

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/raster"
)

const reach = 1.1 // units from a piece's centre that its print is read, which holds nearly all of any single piece

// A piecePrint is the picture on one piece. It lies level, with its centre at the origin, in units of a typical piece's size.
type piecePrint struct {
	fromScan geom.Homography
	colours  pyramid      // at maskPerUnit
	inside   *raster.Gray // the outline less its rim, at maskPerUnit
	extent   geom.Box
	colour   pixel       // the mean
	detail   float64     // the mean square of its detail
	pattern  float64     // the same, less any smooth change of colour
	tilt     float64     // of its sides, radians, or NaN if it has none
	borders  []geom.Line // its straight sides, with the piece on their right
	pixels   float64     // that the photo has to a unit
}

const maskPerUnit = 48

var toMask = geom.Scaling(maskPerUnit, geom.Pt(reach, reach).Mul(maskPerUnit))

func newPrint(p *piece.Piece, toTable geom.Homography) *piecePrint {
	fromScan := toTable.Then(geom.Scaling(1, toTable.Apply(p.Centre).Mul(-1)))
	outline := p.Outline.Map(fromScan.Apply)
	pr := &piecePrint{fromScan: fromScan, extent: geom.Bounds(outline.Map(withinReach)), tilt: math.NaN(), pixels: 1 / fromScan.ScaleAt(p.Centre)}
	pr.trim(p.Sprite, outline)
	if !p.Shapeless() && !p.FreeForm {
		corners := p.Corners
		for k := range corners {
			corners[k].At = fromScan.Apply(corners[k].At)
		}
		pr.tilt = corners.Tilt()
		for k, from := range corners {
			if p.Kind(k) == piece.Flat {
				pr.borders = append(pr.borders, geom.Line{Origin: from.At, Dir: corners[(k+1)%4].At.Sub(from.At).Unit()})
			}
		}
	}
	pr.measure()
	return pr
}

// cropped returns the part of a border piece's print that is left on a lid which crops the picture.
func (pr *piecePrint) cropped() *piecePrint {
	const lost = 0.5 // units
	inner, fromMask := *pr, toMask.Inverse()
	inner.inside = pr.inside.Crop(pr.inside.Bounds())
	for i := range inner.inside.Pix {
		at := fromMask.Apply(geom.Pt(float64(i%pr.inside.W), float64(i/pr.inside.W)))
		if slices.ContainsFunc(pr.borders, func(border geom.Line) bool { return border.Offset(at) < lost }) {
			inner.inside.Pix[i] = 0
		}
	}
	inner.measure()
	return &inner
}

const noiseDetail = 0.35 // the most that a camera and the card give a blank print

// blank reports a print that only its shading could find.
func (pr *piecePrint) blank() bool { return pr.detail < noiseDetail }

// plain reports a print that is no more than a smooth change of colour, which glare or a shadow could as well make.
func (pr *piecePrint) plain() bool { return pr.pattern < noiseDetail }

// flatten takes from each channel of a patch the quadratic surface that fits it best.
func flatten(p *patch) {
	terms := func(i int) []float64 {
		x, y := float64(i%p.W)/float64(p.W), float64(i/p.W)/float64(p.H)
		return []float64{1, x, y, x * x, x * y, y * y}
	}
	for k, unit := range [3]pixel{{y: 1}, {cb: 1}, {cr: 1}} {
		system := geom.NewLeastSquares(len(terms(0)))
		for i, c := range p.Pix {
			system.Add(terms(i), c.channels()[k], float64(c.shown))
		}
		surface, ok := system.Solve()
		for i := 0; ok && i < len(p.Pix); i++ {
			p.Pix[i] = p.Pix[i].minus(unit.times(p.Pix[i].shown * float32(floats.Dot(surface, terms(i)))))
		}
	}
}

func (pr *piecePrint) measure() {
	colours, _ := pr.draw(fineBand.perUnit, 0)
	pr.colour = sum(colours.Pix).mean()
	flat, f := colours.Crop(colours.Bounds()), filter{band: fineBand}
	flatten(flat)
	f.apply(colours)
	f.apply(flat)
	pr.detail, pr.pattern = meanSquare(colours.Pix), meanSquare(flat.Pix)
}

// trim reads the print from a sprite, and covers the rim and the table with its own colours so that they cannot bleed in.
func (pr *piecePrint) trim(sprite piece.Sprite, outline geom.Polygon) {
	side := int(math.Ceil(2 * reach * maskPerUnit))
	mask := raster.New[uint8](side, side)
	raster.Fill(outline.Map(toMask.Apply), mask.Bounds()).Paint(mask, mask.Bounds().Min, raster.On)
	colours, depths := raster.Map(mask, func(on uint8) pixel { return pixel{shown: float32(on / raster.On)} }), raster.Distance(mask)
	newPyramid(sprite.Decode(1)).read(colours, sprite.ToScan.Then(pr.fromScan).Then(toMask).Inverse())
	rim := rimDepth(colours, depths)
	for i, depth := range depths.Pix {
		if depth <= rim || colours.Pix[i].shown == 0 {
			colours.Pix[i], mask.Pix[i] = pixel{}, 0
		}
	}
	f, trimmed := filter{}, raster.NewColor(side, side)
	f.sumWindows(colours.Pix, side, side, maskPerUnit/12)
	for i, c := range colours.Pix {
		if c.shown == 0 {
			c = f.sums[i].mean()
		}
		trimmed.Y.Pix[i], trimmed.Cb.Pix[i], trimmed.Cr.Pix[i] = raster.Byte(c.y), raster.Byte(c.cb+raster.NoChroma), raster.Byte(c.cr+raster.NoChroma)
	}
	pr.colours, pr.inside = newPyramid(trimmed), mask
}

// rimDepth returns how many pixels in from the outline the cut edge, the side wall and their blur reach:
// as far as the colour changes much faster than it does in the middle.
func rimDepth(colours *patch, depths *raster.Float) float32 {
	const (
		shallowest, deepest = 2, 5 // px
		grain               = 30   // squared levels that noise adds
		faster              = 2.5  // times the squared change in the middle
	)
	var rings [deepest + 2]pixel // each with its sum of squared changes, and its count
	for i, depth := range depths.Pix {
		if depth > shallowest {
			x, y := i%colours.W, i/colours.W
			across, down := colours.At(x+1, y).minus(colours.At(x-1, y)), colours.At(x, y+1).minus(colours.At(x, y-1))
			ring := &rings[min(int(depth+0.5), deepest+1)]
			*ring = ring.plus(pixel{y: across.dot(across) + down.dot(down), shown: 1})
		}
	}
	depth := shallowest
	for depth < deepest && rings[depth+1].mean().y > float32(faster)*rings[deepest+1].mean().y+grain {
		depth++
	}
	return float32(depth) + 0.5
}

func withinReach(p geom.Point) geom.Point { return p.Mul(min(1, reach/p.Len())) }

func meanSquare(pixels []pixel) float64 {
	var squares, count float32
	for _, p := range pixels {
		squares, count = squares+p.dot(p), count+p.shown
	}
	return float64(squares / max(count, 1))
}

// draw returns the print turned by some radians, and the map to its pixels. The origin is the centre of one of them.
func (pr *piecePrint) draw(perUnit int, turn float64) (*patch, geom.Homography) {
	turned := geom.NewRigid(turn, geom.Point{}).Homography().Then(geom.Scaling(float64(perUnit), geom.Point{}))
	e := pr.extent
	corners := geom.Polygon{e.Min, {X: e.Max.X, Y: e.Min.Y}, e.Max, {X: e.Min.X, Y: e.Max.Y}}
	box := geom.Bounds(corners.Map(turned.Apply)).Pixels()
	toPatch := turned.Then(geom.Scaling(1, geom.Pt(float64(-box.Min.X), float64(-box.Min.Y))))
	drawn, fromPatch := raster.New[pixel](box.Dx(), box.Dy()), toPatch.Inverse()
	for y := range drawn.H {
		for x := range drawn.W {
			at := fromPatch.Apply(geom.Pt(float64(x), float64(y)))
			if on := toMask.Apply(at); at.Dot(at) < reach*reach && pr.inside.At(int(on.X+0.5), int(on.Y+0.5)) > raster.On/2 {
				drawn.Pix[y*drawn.W+x].shown = 1
			}
		}
	}
	pr.colours.read(drawn, fromPatch.Then(toMask))
	return drawn, toPatch
}
