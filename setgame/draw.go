package setgame

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/render"
	"puzzler/internal/stats"
)

// View is what a drawing shows. Every view marks the doubtful cards and whatever was left unread.
type View int

// The views.
const (
	ShowSets  View = iota // each SET's cards outlined in one colour, under the SET's number
	ShowCards             // every card's number and name, and no SETs
	ShowHint              // the one card of Table.Hint
)

// DrawOptions adjusts Table.Draw. The zero value shows the SETs.
type DrawOptions struct {
	View    View
	MaxSide int // the photo is shrunk to at most this many pixels; 0 means 1600
}

const (
	// More SETs than the palette has colours, or more rings than fit on a card, get a panel each.
	mostNested, mostRings = 7, 4
	mostPanels            = 120
)

// Draw returns a copy of img, the picture that the table was read from, with the table drawn on it.
// Cards and SETs are numbered from 1. With many SETs it returns a sheet with a panel for each of the first 120.
func (t *Table) Draw(img image.Image, opts DrawOptions) *image.RGBA {
	if opts.MaxSide <= 0 {
		opts.MaxSide = 1600
	}
	c := t.newCanvas(img, opts.MaxSide)
	switch sets := t.Sets(); {
	case opts.View == ShowCards:
		c.nameCards()
		return c.Image()
	case opts.View == ShowHint:
		c.markDoubts()
		if card, ok := t.Hint(); ok {
			c.ring(card, 0, render.Sky)
			c.tag(card, 0, render.Sky, "hint")
		}
	case len(sets) > mostNested || deepestNest(sets) > mostRings:
		return t.panels(img, sets, opts.MaxSide)
	default:
		c.nest(sets)
	}
	c.number(c.cards, 0)
	c.number(c.unread, len(c.cards))
	return c.Image()
}

func deepestNest(sets [][3]int) int {
	depths, deepest := map[int]int{}, 0
	for _, set := range sets {
		for _, card := range set {
			depths[card]++
			deepest = max(deepest, depths[card])
		}
	}
	return deepest
}

// A canvas is a picture with the table's outlines in its own pixels.
type canvas struct {
	*render.Canvas
	table         *Table
	cards, unread []geom.Polygon // a card that has no place is nil
	unit          float64        // a typical card's width
}

func (t *Table) newCanvas(img image.Image, maxSide int) canvas {
	base := render.Fit(img, maxSide)
	scale, origin := float64(base.Rect.Dx())/float64(max(img.Bounds().Dx(), 1)), img.Bounds().Min
	place := func(corners [4]Point) (outline geom.Polygon) {
		if corners == [4]Point{} {
			return nil
		}
		for _, p := range corners {
			outline = append(outline, geom.Pt(p.X-float64(origin.X), p.Y-float64(origin.Y)).FromCorner().Mul(scale))
		}
		return outline
	}
	c := canvas{Canvas: render.On(base), table: t}
	var widths []float64
	for _, r := range t.Cards {
		outline := place(r.Corners)
		c.cards = append(c.cards, outline)
		if outline != nil {
			widths = append(widths, 0.8*math.Sqrt(math.Abs(outline.Area())))
		}
	}
	for _, corners := range t.Unread {
		c.unread = append(c.unread, place(corners))
	}
	const smallestUnit = 70 // px; any less and the text is illegible
	c.unit = max(stats.Median(widths), smallestUnit)
	return c
}

// nest gives each card a ring for each of its SETs, the first outermost.
func (c canvas) nest(sets [][3]int) {
	memberships := make([][]int, len(c.cards))
	for number, set := range sets {
		for _, card := range set {
			c.ring(card, len(memberships[card]), render.Colour(number))
			memberships[card] = append(memberships[card], number)
		}
	}
	c.markDoubts()
	for card, numbers := range memberships {
		for i, number := range numbers {
			c.tag(card, float64(i)-float64(len(numbers)-1)/2, render.Colour(number), strconv.Itoa(number+1))
		}
	}
}

func (c canvas) ring(card, depth int, colour color.Color) {
	if c.cards[card] == nil {
		return
	}
	width := 0.042 * c.unit
	outline := inset(c.cards[card], width*(1.1*float64(depth)-1))
	render.Polygon(c.Canvas, outline, render.Ink, 1.3*width)
	render.Polygon(c.Canvas, outline, colour, width)
}

