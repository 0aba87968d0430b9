package segment

import (
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// bridge is a way to close the breaks in a rim.
type bridge struct {
	reach     float64 // sizes: half the widest break
	leastGain float64 // areas that it must enclose
}

// The wider bridge can also close a socket, so it comes last and must gain more than one.
var bridges = []bridge{{0.02, 0.025}, {0.05, 0.1}}

// closeRims recovers print in the background's own colour from the thin, broken line of cardboard round it.
// It returns the pieces, with a guess for each that such a line adds to, and those that are nothing else.
func (v *view) closeRims(img image.Image, mask *raster.Gray, pieces, clumps []raster.Blob) []sighting {
	const leastTrust = 0.85 // of a shape's outline: writing or a heap of dust has less
	found, all := sightingsOf(pieces), slices.Concat(pieces, clumps)
	if !v.showsRims(mask, all) {
		return found
	}
	known := painted(mask.Bounds(), all)
	for _, b := range bridges {
		for _, shape := range v.enclosed(mask, known, b) {
			if stats.Mean(v.guess(img, shape).Trust) < leastTrust {
				continue
			}
			whole := sighting{guessed: shape, rimmed: true}
			found = slices.DeleteFunc(found, func(part sighting) bool {
				if part.within(shape) && part.shown.Area > whole.shown.Area {
					whole.shown = part.shown
				}
				return part.within(shape)
			})
			found = append(found, whole)
			shape.Paint(known, image.Point{}, raster.On)
		}
	}
	return found
}

// showsRims reports more lines beyond the pieces than a few hairs would make.
func (v *view) showsRims(mask *raster.Gray, pieces []raster.Blob) bool {
	const leastLength = 1.5 // sizes in all: a third of one piece's rim
	length := 0
	for _, line := range scraps(mask, pieces, v.size) {
		length += max(line.Box.Dx(), line.Box.Dy())
	}
	return float64(length) > leastLength*v.size
}

// rimFlaws returns how much worse an outline along a rim is than the one without. It is better if it is
// as clear and reaches further out; one that only fills a hollow more likely follows dust across a socket.
func rimFlaws(rim, without Cutout) float64 {
	const (
		dimmerCost = 100  // for all the trust that it lacks
		further    = 1.02 // times the hull's area
		leaning    = 2    // flaws either way
	)
	flaws := dimmerCost * (stats.Mean(without.Trust) - stats.Mean(rim.Trust))
	if geom.Hull(rim.Outline).Area() > further*geom.Hull(without.Outline).Area() {
		return flaws - leaning
	}
	return flaws + leaning
}

// enclosed returns the piece-sized shapes that appear or grow when what a mask holds beyond the known pieces is bridged.
func (v *view) enclosed(mask, known *raster.Gray, b bridge) (shapes []raster.Blob) {
	const mostDirt = 0.2 // of the view near a speck: on more, specks enclose things by chance
	radius, area := int(b.reach*v.size)+1, v.size*v.size
	lines := raster.Dilate(outside(mask, known, v.size), radius)
	if onesIn(lines.Pix) > mostDirt*float64(len(lines.Pix)) {
		return nil
	}
	whole := union(known, raster.Erode(raster.FillHoles(union(lines, known), int(mostArea*area)), radius))
	for _, blob := range raster.Blobs(whole, int(leastPart*area)) {
		gain := float64(blob.Area)
		for _, run := range blob.Runs {
			gain -= onesIn(known.Row(int(run.Y))[run.X0:run.X1])
		}
		if gain > b.leastGain*area && float64(blob.Area) < mostArea*area {
			shapes = append(shapes, tidy(patchOf(blob, 4), v.size)...)
		}
	}
	return shapes
}
