package segment

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

const (
	detailSize    = 260 // px a side that is plenty to place an edge; larger pieces are shrunk towards it
	smallSize     = 200 // px a side below which the steps of JPEG's half-size chroma would show in an outline
	pointsToASize = 64  // along an outline that is too long for outlinePoints
	outlinePoints = 512 // about one for each hundredth of a piece's size
)

// tracer moves a rough outline onto the edge of the piece.
type tracer struct {
	color raster.Color // the piece and its surroundings
	ground
	shadowSlope float32
	step        float64 // between samples across the edge, px
	size        float64 // px
}

// band is how far to look on either side of an outline, in sizes, and the merit that an edge loses at that distance.
type band struct {
	reach float64
	stray float32
}

var (
	shadowBand = band{0.08, 0.1}   // across a shadow
	wideBand   = band{0.045, 0.35} // for the net's errors
	narrowBand = band{0.016, 0.05} // out to the tips of corners
)

// refined moves a blob's outline to where the odds of card are even.
func (v *view) refined(outline geom.Polygon) geom.Polygon {
	for i, p := range outline {
		// Each point lies half way between a pixel inside and one outside.
		way := geom.Pt(p.X-math.Floor(p.X), p.Y-math.Floor(p.Y))
		a, b := raster.Sample(v.maps[spot.Card], p.Sub(way)), raster.Sample(v.maps[spot.Card], p.Add(way))
		if (a > even) != (b > even) {
			outline[i] = p.Sub(way).Lerp(p.Add(way), float64((a-even)/(a-b)))
		}
	}
	return outline
}

// Shares of a darkening that count as an edge.
const insideShadows, roundShadows = 0.35, 0.8

// chooseShadowSlope settles whether outlines keep inside a shadow, or run round it where it is too thin to have an inner edge.
// Either will do for matching, but not a mixture, and a mixture wavers.
func (v *view) chooseShadowSlope(img image.Image) {
	const tried = 6 // pieces
	wavering := func(slope float32) (sum float64) {
		v.shadowSlope = slope
		for i := 0; i < len(v.pieces); i += len(v.pieces)/tried + 1 {
			sum += v.trace(img, v.pieces[i].Blob, outlinePoints).wavering()
		}
		return sum
	}
	v.shadowSlope = insideShadows
	if len(v.pieces) > 0 && v.groundOf(v.pieces[0].Outline()).showsShadows() && wavering(roundShadows) < wavering(insideShadows) {
		v.shadowSlope = roundShadows
	}
}

func (v *view) tracePiece(img image.Image, piece region) Cutout {
	return v.trace(img, piece.Blob, max(outlinePoints, int(pointsToASize*windings(piece.Blob)*max(piece.size()/v.size, 1))))
}

// trace returns the sub-pixel outline of a blob, with so many points.
func (v *view) trace(img image.Image, blob raster.Blob, points int) Cutout {
	return v.traceOutline(img, v.refined(blob.Outline()), points)
}

// traceOutline moves an outline in the view, with card on its right, onto the edge in the picture.
func (v *view) traceOutline(img image.Image, rough geom.Polygon, points int) Cutout {
	const margin = 0.08 // sizes, which is past every band
	t := tracer{ground: v.groundOf(rough), shadowSlope: v.shadowSlope}
	rough = rough.Map(v.toScan)
	size := v.size * float64(v.factor)
	factor := max(int(size/detailSize), 1)
	frame := img.Bounds()
	box := geom.Bounds(rough).Grow(margin*size + 2).Pixels().Add(frame.Min).Intersect(frame)
	corner := geom.Pt(float64(box.Min.X-frame.Min.X), float64(box.Min.Y-frame.Min.Y))
	toScan := geom.Scaling(float64(factor), raster.Unshrink(geom.Point{}, factor).Add(corner))

	t.color, t.size = raster.Split(img, box, factor), size/float64(factor)
	if size < smallSize {
		t.color.Cb, t.color.Cr = raster.BoxBlur(t.color.Cb, 1), raster.BoxBlur(t.color.Cr, 1)
	}
	t.step = stats.Clamp(t.size/detailSize, 0.5, 1)

	// The first pass only has to come near, so half the points do.
	outline := rough.Map(toScan.Inverse().Apply).Resample(points / 2).Smooth(1)
	if v.withShadows && t.showsShadows() {
		outline = t.pastShadows(outline)
	}
	outline, _ = t.snap(outline, wideBand)
	outline, trust := t.snap(untangle(outline).Resample(points).Smooth(1.2), narrowBand)
	cutout := Cutout{Outline: eased(outline, trust).Map(toScan.Apply), Trust: trust}
	cutout.distrustFrame(frame.Size(), size)
	cutout.Setting = Setting{float64(t.behind.y), float64(t.noise), t.touching}
	return cutout
}

