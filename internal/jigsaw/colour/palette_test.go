package colour

import (
	"testing"

	"puzzler/internal/jigsaw/piece"
)

var white, grey, red, blue = [3]uint8{235, 128, 128}, [3]uint8{150, 128, 128}, [3]uint8{80, 90, 230}, [3]uint8{60, 220, 110}

// striped returns a piece whose rim has each colour for ten points.
func striped(colours ...[3]uint8) *piece.Piece {
	p := &piece.Piece{}
	for i := range 10 * len(colours) {
		p.Rim = append(p.Rim, piece.Rim{Near: colours[i/10], Deep: colours[i/10]})
	}
	return p
}

func oddsOf(palette *Palette, a, b *piece.Piece) float64 {
	var seam Comparison
	for i := range a.Rim {
		own, other := palette.Edge(a).Point(i), palette.Edge(b).Point(i)
		seam.Add(&own, &other, &other, &other)
	}
	return seam.Odds()
}

func TestRarePrintThatAgreesCountsMost(t *testing.T) {
	plain, stripe := striped(white, white, white, white), striped(white, red, red, white)
	palette := NewPalette([]*piece.Piece{plain, plain, stripe, striped(grey, blue, grey, white)}, Near)
	common, rare, broken := oddsOf(palette, plain, plain), oddsOf(palette, stripe, stripe), oddsOf(palette, plain, stripe)
	if common <= 0 || rare < common+2 || broken > -3 {
		t.Errorf("log odds: white on white %.1f, a stripe that goes on %.1f, one that stops %.1f", common, rare, broken)
	}
	dimmer := [3]uint8{215, 128, 128}
	if odds := oddsOf(palette, stripe, striped(dimmer, red, red, dimmer)); odds < rare-2 {
		t.Errorf("a tenth less light takes the odds from %.1f to %.1f", rare, odds)
	}
}

func TestPlainBacksSayNothing(t *testing.T) {
	back, stained := striped(grey, grey), striped(grey, [3]uint8{138, 127, 130})
	palette := NewPalette([]*piece.Piece{back, stained, back}, Near)
	if palette.Worth() != 0 || oddsOf(palette, back, stained) != 0 || NewPalette(nil, Near).Worth() != 0 {
		t.Errorf("worth %.2f, log odds %.2f", palette.Worth(), oddsOf(palette, back, stained))
	}
}
