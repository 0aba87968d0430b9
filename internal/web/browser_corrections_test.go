package web

import (
	"image"
	"testing"
)

func TestBrowserCorrectionsLast(t *testing.T) {
	t.Parallel()
	a := start(t, Options{})
	found := decode[struct {
		Pieces []pieceView
		Scans  []scanView
	}](a.do("GET", a.addJigsaw("horse")+"/pieces", nil))
	scan, first := image.Rect(0, 0, int(found.Scans[0].Width), int(found.Scans[0].Height)), [2]float64{found.Pieces[0].X, found.Pieces[0].Y}

	b := openTab(t, a.url+"/#/jigsaw/horse/outlines")
	b.see("#count", "12 pieces")
	b.click("#not-a-piece")
	b.tap(scan, first)
	b.see("#count", "11 pieces")
	b.click("#missed")
	b.tap(scan, [2]float64{4, 4})
	b.see("#corrections .note", "No outline shows")
	b.tap(scan, first)
	b.see("#count", "12 pieces")
	b.click("#corrections li button")
	b.see("#count", "11 pieces")

	b.click("#area")
	b.tap(scan, [2]float64{2, 2}, [2]float64{found.Scans[0].Width - 2, first[1] + found.Pieces[0].Size/2})
	b.see("#corrections li", "Only an area")
	left := decode[piecesReply](a.restart().do("GET", "/api/jigsaws/horse/pieces", nil)).Pieces
	if len(left) == 0 || len(left) >= 11 {
		t.Errorf("after a restart there are %d pieces", len(left))
	}
}
