package digits

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/render"
)

type curve struct {
	name   string
	colour color.Color
	value  func(Round) float64
}

// LossPlot draws the loss over a run.
func LossPlot(history []Round) image.Image {
	return plot("Loss", history, curve{"training", render.Blue, func(r Round) float64 { return r.Training.Loss }})
}

// AccuracyPlot draws the accuracy over a run.
func AccuracyPlot(history []Round) image.Image {
	return plot("Accuracy, %", history,
		curve{"training, every answer right", render.Blue, func(r Round) float64 { return 100 * r.Training.Accuracy }},
		curve{"set aside, digit right", render.Vermilion, func(r Round) float64 { return 100 * r.Check }})
}

// plot is drawn here because a plotting library's fonts would be parsed at the start of every command.
func plot(title string, history []Round, curves ...curve) image.Image {
	const left, top, width, height = 70, 70, 680, 360 // px
	var values []float64
	for _, c := range curves {
		for _, r := range history {
			values = append(values, c.value(r))
		}
	}
	rows := ticks(slices.Min(values), slices.Max(values))
	columns := ticks(0, float64(history[len(history)-1].Examples)/1000)
	place := func(x, y float64) geom.Point {
		return geom.Pt(left+width*x/columns[len(columns)-1], top+height*(rows[len(rows)-1]-y)/(rows[len(rows)-1]-rows[0]))
	}
	dc, face, faint := render.Blank(left+width+40, top+height+60, render.Paper), render.Regular(14), color.Gray{0xdd}
	render.Text(dc, title, left+width/2, 22, render.Bold(19), render.Ink)
	render.Text(dc, "thousands of examples", left+width/2, top+height+42, face, render.Ink)
	for _, y := range rows {
		at := place(0, y)
		render.Polyline(dc, []geom.Point{at, at.Add(geom.Pt(width, 0))}, faint, 1)
		render.Text(dc, fmt.Sprintf("%.4g", y), left-28, at.Y, face, render.Ink)
	}
	for _, x := range columns {
		render.Text(dc, fmt.Sprintf("%.6g", x), place(x, 0).X, top+height+16, face, render.Ink)
	}
	for i, c := range curves {
		var points []geom.Point
		for _, r := range history {
			points = append(points, place(float64(r.Examples)/1000, c.value(r)))
		}
		render.Polyline(dc, points, c.colour, 2.5)
		render.Text(dc, c.name, left+width*float64(i+1)/float64(len(curves)+1), top-20, face, c.colour)
	}
	return dc.Image()
}

// ticks returns two or more round numbers that span a range.
func ticks(low, high float64) []float64 {
	const mostSteps = 8
	if !(high > low) || math.IsInf(high, 0) {
		return []float64{low, low + 1}
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	for i := 0; (high-low)/step > mostSteps; i++ {
		step *= [3]float64{2, 2.5, 2}[i%3]
	}
	var all []float64
	for k := math.Floor(low / step); k <= math.Ceil(high/step); k++ {
		all = append(all, k*step)
	}
	return all
}
