package locate

import (
	"image"
	"math"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/tables"
)

func TestEverySymbolOfTheExampleIsFound(t *testing.T) {
	table := tables.Example()
	symbols := Symbols(NewPhoto(table.Image, 1))
	for i, card := range table.Cards {
		for k := range card.Face[0] + 1 {
			centre := Frame(card.Pose).At(0, float64(k)-float64(card.Face[0])/2)
			if !slices.ContainsFunc(symbols, func(s Symbol) bool {
				return s.box.Centre.Dist(centre) < 5 && alike(s.box.Along.Len(), card.Along.Len(), 1.15) && s.score > 0.6
			}) {
				t.Errorf("symbol %d of card %d is missing", k, i)
			}
		}
	}
}

func TestHullOfMatchesTheGeneralHull(t *testing.T) {
	blob := raster.Fill(geom.Polygon{{X: 5, Y: 3}, {X: 30, Y: 20}, {X: 60, Y: 2}, {X: 50, Y: 45}, {X: 28, Y: 30}, {X: 9, Y: 50}}, image.Rect(0, 0, 70, 70))
	var ends []geom.Point
	for _, run := range blob.Runs {
		ends = append(ends, geom.Pt(float64(run.X0)-0.25, float64(run.Y)), geom.Pt(float64(run.X1)-0.75, float64(run.Y)))
	}
	if got, want := hullOf(blob).Area(), geom.Hull(ends).Area(); math.Abs(got-want) > 1e-6 {
		t.Errorf("area %g, want %g", got, want)
	}
}

func TestReadingOrderFollowsTurnedRows(t *testing.T) {
	for _, turn := range []float64{0, 0.3, -0.3, 0.6} {
		var cards []Card
		for i := range 15 {
			place := i * 7 % 15
			f := Frame{geom.Pt(float64(65*(place%5)), float64(95*(place/5))).Rotate(turn), geom.Pt(20, 0).Rotate(turn), geom.Pt(0, 25).Rotate(turn)}
			cards = append(cards, Card{Frame: f, Corners: f.Box(cardAlong, cardAcross), Seen: place})
		}
		for i, card := range inReadingOrder(cards) {
			if card.Seen != i {
				t.Fatalf("turned by %g, card %d comes in place %d", turn, card.Seen, i)
			}
		}
	}
}
