package web

import (
	"image"
	"testing"

	"puzzler/internal/describe"
	"puzzler/internal/testkit"
)

func TestBrowserCorrectionsLast(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	a := start(t, Options{})
	found := decode[struct {
		Pieces []pieceView
		Scans  []describe.Scan
	}](a.do("GET", a.addJigsaw("horse")+"/pieces", nil))
	scan, first := image.Rect(0, 0, int(found.Scans[0].Width), int(found.Scans[0].Height)), [2]float64{found.Pieces[0].X, found.Pieces[0].Y}

	b := openPhone(t, a.url+"/#/jigsaw/horse/outlines", 390, 720)
	b.see("#count", "12 pieces")
	b.click("#not-a-piece")
	b.tap(scan, [2]float64{4, 4})
	b.see("#corrections .note", "Nothing is outlined there")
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
	fitted, middle := b.drawn(), b.middleOf(".viewer canvas")
	b.fingers([]place{middle, {middle.X + 30, middle.Y + 30}}, []place{{middle.X - 60, middle.Y - 60}, {middle.X + 60, middle.Y + 60}})
	if b.drawn() == fitted || len(decode[struct{ Corrections []any }](a.do("GET", "/api/jigsaws/horse/pieces", nil)).Corrections) != 1 {
		t.Error("a pinch did not zoom, or was taken for an area")
	}
	b.press("f")
	b.tap(scan, [2]float64{2, 2}, [2]float64{found.Scans[0].Width - 2, first[1] + found.Pieces[0].Size/2})
	b.see("#corrections li", "Only an area")
	left := decode[piecesReply](a.restart().do("GET", "/api/jigsaws/horse/pieces", nil)).Pieces
	if len(left) == 0 || len(left) >= 11 {
		t.Errorf("after a restart there are %d pieces", len(left))
	}
}
