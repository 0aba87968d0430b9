package art

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	sketchPerUnit = 7 // px
	sketchMargin  = 9 // px round the picture, more than a print's reach
)

// A sketch is the box picture's own colours at one scale, very small. A chart's detail is tinged by what lies round a
// piece, which hides the place of a quiet print among bold shapes. A sketch is read beneath the print alone, at far more cost.
type sketch struct {
	colours *patch
	toBox   geom.Homography // from its pixels
}

func newSketch(picture pyramid, v view) sketch {
	size := v.extent.Size().Mul(sketchPerUnit)
	w, h := max(int(size.X), 1), max(int(size.Y), 1)
	colours := &patch{W: w, H: h, Pix: slices.Repeat([]pixel{{shown: 1}}, w*h)}
	toBox := geom.Scaling(1, geom.Pt(0.5, 0.5)).Then(geom.Scaling(1.0/sketchPerUnit, v.extent.Min)).Then(v.toBox)
	picture.read(colours, toBox)
	colours = raster.Map(colours.Crop(colours.Bounds().Inset(-sketchMargin)), pixel.vivid)
	return sketch{colours, geom.Scaling(1, geom.Pt(-sketchMargin, -sketchMargin)).Then(toBox)}
}

// A dab is one pixel of a print, less the print's mean.
type dab struct {
	offset int // in a sketch's pixels
	colour pixel
}

func (s sketch) dabs(pr *piecePrint, pose geom.Homography) (dabs []dab, squares float32) {
	drawn, toPatch := pr.draw(sketchPerUnit, pose)
	origin := pose.Inverse().Then(toPatch).Apply(geom.Point{})
	var total pixel
	for i, p := range drawn.Pix {
		if p.shown > 0.5 {
			x, y := i%drawn.W-int(math.Round(origin.X)), i/drawn.W-int(math.Round(origin.Y))
			dabs, total = append(dabs, dab{y*s.colours.W + x, p.mean().vivid()}), total.plus(p.mean().vivid())
		}
	}
	for i := range dabs {
		dabs[i].colour = dabs[i].colour.minus(total.mean())
		squares += dabs[i].colour.dot(dabs[i].colour)
	}
	return dabs, squares
}

// sweep returns the places where the picture's colours agree best with a print's at some turns, as concordance has it.
func (s sketch) sweep(pr *piecePrint, turns []float64, most int) []peak {
	scores, poses := raster.New[float32](s.colours.W, s.colours.H), make([]geom.Homography, len(turns))
	chosen := make([]int, len(scores.Pix))
	for n, turn := range turns {
		poses[n] = pr.pose(turn)
		dabs, own := s.dabs(pr, poses[n])
		count := float32(max(len(dabs), 1))
		own += colourGrain * count
		for y := sketchMargin; y < scores.H-sketchMargin; y++ {
			for i := y*scores.W + sketchMargin; i < (y+1)*scores.W-sketchMargin; i++ {
				var total pixel
				var squares, products float32
				for _, d := range dabs {
					p := s.colours.Pix[i+d.offset]
					total, squares, products = total.plus(p), squares+p.dot(p), products+p.dot(d.colour)
				}
				there := max(squares-total.dot(total)/count, 0) + colourGrain*count
				if score := float32(concordance(own, there, products)); score > scores.Pix[i] {
					scores.Pix[i], chosen[i] = score, n
				}
			}
		}
	}
	var peaks []peak
	for _, i := range summits(scores, most) {
		if scores.Pix[i] > 0 {
			at := geom.Pt(float64(i%scores.W), float64(i/scores.W))
			peaks = append(peaks, peak{poses[chosen[i]].Then(geom.Scaling(sketchPerUnit, at)).Then(s.toBox), scores.Pix[i]})
		}
	}
	return peaks
}
