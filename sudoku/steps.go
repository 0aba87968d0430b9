package sudoku

import (
	"fmt"
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

const (
	stepSide = 1200 // px
	stepCell = 64   // px
)

func (s *search) showSteps(detections []detection, step render.StepFunc) {
	passes := s.pyramid.Passes()
	if len(detections) > 0 {
		passes[0] = detections[0].pass
	}
	if len(passes) > 0 {
		step("Threshold", "Ink stands out from its surroundings. Any gap shaped like a cell is a place to start.",
			raster.Image(s.pyramid.Threshold(passes[0])))
	}
	if len(detections) == 0 {
		step("No sudoku", "No gap grew into a square of cells with digits in them.", render.Fit(s.img, stepSide))
		return
	}
	step("Grid lines", "Each line is followed from crossing to crossing, so the page need not be flat.", s.linesPicture(detections))
	step("Corners", "The digits say which corner is the top left.", s.cornersPicture(detections))
	var readings []Reading
	for i, f := range detections {
		which := ""
		if len(detections) > 1 {
			which = fmt.Sprintf(" (puzzle %d)", i+1)
		}
		if f.Status == Unsupported {
			continue
		}
		step("Flattened grid"+which, "The page, straightened along its lines.", s.flatPicture(f))
		step("Cells"+which, "What the net is given: each cell with a little of its neighbours.", cellsPicture(f, false))
		step("Digits"+which, "What it read, and how sure it is. Orange frames mark doubtful cells.", cellsPicture(f, true))
		readings = append(readings, f.Reading)
	}
	step("Solution", "Written back in the page's own perspective.", Draw(s.img, readings, DrawOptions{MaxSide: stepSide}))
}

func (s *search) linesPicture(detections []detection) image.Image {
	dc := render.Overlay(s.img, stepSide)
	for _, f := range detections {
		turned := f.page.Mesh.Turned(1)
		for line := range turned.Size + 1 {
			render.Polyline(dc, f.page.Mesh.Points[line][:turned.Size+1], render.Vermilion, 2)
			render.Polyline(dc, turned.Points[line][:turned.Size+1], render.Sky, 2)
		}
	}
	return dc.Image()
}

func (s *search) cornersPicture(detections []detection) image.Image {
	dc := render.Overlay(s.img, stepSide)
	for _, f := range detections {
		corners := f.page.Mesh.Outline()
		render.Polygon(dc, corners, render.Green, 3)
		for _, p := range corners {
			render.Dot(dc, p.X, p.Y, 7, render.Yellow)
		}
		render.Label(dc, "top left", corners[0].X, corners[0].Y, 16, render.Yellow)
	}
	return dc.Image()
}

func (s *search) flatPicture(f detection) image.Image {
	const margin = 0.25 // cells
	level, side := s.pyramid.ForPitch(f.page.Mesh.Pitch()), int((float64(f.page.Mesh.Size)+2*margin)*stepCell)
	return raster.Image(raster.Warp(level.Gray, side, side, func(p geom.Point) geom.Point {
		return level.FromPicture(f.page.Mesh.At(p.Mul(1.0 / stepCell).Sub(geom.Pt(margin, margin))))
	}))
}

func cellsPicture(f detection, captioned bool) image.Image {
	tiles := make([]render.Tile, len(f.page.Cells))
	for cell := range tiles {
		tiles[cell].Image = raster.Image(f.page.Cells[cell])
		if captioned {
			tiles[cell].Caption = fmt.Sprintf("%c  %.0f%%", "-123456789"[f.Grid[cell]], 100*f.Confidence[cell])
			if slices.Contains(f.Doubtful, cell) {
				tiles[cell].Frame = render.Orange
			}
		}
	}
	return render.Sheet(tiles, f.page.Mesh.Size, image.Pt(stepCell, stepCell))
}
