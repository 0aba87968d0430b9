package art

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

const (
	blockSide     = 4      // chart pixels, within which one place is kept
	margin        = 20     // chart pixels round the picture, more than a print's reach
	levelsPerUnit = 24     // of a chart's bytes, to a detail of 1
	perfectSum    = 14_000 // of a stencil over its own print, which leaves room below 2^15 for a bolder one
)

// A chart is the box picture's detail at one scale, laid out for sweeping a piece over it.
//
// Each row has two halves, of two bytes a pixel: the brightness of that row and the next, then Cb and Cr.
type chart struct {
	band
	toBox  geom.Homography // from its pixels
	w, h   int
	stride int // bytes from a row to the next
	pixels []byte
	blocks *raster.Plane[block]
}

// A block sums up the piece's worth of picture round it.
type block struct {
	colour pixel
	detail float32 // mean square
	x, y   float32 // in the box picture
}

func newChart(picture pyramid, b band, v view) *chart {
	w, h := int(v.extent.Size().X*float64(b.perUnit))+1, int(v.extent.Size().Y*float64(b.perUnit))+1
	toBox := geom.Scaling(1/float64(b.perUnit), v.extent.Min).Then(v.toBox)
	half := 2 * (w + span + 2*margin)
	c := &chart{band: b, toBox: toBox, w: w, h: h, stride: 2 * half, blocks: raster.New[block]((w+blockSide-1)/blockSide, (h+blockSide-1)/blockSide)}
	c.pixels = slices.Repeat([]byte{zeroLevel}, c.stride*(h+2*margin))
	p, f := &patch{W: w, H: h, Pix: slices.Repeat([]pixel{{shown: 1}}, w*h)}, filter{band: b}
	picture.read(p, toBox)
	for i, colour := range c.pool(p, func(p pixel) pixel { return p }) {
		at := toBox.Apply(raster.Unshrink(geom.Pt(float64(i%c.blocks.W), float64(i/c.blocks.W)), blockSide))
		c.blocks.Pix[i] = block{colour: colour.mean(), x: float32(at.X), y: float32(at.Y)}
	}
	f.apply(p)
	for i, squares := range c.pool(p, func(p pixel) pixel { return pixel{y: p.dot(p), shown: p.shown} }) {
		c.blocks.Pix[i].detail = max(squares.mean().y, 0)
	}
	level := func(detail float32) byte { return raster.Byte(zeroLevel + levelsPerUnit*detail) }
	for y := range h {
		for x, d := range p.Row(y) {
			i := (y+margin)*c.stride + 2*(x+margin)
			c.pixels[i], c.pixels[i-c.stride+1] = level(d.y), level(d.y)
			c.pixels[i+half], c.pixels[i+half+1] = level(d.cb), level(d.cr)
		}
	}
	return c
}

// pool sums a value of the pixels over each block and its neighbours.
func (c *chart) pool(p *patch, value func(pixel) pixel) []pixel {
	sums := make([]pixel, len(c.blocks.Pix))
	for y := range p.H {
		row := sums[y/blockSide*c.blocks.W:]
		for x, v := range p.Row(y) {
			row[x/blockSide] = row[x/blockSide].plus(value(v))
		}
	}
	f := filter{}
	f.sumWindows(sums, c.blocks.W, c.blocks.H, 1)
	return f.sums[:len(sums)]
}

// A turned print is ready to be swept over charts.
type turned struct {
	pose   geom.Homography // from the print
	detail *patch
	origin geom.Point // the pose's, in detail
}

func (pr *piecePrint) turn(b band, turns []float64) []turned {
	all, f := make([]turned, len(turns)), filter{band: b}
	for i, turn := range turns {
		pose := pr.pose(turn)
		drawn, toPatch := pr.draw(b.perUnit, pose)
		f.apply(drawn)
		all[i] = turned{pose, drawn, pose.Inverse().Then(toPatch).Apply(geom.Point{})}
	}
	return all
}

// stencil reads chroma, which is blurred in any photo, at every other pixel only. It leaves out the weak taps, which
// are most of the work and little of the sum.
func (c *chart) stencil(t turned) *stencil {
	const weakTap = 0.75 // of the mean square
	strength := math.Sqrt(meanSquare(t.detail.Pix))
	gain := float32(perfectSum / levelsPerUnit / (strength*float64(sum(t.detail.Pix).shown) + 1))
	weak := func(a, b float32) bool { return float64(a*a+b*b) < weakTap*strength*strength }
	weight := func(detail float32) int8 { return int8(stats.Clamp(math.Round(float64(gain*detail)), -63, 63)) }
	s, left, top := &stencil{}, margin-int(math.Round(t.origin.X)), margin-int(math.Round(t.origin.Y))
	for y := range t.detail.H {
		start := (y+top)*c.stride + 2*left
		for x := 0; x < t.detail.W && y%2 == 0; x++ {
			below := pixel{}
			if y+1 < t.detail.H {
				below = t.detail.At(x, y+1)
			}
			if here := t.detail.At(x, y); !weak(here.y, below.y) {
				s.add(start+2*x, weight(here.y), weight(below.y))
			}
		}
		for x := y % 2; x < t.detail.W; x += 2 {
			if d := t.detail.At(x, y); !weak(math.Sqrt2*d.cb, math.Sqrt2*d.cr) {
				s.add(start+c.stride/2+2*x, weight(2*d.cb), weight(2*d.cr))
			}
		}
	}
	return s
}

