package locate

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	fewestGlyphs = 17   // no sudoku has fewer digits
	mostGlyphs   = 600  // of one height; more are a page of text
	glyphSlack   = 0.22 // digit heights by which a digit may miss its row or column
	mostArrays   = 2    // that are worth reading in one pass
)

// glyph is a blot of ink with the shape of a digit.
type glyph struct {
	centre geom.Point
	height float64
}

// findArrays returns the grids that upright digits of one size mark out by
// themselves, the fullest first. Apps may draw tiles, discs or nothing for lines.
func findArrays(plane *raster.Gray, margin int) (meshes []*Mesh) {
	const step, spread = 1.12, 1.15 // ratios of heights: between tries, and within one
	glyphs := append(findGlyphs(plane, margin), findGlyphs(plane, -margin)...)
	filled := map[*Mesh]int{}
	for height := float64(smallestGap); height < float64(plane.H)/9; height *= step {
		var centres []geom.Point
		for _, g := range glyphs {
			if g.height > height/spread && g.height < height*spread {
				centres = append(centres, g.centre)
			}
		}
		if len(centres) < fewestGlyphs || len(centres) > mostGlyphs {
			continue
		}
		if mesh, count := fitArray(centres, height); count >= fewestGlyphs {
			meshes, filled[mesh] = append(meshes, mesh), count
		}
	}
	slices.SortStableFunc(meshes, func(a, b *Mesh) int { return cmp.Compare(filled[b], filled[a]) })
	return meshes[:min(len(meshes), mostArrays)]
}

func findGlyphs(plane *raster.Gray, margin int) (glyphs []glyph) {
	for _, blob := range raster.Blobs(raster.Invert(gaps(plane, margin)), smallestGap) {
		if box := blob.Box; box.Dx() <= box.Dy()+1 {
			centre := geom.Pt(float64(box.Min.X+box.Max.X-1), float64(box.Min.Y+box.Max.Y-1)).Mul(0.5)
			glyphs = append(glyphs, glyph{centre, float64(box.Dy())})
		}
	}
	return glyphs
}

// fitArray returns the grid that most of the centres lie in, and how many of its
// cells they fill: none if they go on past it, as in a larger table.
func fitArray(centres []geom.Point, height float64) (mesh *Mesh, filled int) {
	const leastInPlace, mostBeyond = 0.6, 1 // share of the centres within the grid, and count beside it
	slack := glyphSlack * height
	var axes [2]axis
	for _, way := range []int{0, 1, 0} { // each fit leaves out what the other has ruled out
		var places []float64
		for _, c := range centres {
			at, other := [2]float64{c.X, c.Y}, axes[1-way]
			if k, ok := other.cellAt(at[1-way], slack); other.pitch == 0 || ok && k >= 0 && k < 9 {
				places = append(places, at[way])
			}
		}
		axes[way] = fitAxis(places, height)
		if axes[way].pitch == 0 {
			return nil, 0
		}
	}
	mesh = NewMesh(9, func(r, c int) geom.Point { return geom.Pt(axes[0].line(c), axes[1].line(r)) })
	cells, outline := map[int]bool{}, mesh.Outline()
	inPlace, within, beyond := 0, 0, 0
	for _, c := range centres {
		column, inColumn := axes[0].cellAt(c.X, slack)
		row, inRow := axes[1].cellAt(c.Y, slack)
		switch inside := outline.Contains(c); {
		case inside && inColumn && inRow:
			cells[9*row+column], inPlace, within = true, inPlace+1, within+1
		case inside:
			within++
		case inColumn && inRow:
			beyond++
		}
	}
	if beyond > mostBeyond || float64(inPlace) < leastInPlace*float64(within) {
		return nil, 0
	}
	return mesh, len(cells)
}

// axis is where the nine columns lie, or the nine rows.
type axis struct {
	first, pitch float64 // px
	gap          float64 // between boxes, in cells
}

// centre returns the middle of a cell from -1 to 9.
func (a axis) centre(k int) float64 {
	return a.first + a.pitch*(float64(k)+a.gap*float64(min(k/3, 2)))
}

// line returns the place of a line from 0 to 9, which halves any gap.
func (a axis) line(k int) float64 { return (a.centre(k-1) + a.centre(k)) / 2 }

// cellAt returns the cell, from -1 to 9, whose middle is within slack of a place.
func (a axis) cellAt(place, slack float64) (int, bool) {
	for k := -1; k <= 9; k++ {
		if math.Abs(a.centre(k)-place) <= slack {
			return k, true
		}
	}
	return 0, false
}

// fitAxis returns the axis with the most places on it, by Hough voting, or the zero
// axis. Its first and last cells must hold a digit.
func fitAxis(places []float64, height float64) (best axis) {
	const (
		tightest, loosest = 1.1, 3.2   // pitch, in digit heights
		widestGap, byGap  = 0.61, 0.05 // cells
		perPixel          = 2          // bins
	)
	if len(places) < fewestGlyphs {
		return best
	}
	reach := perPixel * max(glyphSlack*height, 1)
	votes := make([]float64, int(perPixel*slices.Max(places)+reach)+2)
	for _, place := range places {
		for i := max(0, int(perPixel*place-reach)); i <= int(perPixel*place+reach); i++ {
			miss := (float64(i) - perPixel*place) / reach
			votes[i] += max(0, 1-miss*miss)
		}
	}
	var peaks []float64
	for i := 1; i+1 < len(votes); i++ {
		if votes[i] > votes[i-1] && votes[i] >= votes[i+1] {
			peaks = append(peaks, float64(i)/perPixel)
		}
	}
	most := 0.0
	for i, first := range peaks {
		for _, last := range peaks[i+1:] {
			for gap := 0.0; gap < widestGap; gap += byGap {
				a, score := axis{first, (last - first) / (8 + 2*gap), gap}, 0.0
				if a.pitch < tightest*height || a.pitch > loosest*height {
					break
				}
				for k := range 9 {
					score += math.Sqrt(votes[int(perPixel*a.centre(k)+0.5)]) // a line of text must not outvote several rows
				}
				if score > most {
					best, most = a, score
				}
			}
		}
	}
	return best
}