// pastShadows moves an outline that may have run round a shadow to about its inner edge.
func (t tracer) pastShadows(outline geom.Polygon) geom.Polygon {
	const hardly = 0.15 // share of a darkening that counts as an edge
	t.shadowSlope = hardly
	inside, _ := t.snap(outline, shadowBand)
	return untangle(inside).Resample(len(outline)).Smooth(1)
}

// eased smooths an outline a little where it is clear, and much where it is a guess.
func eased(outline geom.Polygon, trust []float32) geom.Polygon {
	const seen, guessed = 0.7, 4 // points: the sigma of each
	near := raster.BoxBlur(&raster.Float{W: len(trust), H: 1, Pix: trust}, guessed)
	sharp, soft := outline.Smooth(seen), outline.Smooth(guessed)
	for i, trusted := range near.Pix {
		sharp[i] = soft[i].Lerp(sharp[i], min(2*float64(trusted), 1))
	}
	return sharp
}

// snap returns the best edge within a band, and how far each of its points can be trusted.
func (t *tracer) snap(outline geom.Polygon, within band) (geom.Polygon, []float32) {
	const unseen, seen = 0.35, 1.25 // times the noise: the steepness of an edge with no trust, and with all
	reach := max(int(within.reach*t.size/t.step), 4)
	width := 2*reach + 1
	merit, slope := raster.New[float32](width, len(outline)), raster.New[float32](width, len(outline))
	inward, profile := make([]geom.Point, len(outline)), make([]tone, width)
	for i, p := range outline {
		inward[i] = outline.Outward(i, 2).Mul(-t.step)
		for k := range profile {
			profile[k] = t.sample(p.Add(inward[i].Mul(float64(k - reach))))
		}
		t.judge(profile, within.stray, merit.Row(i), slope.Row(i))
	}
	edge, trust := make(geom.Polygon, len(outline)), make([]float32, len(outline))
	for i, k := range smoothestPath(merit) {
		at, steepness := peak(slope.Row(i), k)
		trust[i] = stats.Clamp((steepness/t.noise-unseen)/(seen-unseen), 0, 1)
		if trust[i] == 0 {
			at = float64(k)
		}
		edge[i] = outline[i].Add(inward[i].Mul(at - float64(reach)))
	}
	return edge, trust
}

// sample returns how a point differs from the background. Past the scan's edge it does not.
func (t *tracer) sample(p geom.Point) tone {
	if p.X < -0.5 || p.Y < -0.5 || p.X > float64(t.color.Y.W)-0.5 || p.Y > float64(t.color.Y.H)-0.5 {
		return tone{}
	}
	return toneAt(t.color, p).minus(t.behind)
}

// judge rates each place along a profile, read from the outside in, as the edge of the piece.
// The edge is steep, near the middle, and nothing but background and deepening shadow lies outside it.
func (t *tracer) judge(profile []tone, stray float32, merit, slope []float32) {
	const (
		pieceCost     = 0.06       // for each step of the piece that is left outside
		shadowCost    = 0.012      // the same for a step of shadow, which might be dark print
		near, far     = 0.6, 0.3   // weights of the differences over one step each way, and over two
		strong        = 12         // times the dirt: an edge that is steeper is hardly better
		fringe, shade = 0.35, 0.08 // shares of the edge ahead, and of a shadow, that are not yet the piece
	)
	var darkest, passed float32
	start := len(profile) / 2
	// Where another piece lies just outside, what is passed may be that one.
	outermost := profile[0].dot(t.axis)
	perDirt, last := 1/t.dirt, len(profile)-1
	free := 1 - share(unlikeness(outermost, profile[0].dot(profile[0])-outermost*outermost, 0)*perDirt-1)
	for k := 1; k < last; k++ {
		change := profile[k+1].minus(profile[k-1]).times(near).plus(profile[min(k+2, last)].minus(profile[max(k-2, 0)]).times(far))
		light := change.dot(t.axis)
		slope[k] = change.length()
		steep, off := unlikeness(light, change.dot(change)-light*light, t.shadowSlope), float32(k-start)/float32(start)
		merit[k] = sqrt32(steep/(steep+strong*t.dirt)) - passed - stray*off*off

		here := profile[k]
		light = here.dot(t.axis)
		darkest -= positive(darkest - light)
		if k < start-2 {
			continue
		}
		unlike := light - darkest + positive(unlikeness(light, here.dot(here)-light*light, 0)-light+darkest)
		// Next to a strong edge, its blur and colour fringes are not yet the piece.
		unlike -= t.dirt + fringe*profile[min(k+3, last)].minus(here).length() - shade*darkest
		passed += free*pieceCost*share(unlike*perDirt/2) + shadowCost*share(-light*perDirt/8)
	}
	merit[0], merit[len(merit)-1] = merit[1]-1, merit[len(merit)-2]-1
}

