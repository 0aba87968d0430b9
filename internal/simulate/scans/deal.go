package scans

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// A sheet is A4 to a 22 mm piece. Lengths are in pieces.
const (
	sheetShort, sheetLong = 9.66, 13.29
	sheetMargin           = 0.25
	minSpace, maxSpace    = 0.08, 0.22 // between the boxes of neighbours
	handTremor            = 4          // degrees, standard deviation, off upright
	touchDepth            = 0.008      // how far touching pieces overlap
)

// A page is one sheet of pieces and the way it is seen.
type page struct {
	size   geom.Point // of the sheet
	pieces []laid
	view   view
}

type laid struct {
	lot  lot
	pose geom.Rigid // from the puzzle to the sheet
}

// deal lays the pieces out in rows like a tidy person.
func (p *Puzzle) deal() []page {
	o := p.options
	rng := random(o.Seed, streamDeal, 0)
	order := p.lots(rng)

	full := geom.Pt(sheetShort, sheetLong)
	if o.Photo {
		full = geom.Pt(sheetLong, sheetShort)
	}
	if o.Finished > 0 {
		full = geom.Pt(max(math.Hypot(float64(o.Cols), float64(o.Rows)/2)+1, sheetShort), math.Inf(1))
	}
	var pages []page
	for len(order) > 0 {
		sheet, bottom := page{size: full}, sheetMargin
		for len(order) > 0 {
			row, height := p.dealRow(order, full.X, rng)
			if bottom+height+sheetMargin > full.Y && len(sheet.pieces) > 0 {
				break
			}
			for _, piece := range row {
				piece.pose.Shift.Y += bottom + height/2
				sheet.pieces = append(sheet.pieces, piece)
			}
			order, bottom = order[len(row):], bottom+height+minSpace
		}
		if len(order) == 0 && !o.Photo || o.Finished > 0 {
			sheet.size.Y = min(full.Y, bottom+2*sheetMargin) // Small puzzles draw faster.
		}
		sheet.view = newView(o, sheet.size, random(o.Seed, streamView, len(pages)))
		pages = append(pages, sheet)
	}
	return pages
}

// dealRow lays as many of the next pieces as fit across a sheet, about the line y = 0.
func (p *Puzzle) dealRow(order []lot, width float64, rng paint.Dice) (row []laid, height float64) {
	var previous geom.Polygon // nil if the last piece already touches another
	left := sheetMargin
	for _, l := range order {
		angle := geom.Radians(90*float64(rng.IntN(4)) + handTremor*rng.NormFloat64())
		if p.options.AnyAngle {
			angle = rng.Between(0, 2*math.Pi)
		}
		if len(l) > mostInClump {
			angle = geom.Radians(rng.NormFloat64()) // a finished part lies square to the table
		}
		pose := geom.NewRigid(angle, geom.Point{})
		outline := p.loops(l)[0]
		box := geom.Bounds(outline.Map(pose.Apply))
		space, drift := rng.Between(minSpace, maxSpace), rng.Between(-minSpace, minSpace)
		if left+box.Size().X+sheetMargin > width && len(row) > 0 {
			break
		}
		pose.Shift = geom.Pt(left-box.Min.X, drift-box.Centre().Y)
		if rng.Chance(p.options.Touching) && previous != nil {
			pose.Shift.X -= clearance(previous, outline.Map(pose.Apply)) + touchDepth
			previous = nil
		} else {
			previous = outline.Map(pose.Apply)
		}
		row = append(row, laid{l, pose})
		left = pose.Shift.X + box.Max.X + space
		height = max(height, box.Size().Y+2*math.Abs(drift))
	}
	return row, height
}

// clearance returns how far right can slide to the left before it meets left.
func clearance(left, right geom.Polygon) float64 {
	least := math.Inf(1)
	for _, a := range left {
		for _, b := range right {
			if math.Abs(a.Y-b.Y) < pointSpacing/2 {
				least = min(least, b.X-a.X)
			}
		}
	}
	return least
}
