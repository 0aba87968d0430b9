package draw

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
)

// The build sheet, in millimetres. It fits both A4 and US Letter.
const (
	a4Height     = 297
	sheetMargin  = 16
	sheetTop     = 30
	sheetBottom  = 268
	cellSide     = 11.25
	cellsAcross  = 16
	cellsDown    = 20
	headingSpace = 12
)

// BuildSheet writes a PDF of each group's grid or map: every piece's number, and an arrow where
// the top of the piece as scanned points once it is in place.
func BuildSheet(w io.Writer, s *solve.Solution, mirror bool) error {
	sheet := buildSheet{fpdf.New("P", "mm", "A4", ""), s, mirror}
	sheet.SetCreationDate(time.Unix(0, 0)) // the same solution gives the same file
	sheet.SetModificationDate(time.Unix(0, 0))
	sheet.SetCatalogSort(true)
	sheet.SetMargins(sheetMargin, sheetTop, sheetMargin)
	sheet.SetAutoPageBreak(true, a4Height-sheetBottom)
	sheet.SetHeaderFunc(sheet.header)
	sheet.AddPage()
	for group, g := range s.Groups {
		if !s.Gridded {
			sheet.groupMap(group)
			continue
		}
		grid := s.Grid(group)
		for row := 0; row < g.Rows; row += cellsDown {
			for col := 0; col < g.Cols; col += cellsAcross {
				sheet.block(group, grid[row:min(row+cellsDown, g.Rows)], row, col)
			}
		}
	}
	sheet.list("Not placed", numbersOf(s.Puzzle, s.Select(func(p layout.Placement) bool { return p.Group < 0 })))
	otherWayUp := "The other way up in their scan, so turn these over from left to right first"
	if mirror {
		otherWayUp = "Already this way up in their scan, so do not turn these over"
	}
	sheet.list(otherWayUp, numbersOf(s.Puzzle, s.TurnedOver))
	sheet.list("Where the numbers lie", numbersByScan(s.Puzzle))
	return sheet.Output(w)
}

func numbersOf(z *puzzle.Puzzle, pieces []int) (numbers []string) {
	for _, i := range pieces {
		numbers = append(numbers, strconv.Itoa(z.Number(i)))
	}
	return numbers
}

// numbersByScan returns each run of numbers that lie in one scan, such as "1 to 36 in a.jpg".
func numbersByScan(z *puzzle.Puzzle) (runs []string) {
	first := 0
	for i, p := range z.Pieces {
		if i+1 < len(z.Pieces) && z.Pieces[i+1].Scan == p.Scan {
			continue
		}
		run := fmt.Sprintf("%d in %s", z.Number(i), z.Source(i))
		if first < i {
			run = fmt.Sprintf("%d to %s", z.Number(first), run)
		}
		runs, first = append(runs, run), i+1
	}
	return runs
}

type buildSheet struct {
	*fpdf.Fpdf
	solution *solve.Solution
	mirror   bool
}

func (b buildSheet) header() {
	face := "as scanned"
	if b.mirror {
		face = "turned over"
	}
	b.SetFont("Helvetica", "B", 14)
	b.Text(sheetMargin, 16, fmt.Sprintf("Build sheet, page %d", b.PageNo()))
	b.SetFont("Helvetica", "", 8.5)
	b.Text(sheetMargin, 22, "Pieces "+face+". The arrow shows where the top of each piece, as it lay in its scan, must point. Grey ones are not sure.")
}

func (b buildSheet) list(title string, items []string) {
	if len(items) > 0 {
		// Item by item, since the PDF library takes quadratic time over a long text.
		b.writeNames(title + ": ")
		for _, item := range items[:len(items)-1] {
			b.writeNames(item + ", ")
		}
		b.writeNames(items[len(items)-1] + ".")
		b.Ln(2 * listLineHeight)
	}
}

// block draws one page's worth of a group.
func (b buildSheet) block(group int, rows [][]int, firstRow, firstCol int) {
	if b.GetY()+headingSpace+float64(len(rows))*cellSide > sheetBottom {
		b.AddPage()
	}
	top, cols := b.GetY()+headingSpace, min(cellsAcross, len(rows[0])-firstCol)
	b.SetFont("Helvetica", "B", 10)
	b.Text(sheetMargin, top-7, fmt.Sprintf("Group %d: rows %d to %d, columns %d to %d", group+1, firstRow+1, firstRow+len(rows), firstCol+1, firstCol+cols))
	b.SetFont("Helvetica", "", 7)
	for c := range cols {
		b.centred(strconv.Itoa(firstCol+c+1), sheetMargin+(float64(c)+0.5)*cellSide, top-1.5)
	}
	for r, row := range rows {
		y := top + float64(r)*cellSide
		b.SetFont("Helvetica", "", 7)
		b.centred(strconv.Itoa(firstRow+r+1), sheetMargin-3, y+cellSide/2+1)
		row = slices.Clone(row)
		if b.mirror {
			slices.Reverse(row)
		}
		for c, index := range row[firstCol : firstCol+cols] {
			if index >= 0 {
				b.cell(index, geom.Pt(sheetMargin+float64(c)*cellSide, y))
			}
		}
	}
	b.SetY(top + float64(len(rows))*cellSide + 4)
}

func (b buildSheet) cell(index int, corner geom.Point) {
	place, style := b.solution.Placements[index], "D"
	if !place.Sure {
		style = "FD"
	}
	b.SetFillColor(215, 215, 215)
	b.SetLineWidth(0.15)
	b.Rect(corner.X, corner.Y, cellSide, cellSide, style)
	b.SetFont("Helvetica", "B", 10)
	b.centred(strconv.Itoa(b.solution.Number(index)), corner.X+cellSide/2, corner.Y+4.3)
	b.arrow(corner.Add(geom.Pt(cellSide/2, 7.9)), place.Angle, 1)
}

// arrow shows where a piece's top points once it is turned by some degrees.
func (b buildSheet) arrow(middle geom.Point, degrees, scale float64) {
	arrow, barb := 2.1*scale, 1.3*scale // half its length, and that of its head
	way := geom.Polar(geom.Radians(degrees) - math.Pi/2)
	if b.mirror {
		way.X = -way.X
	}
	tip := middle.Add(way.Mul(arrow))
	b.SetLineWidth(0.35 * scale)
	for _, end := range []geom.Point{middle.Sub(way.Mul(arrow)), tip.Sub(way.Rotate(0.55).Mul(barb)), tip.Sub(way.Rotate(-0.55).Mul(barb))} {
		b.Line(tip.X, tip.Y, end.X, end.Y)
	}
}

func (b buildSheet) centred(text string, x, y float64) { b.Text(x-b.GetStringWidth(text)/2, y, text) }