// inset moves each side of a clockwise outline inwards.
func inset(outline geom.Polygon, distance float64) geom.Polygon {
	moved := make(geom.Polygon, len(outline))
	for i, p := range outline {
		before, after := p.Sub(outline.At(i-1)).Unit(), outline.At(i+1).Sub(p).Unit()
		moved[i] = p.Add(after.Sub(before).Mul(distance / max(before.Cross(after), 0.3)))
	}
	return moved
}

// tag labels a card's upper edge, offset by so many labels from its middle.
func (c canvas) tag(card int, offset float64, colour color.Color, text string) {
	if outline := c.cards[card]; outline != nil {
		at := outline[0].Lerp(outline[1], 0.5).Add(outline[1].Sub(outline[0]).Unit().Mul(offset * 0.25 * c.unit))
		render.Label(c.Canvas, text, at.X, at.Y, 0.16*c.unit, colour)
	}
}

// nameCards writes each card's number and name in words, so that nothing depends on telling colours apart.
func (c canvas) nameCards() {
	for _, outline := range c.cards {
		render.Polygon(c.Canvas, outline, render.Sky, 0.02*c.unit)
	}
	c.markDoubts()
	for i, outline := range c.cards {
		if outline == nil {
			continue
		}
		card, size := c.table.Cards[i].Card, 0.115*c.unit
		x, top := outline.Centroid().X, max(outline[0].Lerp(outline[1], 0.5).Y, size)
		render.Label(c.Canvas, fmt.Sprintf("#%d: %d %s", i+1, card.Number, card.Color), x, top-0.3*size, size, render.Ink)
		render.Label(c.Canvas, fmt.Sprintf("%s %s", card.Shading, card.Shape), x, top+1.05*size, size, render.Ink)
	}
	c.number(c.unread, len(c.cards))
}

// markDoubts dashes the outlines of doubtful cards and unread things.
func (c canvas) markDoubts() {
	mark := func(outline geom.Polygon, text string) {
		if outline == nil {
			return
		}
		inner := inset(outline, 0.03*c.unit)
		render.Polygon(c.Canvas, inner, render.Ink, 0.022*c.unit)
		render.Dashed(c.Canvas, inner, render.Yellow, 0.022*c.unit, 0.06*c.unit, 0.08*c.unit)
		at := c.foot(outline)
		render.Label(c.Canvas, text, at.X, at.Y-0.16*c.unit, 0.12*c.unit, render.Yellow)
	}
	for i, outline := range c.cards {
		if !c.table.Cards[i].Sure {
			mark(outline, "unsure?")
		}
	}
	for _, outline := range c.unread {
		mark(outline, "unread?")
	}
}

// foot is the middle of an outline's lower edge, or as near as the picture has room for a label.
func (c canvas) foot(outline geom.Polygon) geom.Point {
	at := outline[2].Lerp(outline[3], 0.5)
	return geom.Pt(at.X, min(at.Y, float64(c.Height())-0.07*c.unit))
}

// number gives cards or unread things the numbers by which they are listed and corrected.
func (c canvas) number(outlines []geom.Polygon, before int) {
	for i, outline := range outlines {
		if outline != nil {
			at := c.foot(outline)
			render.Label(c.Canvas, "#"+strconv.Itoa(before+i+1), at.X, at.Y, 0.11*c.unit, render.Paper)
		}
	}
}

// panels draws each SET by itself, with the rest of the table dimmed.
func (t *Table) panels(img image.Image, sets [][3]int, maxSide int) *image.RGBA {
	shown := sets[:min(len(sets), mostPanels)]
	columns := int(math.Ceil(math.Sqrt(float64(len(shown)))))
	const smallestPanel = 320 // px
	blank := t.newCanvas(img, max(maxSide/columns, min(maxSide, smallestPanel)))
	var tiles []render.Tile
	for number, set := range shown {
		c := blank
		c.Canvas = render.Overlay(blank.Image(), 0)
		c.spotlight(set)
		for _, card := range set {
			c.ring(card, 0, render.Colour(number))
		}
		c.markDoubts()
		caption := fmt.Sprintf("SET %d of %d: #%d #%d #%d", number+1, len(sets), set[0]+1, set[1]+1, set[2]+1)
		tiles = append(tiles, render.Tile{Image: c.Image(), Caption: caption})
	}
	return render.Sheet(tiles, columns, blank.Image().Rect.Size())
}

func (c canvas) spotlight(set [3]int) {
	width, height := float64(c.Width()), float64(c.Height())
	whole := geom.Polygon{{}, {X: width}, {X: width, Y: height}, {Y: height}}
	render.Fill(c.Canvas, whole, render.Translucent(render.Ink, 0.55), c.cards[set[0]], c.cards[set[1]], c.cards[set[2]])
}
