package locate

import (
	"iter"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// Other things lie on a table too. An unread card is told from them by its ink, which has a
// colour of the deck, and by its margins, which are clean.

// Darkness on the spare map, 0 to 255.
const (
	cleanPaper = 14 // the most that grain gives
	faintInk   = 60 // the most that a card wiped blank still shows
)

// usualInks are the tints of red, green and purple in a dull photo, for a colour that no card so far has shown.
var usualInks = []geom.Point{{X: 0.42, Y: -0.22}, {X: -0.26, Y: -0.02}, {X: 0.13, Y: 0.2}}

// A marking is what is printed in some area.
type marking struct {
	tint    geom.Point
	darkest uint8
}

// pixelsIn yields the indices of the map's pixels in an area of the photo.
func (m spareMap) pixelsIn(area geom.Polygon) iter.Seq[int] {
	return func(yield func(int) bool) {
		onMap := area.Map(func(p geom.Point) geom.Point { return p.Mul(1 / float64(m.factor)) })
		for _, run := range raster.Fill(onMap, m.paper.Bounds()).Runs {
			for x := run.X0; x < run.X1; x++ {
				if !yield(int(run.Y)*m.paper.W + int(x)) {
					return
				}
			}
		}
	}
}

// markingIn compares the dark pixels of an area with its clean ones. Averages serve because blur and JPEG spread colour but keep its sum.
func (m spareMap) markingIn(area geom.Polygon, keep func(pixel int) bool) marking {
	var found marking
	var ink, paper meanColour
	for i := range m.pixelsIn(area) {
		switch darkness, luma := m.darkness.Pix[i], float32(m.level.Y.Pix[i])/255; {
		case !keep(i):
		case darkness > cleanPaper:
			ink.add(m.level, i, float32(darkness))
			found.darkest = max(found.darkest, darkness)
		default:
			paper.add(m.level, i, luma*luma*luma*luma) // A dark table is clean too, and must not count.
		}
	}
	if ink.weight > 0 && paper.weight > 0 {
		found.tint = tintAgainst(ink.rgb(), paper.rgb())
	}
	return found
}

func (m spareMap) spareMarkingIn(area geom.Polygon) marking {
	return m.markingIn(area, func(i int) bool { return m.covered.Pix[i] == 0 })
}

// isDeckInk reports whether a tint has the hue of one of the deck's inks, and not much less of it.
func (m spareMap) isDeckInk(tint geom.Point) bool {
	const hueSpread, noise, palest = 0.3, 0.03, 0.55 // radians; a tint; a share
	return slices.ContainsFunc(m.inks, func(ink geom.Point) bool {
		return tint.Len() > palest*ink.Len() && math.Abs(geom.WrapAngle(tint.Angle()-ink.Angle())) < hueSpread+noise/ink.Len()
	})
}

// paperIn returns the mean red, green and blue of the clean paper in an area.
func (m spareMap) paperIn(area geom.Polygon) [3]float32 {
	var paper meanColour
	for i := range m.pixelsIn(area) {
		if m.paper.Pix[i] != 0 && m.darkness.Pix[i] <= cleanPaper {
			paper.add(m.level, i, 1)
		}
	}
	return paper.rgb()
}

// isOtherwiseClean reports whether nearly all of an area is clean paper, other cards, or ink of one marking's hue.
func (m spareMap) isOtherwiseClean(area geom.Polygon, own marking) bool {
	const mostForeign = 0.15
	const leastTint, widestTurn, noise = 0.4, 0.6, 0.05 // a share of the marking's; a tangent; a tint
	paper, hue := m.paperIn(area), own.tint.Unit()
	foreign, all := 0.0, 0.0
	for i := range m.pixelsIn(area) {
		if m.covered.Pix[i] != 0 {
			continue
		}
		all++
		if m.paper.Pix[i] != 0 && m.darkness.Pix[i] <= max(cleanPaper, own.darkest/3) {
			continue
		}
		tint := tintAgainst(colourAt(m.level, i), paper)
		if tint.Dot(hue) < leastTint*own.tint.Len() || math.Abs(tint.Cross(hue)) > widestTurn*tint.Dot(hue)+noise {
			foreign++
		}
	}
	return foreign < mostForeign*all
}

// mayBeSymbol reports whether a mark has a colour of the deck, with clean margins round it.
func (m spareMap) mayBeSymbol(mark Frame, near *Card) bool {
	const margin = 0.3 // in the size of a card's frame
	own := m.spareMarkingIn(mark.grown(float64(2*m.factor)).Box(1, 1))
	return m.isDeckInk(own.tint) && m.isOtherwiseClean(mark.grown(margin*near.Frame.size()).Box(1, 1), own)
}

// mayBeGlared reports whether a card's place is bright, with no strong print. Glare may leave its marks no colour.
func (m spareMap) mayBeGlared(card Frame, near *Card) bool {
	const strongPrint, dimmest = 110, 0.9 // a darkness; beside the nearest card
	area := card.Box(1.2, 1.2)
	own, paper := m.spareMarkingIn(area), m.paperIn(area)
	return own.darkest < strongPrint && (paper[0]+2*paper[1]+paper[2])/4+noiseFloor > dimmest*near.white.luma
}

// mayBeCard reports whether a patch of paper is like a card in enough ways. The more of a card's
// own edges it has, the less is asked of its print, which glare or a shadow may have spoilt.
func (s *search) mayBeCard(m spareMap, patch Frame) bool {
	const roughly, closely = 1.7, 1.25 // ratios of its area to the nearest card's
	inside, frame := patch.Box(0.85, 0.85), frameOfCard(patch)
	own := m.spareMarkingIn(inside)
	if m.isDeckInk(own.tint) && m.isOtherwiseClean(inside, own) {
		return true
	}
	near := s.cards.nearest(patch.Centre)
	corners, edges := findEdges(s.photo, Card{Frame: frame})
	if edges < 3 || !alike(corners.Area(), near.Corners.Area(), roughly) {
		return false
	}
	return m.isDeckInk(own.tint) || m.spareMarkingIn(patch.Box(0.7, 0.7)).darkest < faintInk || edges == 4 && alike(corners.Area(), near.Corners.Area(), closely)
}