// smoothestPath picks one column in each row of a loop, for the most merit and the fewest jumps (the Viterbi algorithm).
func smoothestPath(merit *raster.Float) []int {
	const lap = 24 // rows run twice, so that the loop's ends meet
	jumpCost := [...]float32{0, 0.05, 0.16, 0.34}
	rows := merit.H + 2*lap
	from := raster.New[int16](merit.W, rows)
	total, next := make([]float32, merit.W), make([]float32, merit.W)
	for r := range rows {
		row, came := merit.Row((r+merit.H-lap)%merit.H), from.Row(r)
		for k := range next {
			best, source := total[k], k
			for jump := 1; jump < len(jumpCost); jump++ {
				if j := k - jump; j >= 0 && total[j]-jumpCost[jump] > best {
					best, source = total[j]-jumpCost[jump], j
				}
				if j := k + jump; j < len(total) && total[j]-jumpCost[jump] > best {
					best, source = total[j]-jumpCost[jump], j
				}
			}
			next[k], came[k] = best+row[k], int16(source)
		}
		total, next = next, total
	}
	k := 0
	for j := range total {
		if total[j] > total[k] {
			k = j
		}
	}
	path := make([]int, merit.H)
	for r := rows - 1; r >= lap; r-- {
		if r < lap+merit.H {
			path[r-lap] = k
		}
		k = int(from.Row(r)[k])
	}
	return path
}

// peak returns the sub-sample place and the height of the steepest point at or beside k.
func peak(slope []float32, k int) (float64, float32) {
	k = stats.Clamp(k, 2, len(slope)-3)
	switch {
	case slope[k-1] > slope[k] && slope[k-1] > slope[k-2]:
		k--
	case slope[k+1] > slope[k] && slope[k+1] > slope[k+2]:
		k++
	}
	bend := slope[k-1] - 2*slope[k] + slope[k+1]
	if bend >= 0 {
		return float64(k), slope[k]
	}
	return float64(k) + stats.Clamp(float64((slope[k-1]-slope[k+1])/(2*bend)), -0.5, 0.5), slope[k]
}

// untangle cuts off the small loops that form where an outline is moved inward past a corner.
func untangle(outline geom.Polygon) geom.Polygon {
	const longest = 14 // points in such a loop
	inLoop := make([]bool, len(outline))
	for i, a := range outline {
		b := outline.At(i + 1)
		for j := i + 2; j < i+longest; j++ {
			c, d := outline.At(j), outline.At(j+1)
			if b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 && d.Sub(c).Cross(a.Sub(c))*d.Sub(c).Cross(b.Sub(c)) < 0 {
				for k := i + 1; k <= j; k++ {
					inLoop[k%len(outline)] = true
				}
			}
		}
	}
	var out geom.Polygon
	for i, p := range outline {
		if !inLoop[i] {
			out = append(out, p)
		}
	}
	if len(out) < len(outline)/2 {
		return outline
	}
	return out
}

// distrustFrame marks the stretches where the outline is only the edge of the scan.
func (c *Cutout) distrustFrame(frame image.Point, size float64) {
	const (
		touching = 0.2  // px from the outermost pixels' centres
		grazing  = 0.12 // sizes of outline that may lie there with nothing lost
	)
	count := 0
	for i, p := range c.Outline {
		if math.Min(min(p.X, float64(frame.X-1)-p.X), min(p.Y, float64(frame.Y-1)-p.Y)) < touching {
			c.Trust[i] = 0
			count++
		}
	}
	c.Clipped = float64(count)/float64(len(c.Outline))*c.Outline.Perimeter() > grazing*size
}
