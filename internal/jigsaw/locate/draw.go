package locate

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/render"
	"puzzler/internal/stats"
)

var verdictColours = map[Verdict]color.RGBA{Sure: render.Green, Likely: render.Orange, Unsure: render.Orange, Plain: render.Sky, NotFound: render.Vermilion}

// Draw returns the photo beside the map's picture, with each piece and its place outlined and numbered alike.
// With hint, only regions are shown.
func (r *Result) Draw(ctx context.Context, photo image.Image, hint bool) (*image.RGBA, error) {
	const (
		few     = 4 // pieces, up to which runners-up are shown too
		crowded = 60
	)
	picture, err := r.in.Picture(ctx)
	if err != nil {
		return nil, err
	}
	side := 1600 // px
	if len(r.Answers) > crowded {
		side = 3200
	}
	left, right := newPanel(photo, side), newPanel(picture, side)
	for i, a := range r.Answers {
		number, colour := strconv.Itoa(i+1), verdictColours[a.Verdict]
		left.mark(a.Outline, number, colour)
		switch {
		case a.Verdict == NotFound || a.Verdict == Plain && len(r.Answers) > crowded:
		case hint || a.Verdict == Plain:
			right.mark(a.Region, number, colour)
		case a.Verdict == Sure:
			right.mark(a.Places[0].Outline, number, colour)
		default:
			for n, place := range a.Places {
				if n == 0 || len(r.Answers) <= few {
					right.mark(place.Outline, number+"?", colour)
				}
			}
		}
	}
	return sideBySide(left.finish(), right.finish()), nil
}

// A panel is a picture and the outlines to draw on it.
type panel struct {
	img   image.Image
	side  int
	marks []mark
}

type mark struct {
	outline geom.Polygon
	label   string
	colour  color.Color
}

func newPanel(img image.Image, side int) *panel { return &panel{img: img, side: side} }

func (p *panel) mark(outline geom.Polygon, label string, colour color.Color) {
	origin := pointOf(p.img.Bounds().Min).FromCorner()
	p.marks = append(p.marks, mark{outline.Map(origin.Add), label, colour})
}

// finish draws the labels last, so that no outline crosses one.
func (p *panel) finish() image.Image {
	dc := render.Overlay(p.img, p.side)
	scale := float64(dc.Width()) / float64(p.img.Bounds().Dx())
	sizeOf := func(m mark) float64 { return scale * math.Sqrt(math.Abs(m.outline.Area())) }
	for _, m := range p.marks {
		width := stats.Clamp(sizeOf(m)/25, 2, 5)
		render.Polygon(dc, m.outline, render.Paper, width+2)
		render.Polygon(dc, m.outline, m.colour, width)
	}
	for _, m := range p.marks {
		at := m.outline.Centroid()
		render.Label(dc, m.label, at.X, at.Y, stats.Clamp(sizeOf(m)/3.5, 11, 32), m.colour)
	}
	return dc.Image()
}

// sideBySide scales the first picture to the second's height.
func sideBySide(left, right image.Image) *image.RGBA {
	const gap = 12 // px
	height := right.Bounds().Dy()
	width := min(max(left.Bounds().Dx()*height/left.Bounds().Dy(), 1), 2*right.Bounds().Dx())
	left = render.Resize(left, width, max(left.Bounds().Dy()*width/left.Bounds().Dx(), 1))
	both := image.NewRGBA(image.Rect(0, 0, width+gap+right.Bounds().Dx(), height))
	draw.Draw(both, both.Rect, image.NewUniform(render.Ink), image.Point{}, draw.Src)
	draw.Draw(both, left.Bounds(), left, image.Point{}, draw.Src)
	draw.Draw(both, right.Bounds().Add(image.Pt(width+gap, 0)), right, right.Bounds().Min, draw.Src)
	return both
}
