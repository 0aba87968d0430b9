package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"codeberg.org/go-pdf/fpdf"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// Millimetres to a typical piece on the map of a group that has no rows and columns. A small one fills more of its page.
const mapScale, largestMapScale = 14, 26

// groupMap draws a group's outlines, each with its number and arrow, on as many pages as that takes.
func (b buildSheet) groupMap(group int) {
	const (
		width, height = cellsAcross * cellSide, cellsDown * cellSide
		margin        = mapScale // by which one page repeats the last, so that every piece is whole on some page
	)
	s, pieces, boxes := b.solution, b.solution.Groups[group].Pieces, map[int]geom.Box{}
	measure := func(toMap geom.Homography) geom.Box {
		var corners []geom.Point
		for _, i := range pieces {
			boxes[i] = geom.Bounds(s.Pieces[i].Outline.Map(s.Placements[i].ToGroup.Then(toMap).Apply))
			corners = append(corners, boxes[i].Min, boxes[i].Max)
		}
		return geom.Bounds(corners)
	}
	units := measure(geom.Scaling(1, geom.Point{})).Size()
	toMap := geom.Scaling(stats.Clamp(min((width-3)/units.X, (height-3)/units.Y), mapScale, largestMapScale), geom.Point{})
	if b.mirror {
		toMap = toMap.Then(geom.Mirror)
	}
	whole := measure(toMap).Grow(1)
	pages := func(length, room float64) int { return max(int(math.Ceil((length-2*margin)/(room-2*margin))), 1) }
	across, down := pages(whole.Size().X, width), pages(whole.Size().Y, height)
	for page := range across * down {
		from := whole.Min.Add(geom.Pt(float64(page%across)*(width-2*margin), float64(page/across)*(height-2*margin)))
		size := geom.Pt(min(width, whole.Max.X-from.X), min(height, whole.Max.Y-from.Y))
		if b.GetY()+headingSpace+size.Y > sheetBottom {
			b.AddPage()
		}
		title, top := fmt.Sprintf("Group %d", group+1), b.GetY()+headingSpace
		if across*down > 1 {
			title += fmt.Sprintf(": part %d of %d down, %d of %d across", page/across+1, down, page%across+1, across)
		}
		b.SetFont("Helvetica", "B", 10)
		b.Text(sheetMargin, top-4, title)
		b.ClipRect(sheetMargin, top, size.X, size.Y, false)
		toPage := toMap.Then(geom.Scaling(1, geom.Pt(sheetMargin, top).Sub(from)))
		// Clumps come last in number, but go underneath what lies in their holes.
		for _, i := range slices.Backward(pieces) {
			if box := boxes[i]; box.Max.X > from.X && box.Min.X < from.X+size.X && box.Max.Y > from.Y && box.Min.Y < from.Y+size.Y {
				b.outlined(i, s.Placements[i].ToGroup.Then(toPage))
			}
		}
		b.ClipEnd()
		b.SetY(top + size.Y + 4)
	}
}

func (b buildSheet) outlined(index int, toPage geom.Homography) {
	const tolerance = 0.08 // mm
	p, place := b.solution.Pieces[index], b.solution.Placements[index]
	b.SetLineWidth(0.15)
	for n, loop := range p.Outlines() {
		var points []fpdf.PointType
		for _, at := range geom.Simplify(loop.Map(toPage.Apply), tolerance) {
			points = append(points, fpdf.PointType(at))
		}
		b.SetFillColor(255, 255, 255)
		if n == 0 && !place.Sure {
			b.SetFillColor(215, 215, 215)
		}
		b.Polygon(points, "FD")
	}
	middle := toPage.Apply(p.Inside())
	b.SetFont("Helvetica", "B", 8)
	b.centred(strconv.Itoa(b.solution.Number(index)), middle.X, middle.Y-0.3)
	b.arrow(middle.Add(geom.Pt(0, 1.8)), place.Angle, 0.7)
}
