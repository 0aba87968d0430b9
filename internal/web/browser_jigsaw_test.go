package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzler/internal/describe"
	"puzzler/internal/geom"
	"puzzler/internal/testkit"
	"puzzler/internal/workspace"
)

func TestBrowserJigsawFromScansToSolution(t *testing.T) {
	t.Parallel()
	project, file := "Zoë's #1 100% (a&b)", `<img src=x onerror="document.title='run'">.jpg`
	if runtime.GOOS == "windows" {
		file = "&lt;b&gt; scan.jpg"
	}
	a := start(t, Options{})
	b := openTab(t, a.url)
	b.click(`.tile[href="#/jigsaw"]`)
	b.upload(writeTemp(t, file, twelvePieces()), writeTemp(t, "notes.txt", []byte("no picture")))
	b.enter("#name", "x")
	eval[string](b, "document.querySelector('#name').value = %q", project)
	b.click("#create")
	b.see("#found", "12 pieces")
	b.see("h1", project)
	b.see(".gallery", file)
	b.see(".note.bad", "notes.txt: ")
	if eval[bool](b, "document.querySelector('img[onerror]') !== null || document.title === 'run'") {
		t.Error("a file's name became markup")
	}

	b.click(".thumb")
	b.see("#count", "12 pieces")
	b.redraws("t", "t", "+", "-")
	b.press("n")
	b.see("#verdict", "Solved: 12 pieces")

	route := "/api/jigsaws/" + strings.Split(eval[string](b, "location.hash"), "/")[2]
	piece := decode[piecesReply](a.do("GET", route+"/pieces", nil)).Pieces[4]
	solution := decode[struct {
		Places        []placeView
		Width, Height int
	}](a.do("GET", route+"/solution", nil))
	place := solution.Places[4]
	at := apply(place.Pose, [2]float64{piece.X, piece.Y})
	b.tap(image.Rect(0, 0, solution.Width, solution.Height), [2]float64{at.X, at.Y})
	b.see("#piece h2", "Piece 5")
	b.see("#piece .note", fmt.Sprintf("Row %d, column %d.", *place.Row+1, *place.Col+1))
	b.see("#piece figcaption", file)
	b.redraws("t")
	b.see("#piece .note", fmt.Sprintf("Row %d,", *place.Col+1))
	mate := strings.Fields(b.see(".candidate[data-placed]", "%"))[0]
	b.click(".candidate[data-placed]")
	b.see("#piece h2", "Piece "+mate)

	b.click("#download-pdf")
	if !bytes.HasPrefix(b.downloaded(project+"-solution.pdf"), []byte("%PDF")) {
		t.Error("the build sheet is no PDF")
	}
	b.visit("#/jigsaw")
	b.click(".list button")
	b.click("#confirm")
	b.until("!document.querySelector('.list')")
	b.see(".toast", "Deleted "+project)
}

