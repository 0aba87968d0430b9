package setgame

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/internal/setgame/features"
)

// explain shows each stage of a reading.
func (s detection) explain(img image.Image, table *Table, step render.StepFunc) {
	s.explainSearch(step)
	if len(table.Cards) == 0 {
		return
	}
	step("Flattened cards", "Each card is set upright and divided by its own white, which removes the colour of the light.",
		s.sheet(func(i int) (image.Image, string) { return s.readings[i].Flat.Image(), "#" + strconv.Itoa(i+1) }, image.Pt(100, 160)))
	captions := [features.Count]string{
		"The dark bars are the odds from the card alone, and the blue ones allow for the other cards: a deck has no card twice.",
		"Beside each card is its ink against its own white. Cards of like hue vote for the same colour.",
		"Beside each card are its ink and the middle of its symbols. Fill is the second's darkness as a share of the first's.",
		"Rectangles count as diamonds, ellipses as ovals, and a squiggle may bend either way.",
	}
	for feature, title := range [features.Count]string{"Number", "Colour", "Shading", "Shape"} {
		step(title, captions[feature], s.sheet(func(i int) (image.Image, string) {
			return evidenceTile(s.readings[i], feature), fmt.Sprintf("#%d: %s", i+1, valueNames[feature][s.readings[i].Odds.Best()[feature]])
		}, image.Pt(tileWidth, tileHeight)))
	}
	step("Cards", "The cards as read. A dashed outline marks one that a person should check.", table.Draw(img, DrawOptions{View: ShowCards}))
	step("SETs", fmt.Sprintf("SETs found: %d. On three cards of a SET each feature is all the same or all different.", len(table.Sets())), table.Draw(img, DrawOptions{}))
}

func (s detection) explainSearch(step render.StepFunc) {
	level := s.photo.Levels[0]
	step("Grey picture", fmt.Sprintf("The search runs at %d by %d pixels, and at each half of that size.", level.Y.W, level.Y.H), raster.Image(level.Y))
	step("Ink", "How much darker each pixel is than the paper round it. Shadows drop out; large solid symbols show at the smaller sizes.",
		raster.Image(raster.Invert(s.photo.Ink(0))))
	width := max(1.5, float64(max(level.Y.W, level.Y.H))/450)

	dc := render.Overlay(level.Image(), 0)
	for _, symbol := range s.Symbols {
		render.Polygon(dc, symbol.Outline, render.Sky, width)
	}
	step("Symbol outlines", fmt.Sprintf("Patches of ink that are compact, symmetric and clear all round: %d.", len(s.Symbols)), dc.Image())

	dc = render.Overlay(level.Image(), 0)
	for _, card := range s.Cards {
		render.Polygon(dc, card.Frame.Box(1, float64(card.Symbols)/2), render.Orange, width)
		render.Polygon(dc, card.Corners, render.Sky, width)
	}
	for _, corners := range s.Unread {
		render.Polygon(dc, corners, render.Yellow, width)
	}
	step("Card outlines", fmt.Sprintf("Like symbols side by side (orange) place a card, and its edges (blue) are sought round them. Cards: %d. Card-like but unread (yellow): %d.",
		len(s.Cards), len(s.Unread)), dc.Image())
}

func (s detection) sheet(tile func(card int) (image.Image, string), box image.Point) image.Image {
	tiles := make([]render.Tile, len(s.readings))
	for i := range tiles {
		tiles[i].Image, tiles[i].Caption = tile(i)
	}
	return render.Sheet(tiles, 0, box)
}

const tileWidth, tileHeight = 270, 128

// evidenceTile shows a card, the odds of a feature's values and what was measured for it.
func evidenceTile(r features.Reading, feature int) image.Image {
	const left, barLeft, barLength, line = 88.0, 154.0, 70.0, 27.0
	dc, face := render.Blank(tileWidth, tileHeight, render.Paper), render.Regular(14)
	card := render.Resize(r.Flat.Image(), 2*features.Width, 2*features.Height)
	draw.Draw(dc.Image(), card.Rect, card, image.Point{}, draw.Src)
	write := func(text string, x, y float64) {
		render.Text(dc, text, x+render.TextWidth(face, text)/2, y, face, render.Ink)
	}
	for value, name := range valueNames[feature] {
		y := line * (float64(value) + 0.5)
		write(name, left, y)
		render.Rectangle(dc, barLeft, y-9, 1+barLength*r.Alone[feature][value], 5, render.Ink)
		render.Rectangle(dc, barLeft, y-3, 1+barLength*r.Odds[feature][value], 11, render.Sky)
		write(fmt.Sprintf("%.0f%%", 100*r.Odds[feature][value]), barLeft+barLength+6, y)
	}
	swatch := func(x float64, c [3]float32) {
		render.Rectangle(dc, x, 3.4*line, line, line, color.RGBA{raster.Byte(245 * c[0]), raster.Byte(245 * c[1]), raster.Byte(245 * c[2]), 255})
	}
	switch feature {
	case features.Color:
		swatch(left, r.Evidence.Ink)
		write(fmt.Sprintf("hue %.0f°", math.Mod(690-geom.Degrees(r.Evidence.Tint().Angle()), 360)), barLeft, 3.9*line)
	case features.Shading:
		swatch(left, r.Evidence.Ink)
		swatch(left+line, r.Evidence.Inside)
		write(fmt.Sprintf("fill %.0f%%", 100*max(r.Evidence.Fill(), 0)), barLeft, 3.9*line)
	}
	return dc.Image()
}
