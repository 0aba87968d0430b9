package locate

import (
	"slices"
	"testing"

	"puzzler/internal/geom"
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
