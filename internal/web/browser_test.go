package web

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzler/internal/setjson"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/testkit"
	"puzzler/sudoku"
)

// grid returns the digits in the page's sudoku: as read, and with what has been revealed.
func (b *tab) grid() (read, shown string) {
	const cells = "[...document.querySelectorAll('.grid button')].map((c) => %s || '.').join('')"
	return eval[string](b, cells, "c.firstChild?.nodeValue"), eval[string](b, cells, "c.textContent.at(-1)")
}

func exampleSolution() string {
	return sudoku.Solve(must(sudoku.Parse(exampleGrid()))).Solution.String()
}

func TestBrowserSudoku(t *testing.T) {
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/sudoku")
	b.upload(writeTemp(t, "wall.jpg", jpegBytes(image.NewGray(image.Rect(0, 0, 200, 200)))))
	b.see(".note.bad", "wall.jpg: no sudoku found")
	b.upload(writeTemp(t, "paper.jpg", sudokuPhoto()))
	b.see("#verdict", "Solved")
	if read, shown := b.grid(); read != exampleGrid() || shown != exampleSolution() {
		t.Errorf("read %s, showing %s", read, shown)
	}

	b.redraws("s")
	b.see("#verdict", "No mistakes so far")
	b.press("s")

	b.click("#cell-0")
	b.press(kb.ArrowRight + "9") // where the player wrote 6
	b.see("#verdict", "1 wrong digit")
	b.until("document.querySelector('#cell-1.wrong')")
	b.click("#digit-6")
	b.see("#verdict", "Solved")

	eval[bool](b, `{ const clipboardData = new DataTransfer(); clipboardData.setData("text", %q); dispatchEvent(new ClipboardEvent("paste", { clipboardData })) }`, "12"+strings.Repeat(".", 79))
	b.see("#verdict", "More than one solution")
}

func TestBrowserSudokuMarksDoubtAndSpoilsNothing(t *testing.T) {
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/sudoku")
	b.click("#unspoiled")
	// Which cells of a picture are doubtful is the reader's affair, so the doubt is added to the next reply.
	eval[chromedp.Void](b, `{ const real = fetch; window.fetch = async (...request) => {
		window.fetch = real;
		return new Response((await (await real(...request)).text()).replace('"doubtful":[]', '"doubtful":[1]'));
	}; undefined }`)
	b.upload(writeTemp(t, "grid.txt", []byte(exampleGrid())))
	b.see("#verdict", "Check the 1 orange cell")
	if _, shown := b.grid(); shown != exampleGrid() {
		t.Errorf("with the solution hidden, the page shows %s", shown)
	}
	b.click("#cell-1.doubtful")
	b.press("6")
	b.see("#verdict", "exactly one solution")
	b.until("!document.querySelector('.doubtful')")

	b.click("#again")
	b.click("#type")
	b.see("#verdict", "Type the puzzle in")
	b.press("7")
	b.see("#cell-0", "7")
}

func TestBrowserSudokuCameraStopsOnASteadyBoard(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	told := make(chan sudoku.Reading, 9)
	a := start(t, Options{Session: &Session{Pages: []string{"camera"}, Solved: func(r sudoku.Reading) { told <- r }}})
	b := openTab(t, a.url, fakeCamera(t, pages.Example())...)
	// The video may come and go between two looks at the page.
	eval[chromedp.Void](b, "new MutationObserver(() => (window.stream ??= document.querySelector('video')?.srcObject)).observe(document.body, { childList: true, subtree: true })")
	b.visit(a.Start())
	b.see("#verdict", "Solved")
	if _, shown := b.grid(); shown != exampleSolution() || len(told) != 1 || (<-told).Solution.String() != shown {
		t.Errorf("the page shows %s, or the command was not told of it just once", shown)
	}
	if eval[bool](b, "window.stream.active") {
		t.Error("the camera is still on")
	}
	b.redraws("s") // so the solution was drawn on the frame
}

