package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzler/internal/testkit"
	"puzzler/internal/workspace"
)

// These tests make the slips that hands and networks make, and check that nothing is lost to them.

func openPhone(t *testing.T, url string, width, height int64) *tab {
	t.Helper()
	b := openTab(t, "about:blank")
	b.byFinger = true
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Navigate(url))
	return b
}

func (b *tab) middleOf(selector string) place {
	b.t.Helper()
	return b.placeIn(selector, 0.5, 0.5)
}

// placeIn returns the place at some shares of an element's width and height.
func (b *tab) placeIn(selector string, across, down float64) place {
	b.t.Helper()
	b.until("document.querySelector(%q)?.offsetParent", selector)
	return eval[place](b, "(({x, y, width, height}) => ({x: x + width * %v, y: y + height * %v}))(document.querySelector(%q).getBoundingClientRect())", across, down, selector)
}

// touch taps with a finger. The time is given, so that a busy machine cannot part a double tap.
func (b *tab) touch(at place, when time.Time) {
	b.t.Helper()
	b.touchEvent("touchStart", when, at)
	b.touchEvent("touchEnd", when)
	eval[bool](b, "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30, true)))")
}

const secondTap = 120 * time.Millisecond

func TestBrowserADoubleTapDeletesNothingAndADeletionCanBeUndone(t *testing.T) {
	t.Parallel()
	a := start(t, Options{})
	route := a.addJigsaw("horse")
	b := openPhone(t, a.url+"/#/jigsaw", 390, 720)
	b.click(".list button")
	confirm := b.middleOf("#confirm")
	b.press(kb.Escape)
	b.until("!document.querySelector('dialog')")
	eval[string](b, "document.querySelector('.list button').style.cssText = 'position: fixed; left: %fpx; top: %fpx'", confirm.X-20, confirm.Y-20)

	now := time.Now()
	b.touch(confirm, now)
	b.see("dialog h2", "Delete horse?")
	b.touch(confirm, now.Add(secondTap))
	b.see("dialog h2", "Delete horse?")
	a.do("GET", route, nil).want(http.StatusOK)

	b.touch(confirm, now.Add(time.Second))
	b.see("#trash", "Deleted in the last 30 days (1)")
	a.do("GET", route, nil).want(http.StatusNotFound)
	b.click("#undo-last")
	b.click(".list a")
	b.see("#found", "12 pieces")

	b.click(".gallery button")
	b.do(chromedp.Focus(chromedp.CSS("#confirm")))
	b.press(kb.Enter)
	b.see(".halves", "no scans yet")
	b.click("#undo-last")
	b.see("#found", "12 pieces")

	b.click("#rename")
	b.enter("#name", "pony"+kb.Enter)
	b.see("h1", "pony")
	b.see("#found", "12 pieces")

	b.do(chromedp.EmulateViewport(320, 600))
	for _, textSize := range []string{"100%", "200%"} {
		eval[string](b, "document.documentElement.style.fontSize = %q", textSize)
		const spills = "[...document.querySelectorAll('nav a')].filter((a) => a.scrollWidth > a.clientWidth || a.getBoundingClientRect().right > 320).map((a) => a.text)"
		if links, width := eval[[]string](b, spills), eval[int](b, "document.documentElement.scrollWidth"); len(links) > 0 || width > 320 {
			t.Errorf("with text at %s the page is %d px wide, and %q spill over", textSize, width, links)
		}
	}
}

func TestBrowserATapOnACardChangesNothing(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	b := openPhone(t, start(t, Options{}).url+"/#/set", 390, 720)
	b.click("#example")
	b.see("#verdict", "among 12 cards")
	b.drawn()
	centre, opened, now := b.middleOf(".viewer canvas"), 0, time.Now()
	for i := range 9 {
		at := place{centre.X + 80*float64(i%3-1) + 30, centre.Y + 90*float64(i/3-1) + 10}
		now = now.Add(time.Second)
		b.touch(at, now)
		title := b.text("dialog h2")
		if title == "" {
			continue
		}
		opened++
		b.touch(at, now.Add(secondTap))
		shown := eval[string](b, "document.querySelector('.card-preview svg').ariaLabel")
		if read := eval[string](b, "document.querySelector('[aria-label^=%q]').ariaLabel", title+":"); !strings.HasSuffix(read, shown) {
			t.Errorf("%s opened as %s", read, shown)
		}
		b.until("document.querySelector('dialog canvas')")
		b.press(kb.Escape)
		b.until("!document.querySelector('dialog')")
	}
	if opened < 5 {
		t.Errorf("only %d taps met a card", opened)
	}

	b.click("#card-4")
	b.do(chromedp.Focus(chromedp.CSS("#remove")))
	b.press(kb.Enter)
	b.see("#verdict", "among 11 cards")
	b.until("document.activeElement.id === 'card-4'")
	b.see("#undo", "Undo removing card 5")
	b.press("u")
	b.see("#verdict", "among 12 cards")
}