func TestBrowserCornerDragChangesTheSolution(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	a := start(t, Options{})
	pieces := decode[piecesReply](a.do("GET", a.addJigsaw("horse")+"/pieces", nil)).Pieces
	piece := pieces[slices.IndexFunc(pieces, func(p pieceView) bool { return !slices.Contains(p.Sides[:], "flat") })]
	saved := func() (report describe.Document) {
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(a.opts.Projects, "horse", "scans-solved", "solution.json"))), &report); err != nil {
			t.Fatal(err)
		}
		return report
	}
	point := func(p [2]float64) geom.Point { return geom.Pt(p[0], p[1]) }
	var outline geom.Polygon
	for _, p := range piece.Outline {
		outline = append(outline, point(p))
	}
	// Opposite corners go to the middles of their sides. That spoils all four: two good ones would still place the piece.
	halfWay := func(corner int) [2]float64 {
		middle := point(piece.Corners[corner]).Lerp(point(piece.Corners[corner+1]), 0.5)
		return slices.MinFunc(piece.Outline, func(p, q [2]float64) int { return int(point(p).Dist2(middle) - point(q).Dist2(middle)) })
	}
	target := halfWay(0)
	editor := fmt.Sprint("#/jigsaw/horse/corners/", piece.Number)

	b := openTab(t, a.url+"/#/jigsaw/horse/solution")
	b.see("#verdict", "Solved: 12 pieces")
	b.visit(editor)
	b.see("#state", "Sides")
	b.redraws("c", "c")
	b.tap(geom.Bounds(outline).Grow(piece.Size/3).Pixels(), piece.Corners[0], target)
	b.see("#state", "Your corners are saved")
	b.tap(geom.Bounds(outline).Grow(piece.Size/3).Pixels(), piece.Corners[2], halfWay(2))
	b.eventually("both edits are in the journal", func() bool {
		return bytes.Count(must(os.ReadFile(filepath.Join(a.opts.Projects, "horse", "scans-solved", "journal.jsonl"))), []byte("\n")) == 2
	})

	a = a.restart()
	b.do(chromedp.Navigate(a.url + "/?again#/jigsaw/horse/solution"))
	b.see("#verdict", "Partly solved")
	edited := saved().Pieces[piece.Number-1]
	if edited.Sure || !slices.ContainsFunc(edited.Corners, func(p [2]float64) bool { return point(p).Dist(point(target)) < 3 }) {
		t.Errorf("with a corner dragged to %v, the solution has corners %v and sure %v", target, edited.Corners, edited.Sure)
	}

	b.visit(editor)
	b.see("#state", "Your corners are saved")
	b.press("r")
	b.until("document.querySelector('#reset').disabled")
	b.press("1" + kb.ArrowRight) // by keyboard, and too little to matter
	b.see("#state", "Your corners are saved")
	b.visit("#/jigsaw/horse/solution")
	b.see("#verdict", "Solved: 12 pieces")
}

func TestBrowserGuidedAnswersOutliveARestart(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	a := start(t, Options{})
	a.addJigsaw("horse")
	b := openTab(t, a.url+"/#/jigsaw/horse/guide")
	joins := func(n int) { b.until("document.querySelector('#joins')?.textContent === '%d of 11 joins'", n) }
	joins(0)
	b.redraws("c", "e", "p", "x", "z", "+", "-")
	for n := range 3 {
		b.press("y")
		joins(n + 1)
	}
	question := b.text("#question")
	for _, key := range []string{"n", "b"} {
		b.press(key)
		b.until("document.querySelector('#question').innerText !== %q", question)
		b.press("u") // Two clicks so close together would be a double click.
		b.see("#question", question)
	}

	a.stop()
	b.press("y")
	b.see(".toast", "Puzzler does not answer")
	a = a.restart()
	b.click("#yes") // in the page from before the restart
	joins(4)
	question = b.text("#question")
	a.restart()
	b.do(chromedp.Reload())
	joins(4)
	b.see("#question", question)

	b.press("s")
	b.see("dialog h2", "Built so far: 5 pieces")
	b.press(kb.Escape)
	b.until("!document.querySelector('dialog')")
	loose := regexp.MustCompile(`\d+`).FindString(question)
	b.press("w")
	b.enter("dialog #number", loose+kb.Enter)
	b.see("#question", "right of "+loose+"?")
	b.press("a")
	b.see("#question", "Every piece is joined")
	b.press("t")
	b.enter("dialog #number", loose+kb.Enter)
	b.see("#question", "fit on the right")
}

func TestBrowserSessionWalksThroughItsPagesAndFinishes(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	w := must(workspace.Open(writeTemp(t, "one.jpg", twelvePieces()), "", workspace.Options{}))
	defer w.Close()
	must(w.Scan(t.Context()))
	a := start(t, Options{Session: &Session{Pages: []string{"outlines", "corners"}, Zoom: 3, Workspace: w}})
	b := openTab(t, a.url+"/"+a.Start())
	b.see("#count", "12 pieces")
	b.redraws("f") // so it did not start fitted
	b.press("n")
	b.see("#state", "Sides")
	b.press("2" + kb.ArrowDown + "q") // finishing must wait for that edit
	b.see("main", "Finished")
	<-a.finished
	a.stop()
	if !slices.ContainsFunc([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, w.Edited) {
		t.Error("the edit did not reach the command's workspace")
	}
}
