package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"puzzler/cut"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/testkit"
)

func TestBrowserIrregularJigsawThroughEveryTab(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	box := scanstest.New(scans.Options{Rows: 5, Cols: 6, Style: cut.Voronoi, PieceSize: 90, AnyAngle: true})
	b := openTab(t, start(t, Options{}).url+"/#/jigsaw")
	b.upload(writeTemp(t, "wooden.jpg", jpegBytes(box.Pages[0].Image)))
	b.click("#create")
	b.see("#found", "30 pieces")
	project := "#/jigsaw/" + strings.Split(eval[string](b, "location.hash"), "/")[2]

	b.visit(project + "/outlines")
	b.see(".panel", "one clump of joined pieces")
	b.visit(project + "/corners")
	b.see(".panel", "need no corners")
	b.click("#next")
	b.see("#verdict", "Solved: 30 pieces, all sure")
	b.enter("#number", "5"+kb.Enter)
	b.see("#piece .note", "Beside ")
	mate := strings.Fields(b.see(".candidate[data-placed]", "%"))[0]
	b.click(".candidate[data-placed]")
	b.see("#piece h2", "Piece "+mate)

	b.visit(project + "/guide")
	b.see("#joins", "0 of 29")
	b.press("y")
	b.see("#joins", "1 of 29")
	b.press("a")
	b.see("#question", "Every piece is joined")
}