func TestBrowserGuideForgivesSlips(t *testing.T) {
	t.Parallel()
	a := start(t, Options{})
	guide := a.addJigsaw("horse") + "/guide"
	b := openTab(t, a.url+"/#/jigsaw/horse/guide")
	b.see("#boundary-help", "already finished")
	if caption := b.see(".scans figcaption", "turn"); strings.Contains(caption, "°") {
		t.Errorf("a turn is given as %q", caption)
	}
	b.press("s")
	b.see("#news", "Nothing is joined")

	yes, now := b.middleOf("#yes"), time.Now()
	for click := range int64(2) {
		for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
			when := input.TimeSinceEpoch(float64(now.Add(time.Duration(click)*3*secondTap).UnixMilli()) / 1000)
			_, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: yes.X, Y: yes.Y, Button: "left", ClickCount: click + 1, Timestamp: when})
			b.check(err)
		}
		b.until("document.querySelector('#joins').textContent !== '0 of 11 joins' && !document.querySelector('#yes').ariaBusy")
	}
	b.see("#joins", "1 of 11")

	b.press("a")
	b.see("#news", "Accepted 10 sure fits")
	b.press("t")
	b.enter("dialog #number", "1"+kb.Enter)
	b.see("#news", "Took out piece 1")
	b.press("u")
	b.see("#news", "Undid taking out piece 1")
	b.see("#question", "Every piece is joined")

	a.do("POST", guide, workspace.Command{Say: "take-out", Number: 1}).want(http.StatusOK)
	for view := decode[guideView](a.do("GET", guide, nil)); view.Question != nil; {
		say := "yes"
		if view.Question.Left.Number == 1 || view.Question.Right.Number == 1 {
			say = "no"
		}
		view = decode[guideView](a.do("POST", guide, workspace.Command{Say: say, Question: view.Question.ID}))
	}
	b.do(chromedp.Reload())
	b.see(".stage .note", "Check the no to pieces")
	for b.text("#question") == "An answer is in the way" {
		before := b.text(".stage")
		b.click(".stage .note button")
		b.eventually("the no is taken back", func() bool { return b.text(".stage") != before })
	}
	b.see("#question", "fit on the right")

	b.visit("#/jigsaw/horse/solution")
	b.see("#verdict", "12 pieces")
	// A server whose computer sleeps neither answers nor refuses. The page's clock is made to run fast.
	eval[chromedp.Void](b, `{ const [every, timeout] = [setInterval.bind(window), AbortSignal.timeout.bind(AbortSignal)];
		window.setInterval = (task, ms) => every(task, ms / 20);
		AbortSignal.timeout = (ms) => timeout(ms / 20);
		window.fetch = (_, {signal}) => new Promise((_, fail) => signal.addEventListener("abort", () => fail(signal.reason)));
	}; undefined`)
	b.press("m")
	b.see(".notice.bad", "Puzzler does not answer")
}

func TestBrowserSolutionWaitsForUploads(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	a := start(t, Options{})
	a.do("POST", "/api/jigsaws", map[string]string{"name": "horse"}).want(http.StatusOK)
	dropped := filepath.Dir(writeTemp(t, "notes.txt", []byte("no picture")))
	for name, data := range map[string][]byte{"day 1/1.jpg": twelvePieces(), "day 2/1.jpg": twelvePieces()[:9000], "scans-solved/solution.png": nil} {
		b := filepath.Join(dropped, name)
		if os.MkdirAll(filepath.Dir(b), 0o777) != nil || os.WriteFile(b, data, 0o666) != nil {
			t.Fatal("cannot write", name)
		}
	}
	b, p := openTab(t, a.url+"/#/jigsaw/horse/scans"), must(a.projects.find("horse"))
	at := b.middleOf(".dropzone")
	b.see(".halves", "no scans yet")
	p.naming.Lock() // which holds up the first upload of a picture
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{dropped}, DragOperationsMask: 1}
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data})
		b.check(err)
	}
	b.see(".halves", "of 3")
	b.visit("#/jigsaw/horse/solution")
	b.see(".body > .notice", "Adding scan")
	const leavingAsks = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
	b.until(leavingAsks)
	p.naming.Unlock()

	b.see("#verdict", "Solved: 12 pieces")
	b.see(".page", "notes.txt: not a picture")
	b.see(".page", "day 2 - 1.jpg: damaged")
	b.until("!(%s)", leavingAsks)
	if got := fmt.Sprint(slices.DeleteFunc(filesUnder(p.in), func(name string) bool { return name[0] == '.' })); got != "[day 1 - 1.jpg day 2 - 1.jpg]" {
		t.Errorf("the scans are %s", got)
	}

	p.naming.Lock()
	added := make(chan answer)
	go func() { added <- a.do("PUT", "/api/jigsaws/horse/scans/3.jpg", twelvePieces()[:8000]) }()
	b.eventually("another window's upload has begun", func() bool { return p.uploads.Load() > 0 })
	b.visit("#/jigsaw/horse/outlines")
	b.see(".body > .notice", "from another window")
	p.naming.Unlock()
	(<-added).want(http.StatusOK)
	b.see(".page", "3.jpg: damaged")
}
