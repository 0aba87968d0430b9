package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzler/internal/testkit"
	"puzzler/sudoku"
)

// stuckSudoku has no single left: its next digit needs a chain or a wing.
const stuckSudoku = "2.8.7....14...92.....12......18469729827.16..7649.2...8..3...25.1329.8...2......9"

func (b *tab) pasteInto(selector, text string) {
	eval[bool](b, `{ const clipboardData = new DataTransfer(); clipboardData.setData("text", %q);
		document.querySelector(%q).dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })) }`, text, selector)
}

func (b *tab) seeGrid(want string) {
	b.t.Helper()
	b.eventually("the grid is "+want, func() bool {
		read, _ := b.grid()
		return read == want
	})
}

func TestBrowserSudokuHintsTeachByDegrees(t *testing.T) {
	t.Parallel()
	result := sudoku.Solve(must(sudoku.Parse(stuckSudoku)))
	steps := result.NextSteps()
	b := openPhone(t, start(t, Options{}).url+"/#/sudoku", 390, 900)
	b.click("#unspoiled")
	b.pasteInto("#unspoiled", stuckSudoku)
	b.see("#verdict", "No mistakes so far")

	b.click("#hint")
	b.see("#hint-text", "to the next digit")
	b.until("document.querySelector('.grid i') && !document.querySelector('.grid .look, .grid .removed')")
	b.click("#hint")
	b.see("#hint-text", "Look "+steps[0].Look)
	b.until("document.querySelector('.grid .look') && !document.querySelector('.grid .removed')")
	b.click("#hint")
	b.see("#hint-text", steps[0].Text)
	b.until("document.querySelectorAll('.grid .removed').length === %d", len(steps[0].Remove))

	other := strings.LastIndex(stuckSudoku, ".")
	b.touch(b.middleOf("#cell-80"), time.Now())
	b.until("document.querySelector('#cell-80[aria-current=true]')")
	b.press(strings.Repeat(kb.ArrowLeft, 80-other) + result.Solution.String()[other:other+1])
	b.until("document.querySelector('.grid .entry')")
	b.see("#hint-text", steps[0].Text)
	b.press("u")
	b.seeGrid(stuckSudoku)

	b.press(strings.Repeat("h", 3*len(steps)-2))
	hint, _ := result.Hint()
	b.until("document.querySelector('#cell-%d.hint')?.textContent === '%d'", hint.Cell, hint.Digit)
	b.see("#verdict", "No mistakes so far")
}

func TestBrowserSudokuKeepsTheBoard(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/sudoku")
	b.upload(writeTemp(t, "paper.jpg", sudokuPhoto()))
	b.see("#verdict", "Solved")
	b.press("s" + strings.Repeat(kb.ArrowRight, 3) + "3") // with no click on the grid
	played := exampleGrid()[:3] + "3" + exampleGrid()[4:]
	b.seeGrid(played)
	verdict := b.text("#verdict")

	b.do(chromedp.Reload())
	b.seeGrid(played)
	b.visit("#/set")
	b.see("h1", "SET")
	b.visit("#/sudoku")
	b.seeGrid(played)
	b.pasteInto("body", "milk, eggs")
	b.see(".toasts", "no sudoku")
	b.seeGrid(played)
	b.pasteInto("body", stuckSudoku)
	b.seeGrid(stuckSudoku)
	b.click("#undo")
	b.seeGrid(played)
	b.see("#verdict", verdict)
	b.until("document.querySelector('canvas') && !document.querySelector('.grid em')")
	b.click("#undo")
	b.seeGrid(exampleGrid())

	b.click("#again")
	b.click("#resume")
	b.seeGrid(exampleGrid())
}

func TestBrowserSudokuTakesText(t *testing.T) {
	t.Parallel()
	const small = "1..2.3....4....."
	b := openTab(t, start(t, Options{}).url+"/#/sudoku")
	b.click("#type")
	b.see("#verdict", "Type the puzzle in")
	b.press("53 .79" + kb.Backspace + "8")
	b.seeGrid("53..78" + strings.Repeat(".", 75))

	b.pasteInto("body", strings.Repeat(".", len(small)))
	b.seeGrid(strings.Repeat(".", len(small)))
	b.press("1002030000400001") // it has one solution before the last digit, which then is no entry
	b.see("#verdict", "No solution")
	b.until("!document.querySelector('.grid .entry') && document.querySelector('#cell-15.suspect')")

	b.click("#again")
	b.click("#text")
	b.press(small + "\r" + stuckSudoku[1:] + "\r" + "44" + small[2:])
	b.click("#read")
	b.seeGrid(small)
	b.see(".note.warn", "line 2: 80 cells")
	b.click("#diagonals")
	b.until("document.querySelector('.grid .diagonal')")
	b.click("#next")
	b.until("document.querySelector('#cell-0.wrong, #cell-1.wrong')")

	b.pasteInto("body", strings.Repeat("1.A..F.3....C..7", 16))
	b.see("#verdict", "not supported")
}

func TestSudokuRoutesTakeAnyBoard(t *testing.T) {
	t.Parallel()
	a := start(t, Options{})
	a.do("POST", "/api/sudoku", []byte(stuckSudoku)).want(http.StatusOK, `"hint":{"cell"`, `"kind":"classic"`)
	for _, board := range []string{
		`{}`, `{"status": "solved"}`, `{"status": "solved", "rules": {"size": -3}}`, `{"rules": {"size": 400}}`, `{"rules": {"regions": "abc"}}`,
		`{"status": "solved", "rules": {"size": 4}, "grid": "` + stuckSudoku + `", "solution": "` + exampleSolution() + `", "mistakes": [900]}`,
	} {
		a.do("POST", "/api/sudoku/hint", []byte(board)).want(http.StatusOK, `"steps":[]`)
		a.do("POST", "/api/sudoku/rules", []byte(`{"diagonals": true, "board": `+board+`}`)).want(http.StatusOK)
		a.do("POST", "/api/sudoku/correct", []byte(`{"cell": 80, "digit": 9, "board": `+board+`}`)).want(http.StatusOK)
	}
}