var never = float32(math.Inf(1))

// A peak is a place where a print's detail agrees with the chart's.
type peak struct {
	toBox geom.Homography // from the print
	score float32         // about the correlation, less a penalty for colour
}

// Lanes are the columns and rows of a chart's pixels in which a print's middle may lie.
type lanes struct{ columns, rows []bool }

// lanes returns those that are near the middles of a grid's cells, or all of them if there is none.
func (c *chart) lanes(l *lid, onGrid bool) lanes {
	open := func(count, axis int) []bool {
		is := slices.Repeat([]bool{true}, count)
		for i := 0; onGrid && i < count; i++ {
			is[i] = l.grid.near(c.toBox.Then(l.toFlat).Apply(geom.Pt(float64(i), float64(i))), axis)
		}
		return is
	}
	return lanes{open(c.w, 0), open(c.h, 1)}
}

// sweep returns the best places for a print at some turns, best first. Each lies half a piece from any better one.
// It passes over the blocks whose penalty is infinite, and the columns and rows of pixels that are not open.
func (c *chart) sweep(turns []turned, penalty func(block) float32, open lanes, most int) []peak {
	const leastDetail = 1 // added to a block's, so that neither faint noise nor an edge just beyond the block is taken for a likeness
	stencils := make([]*stencil, len(turns))
	for i, t := range turns {
		stencils[i] = c.stencil(t)
	}
	scores := raster.Map(c.blocks, func(c block) float32 { return -penalty(c) })
	sums, columns := c.bestInBlocks(stencils, scores, open)
	for i, block := range c.blocks.Pix {
		scores.Pix[i] += float32(sums[i]) / perfectSum / float32(math.Sqrt(float64(block.detail+leastDetail)))
	}
	var peaks []peak
	for _, i := range summits(scores, most) {
		x, top := int(columns[i]), i/c.blocks.W*blockSide
		for y := top; y < min(top+blockSide, c.h); y++ {
			turn := slices.IndexFunc(stencils, func(s *stencil) bool { return s.at(c.pixels[y*c.stride+2*x:]) == sums[i] })
			if turn >= 0 && open.rows[y] && sums[i] > 0 {
				toChart := turns[turn].pose.Then(geom.Scaling(float64(c.perUnit), geom.Pt(float64(x), float64(y))))
				peaks = append(peaks, peak{toChart.Then(c.toBox), scores.Pix[i]})
				break
			}
		}
	}
	return peaks
}

// bestInBlocks returns, for each block, the greatest sum of any stencil there, and the column of pixels that has it.
func (c *chart) bestInBlocks(stencils []*stencil, scores *raster.Float, open lanes) (sums []int16, columns []int32) {
	sums, columns = make([]int16, len(c.blocks.Pix)), make([]int32, len(c.blocks.Pix))
	for first := 0; first < len(sums); {
		if scores.Pix[first] == -never {
			first++
			continue
		}
		left, top := first%c.blocks.W*blockSide, first/c.blocks.W*blockSide
		var best [span]int16
		for y := top; y < min(top+blockSide, c.h); y++ {
			for n := 0; n < len(stencils) && open.rows[y]; n++ {
				correlate(&best, c.pixels[y*c.stride+2*left:], stencils[n])
			}
		}
		for x, sum := range best[:min(span, c.w-left)] {
			if i := first + x/blockSide; sum > sums[i] && open.columns[left+x] {
				sums[i], columns[i] = sum, int32(left+x)
			}
		}
		first += min(span/blockSide, c.blocks.W-left/blockSide)
	}
	return sums, columns
}

// summits returns the indices of the highest pixels that no neighbour is above, highest first.
func summits(scores *raster.Float, most int) []int {
	var found []int
	trim := func() {
		slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(scores.Pix[b], scores.Pix[a]), a-b) })
		found = found[:min(len(found), most)]
	}
	least := -never
	for i, score := range scores.Pix {
		x, y := i%scores.W, i/scores.W
		highest := score > least
		for k := 0; k < 9 && highest; k++ {
			highest = scores.At(x+k%3-1, y+k/3-1) <= score
		}
		if !highest {
			continue
		}
		found = append(found, i)
		if len(found) == 4*most {
			trim()
			least = scores.Pix[found[most-1]]
		}
	}
	trim()
	return found
}