func TestBrowserSetByCamera(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	a, example := start(t, Options{}), setExample()
	want := decode[struct{ Table setjson.Table }](a.do("POST", "/api/set", jpegBytes(example.Image))).Table
	b := openTab(t, a.url+"/#/set", fakeCamera(t, example.Image)...)
	b.eventually("the cards are read", func() bool { // a shot may catch the blank frame
		b.click("#camera")
		b.click("#shutter")
		b.until("document.querySelector('#verdict, .note.bad')")
		return b.text("#verdict") != ""
	})
	b.see("#verdict", fmt.Sprintf("%d SETs among %d cards", len(want.Sets), len(example.Cards)))
	b.until("!document.querySelector('.set, div.hint')")
	b.redraws("h")
	b.see("div.hint", fmt.Sprintf("Start from card %d:", *want.Hint+1))
	b.redraws("a")
	b.until("document.querySelectorAll('.set').length === %d", len(want.Sets))

	first := want.Sets[0][0]
	corners := want.Cards[first].Corners
	b.tap(example.Image.Bounds(), [2]float64{(corners[0][0] + corners[2][0]) / 2, (corners[0][1] + corners[2][1]) / 2})
	b.see("dialog h2", fmt.Sprint("Card ", first+1))
	b.click("input[name=Number]:not(:checked)")
	name := eval[string](b, "[...new FormData(document.querySelector('dialog form')).values()].join('-')")
	corrected := decode[setjson.Table](a.do("POST", "/api/set/correct", map[string]any{"table": want, "card": first, "name": name}))
	if len(corrected.Sets) > 0 && corrected.Sets[0] == want.Sets[0] {
		t.Fatal("the correction left the first SET standing")
	}
	b.click("#save")
	b.until("document.querySelector('#card-%d').ariaLabel.includes(%q)", first, strings.ReplaceAll(name, "-", " "))
	b.until("document.querySelectorAll('.set').length === %d && !document.querySelector('dialog')", len(corrected.Sets))
	b.click("#card-0")
	b.click("#remove")
	b.see("#verdict", fmt.Sprintf("among %d cards", len(example.Cards)-1))
}

func TestBrowserGenerator(t *testing.T) {
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/generate")
	b.enter("[name=pieces]", "24")
	b.until("document.querySelector('#figures dd')?.textContent === '24'")
	b.click("#download-dxf")
	if !bytes.Contains(b.downloaded("puzzle.dxf"), []byte("POLYLINE")) {
		t.Error("the download is no DXF")
	}

	b.enter("[name=size]", "3 x 3 cm")
	b.until("document.querySelector('[name=pieces][aria-invalid]')")
	b.see(".messages", "24 pieces on")
	b.click("#suggestion")
	b.see("#figures", "30 × 30 mm")

	b.enter("[name=size]", "200")
	b.upload(writeTemp(t, "café (1).jpg", jpegBytes(image.NewGray(image.Rect(0, 0, 400, 200)))))
	b.see("#figures", "200 × 100 mm")
	b.see(".messages", "only 51 dpi")
	b.click("#download-svg")
	if !bytes.Contains(b.downloaded("café (1).zip"), []byte("café (1)-print.pdf")) {
		t.Error("the download has no print")
	}
}

// A phone comes in by the link with the token, and tries every example.
func TestBrowserExamplesOnAPhone(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	const width = 360
	b := openTab(t, start(t, Options{Token: "SECRET"}).url+"/?token=SECRET")
	b.do(chromedp.EmulateViewport(width, 740, chromedp.EmulateTouch))
	eval[bool](b, "delete Navigator.prototype.mediaDevices") // as on any address but localhost
	fits := func(selector, text string) {
		t.Helper()
		b.see(selector, text)
		faults := eval[[]string](b, `[...document.querySelectorAll("a, button, input, select, canvas")].filter((e) => e.offsetParent).filter((e) =>
			e.getBoundingClientRect().right > %d || e.matches(".button") && e.scrollWidth > e.clientWidth || !(e.innerText || e.ariaLabel || e.labels?.length || e.querySelector("[alt]"))
		).map((e) => e.outerHTML)`, width)
		if len(faults) > 0 {
			t.Errorf("%s: cut off, or without a name: %q", eval[string](b, "location.hash"), faults)
		}
	}
	fits("h1", "Show it a puzzle")
	b.until("!location.href.includes('SECRET')")
	grounds := map[string]bool{}
	for _, scheme := range []string{"light", "dark"} {
		b.setScheme(scheme)
		grounds[eval[string](b, "getComputedStyle(document.body).backgroundColor")] = true
	}
	if len(grounds) != 2 {
		t.Error("light and dark look the same")
	}
	for _, page := range [][4]string{
		{"sudoku", "Sudoku", "#verdict", "Solved"},
		{"set", "SET", "#verdict", "SETs among"},
		{"generate", "Generator", "#picture", "Change picture"},
		{"jigsaw", "Jigsaw", "#verdict", "48 pieces"},
	} {
		b.click(`nav a[href="#/` + page[0] + `"]`)
		fits("h1", page[1])
		if page[0] != "generate" {
			b.see(".dropzone:has(input[capture])", "Take a photo")
		}
		b.click("#example")
		fits(page[2], page[3])
	}
	b.enter("#number", "7"+kb.Enter)
	b.until("document.querySelector('.candidate') && ['.viewer', '#piece .note'].map((s) => document.querySelector(s).getBoundingClientRect()).every((r) => r.top >= 0 && r.bottom < innerHeight)")
	for _, tab := range [][2]string{{"scans", "#found"}, {"outlines", "#count"}, {"corners", "#state"}, {"guide", "#question"}} {
		b.click(`.tabs a[href$="` + tab[0] + `"]`)
		fits(tab[1], "")
	}
}
