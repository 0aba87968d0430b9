package web

import (
	"bytes"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"puzzler/internal/testkit"
)

func (b *tab) field(name string) string {
	b.t.Helper()
	return eval[string](b, "new FormData(document.querySelector('form')).get(%q) ?? ''", name)
}

func (b *tab) unfold() {
	b.t.Helper()
	b.until("document.querySelector('#figures dd')")
	eval[chromedp.Void](b, "document.querySelectorAll('details').forEach((d) => d.open = true)")
}

func TestBrowserKeepsTheDesign(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/generate/pieces=30/seed=5/size=45%20x%2030%20cm")
	portrait := writeTemp(t, "tall.jpg", jpegBytes(image.NewGray(image.Rect(0, 0, 300, 400))))
	b.upload(portrait)
	b.see(".messages", "tall.jpg will print")
	b.see("#figures", "450 × 300 mm")
	puzzle := image.Rect(0, 0, 450, 300)
	b.tap(puzzle, [2]float64{200, 100}, [2]float64{200, 160})
	if focus := b.field("focus"); !strings.HasPrefix(focus, "50,39.") && !strings.HasPrefix(focus, "50,40") {
		t.Errorf("after a drag of a tenth of the picture, the focus is %q", focus)
	}

	b.unfold()
	b.click("#mark")
	b.tap(puzzle, [2]float64{100, 90}, [2]float64{130, 90})
	b.enter("[name=text]", "Jo")
	b.click("[name=whimsy][value=cat]")
	b.click("#shuffle")
	b.until("location.hash.includes('whimsy=cat') && !location.hash.includes('seed=5/')")
	b.click("#unshuffle")
	b.until("location.hash.includes('seed=5/') && !document.querySelector('.viewer[aria-busy]')")
	design := b.drawn()

	if err := os.WriteFile(portrait, []byte("changed on disk"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.click("#download-svg")
	if !bytes.Contains(b.downloaded("tall.zip"), []byte("tall-print.pdf")) {
		t.Error("the download has no print")
	}
	b.click(`nav a[href="#/set"]`)
	b.see("h1", "SET")
	eval[chromedp.Void](b, "history.back()")
	b.see("#picture", "Change picture")
	b.do(chromedp.Reload())
	b.see(".messages", "tall.jpg will print")
	if b.drawn() != design || b.field("text") != "Jo" || !strings.HasSuffix(b.field("keep-whole"), ",20px") {
		t.Errorf("after Back and a reload, the design is another: %s", eval[string](b, "location.hash"))
	}
}

// A busy page runs the timer of its last change after the click on a link, but before it hears of the new address.
func TestBrowserLeavesABusyGenerator(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/generate/pieces=12")
	b.see("#figures", "12")
	eval[chromedp.Void](b, `{
		setTimeout(() => document.querySelector('nav a[href="#/set"]').click(), 100);
		document.querySelector("form").dispatchEvent(new Event("input"));
		for (const end = performance.now() + 400; performance.now() < end;);
	}`)
	b.see("h1", "SET")
}

func TestBrowserSpeaksOfFieldsAndSheets(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/generate/pieces=24/seed=5/size=150x100")
	b.unfold()
	b.see("output", "1")
	b.enter("[name=min-width]", "0.01in")
	b.see(".messages", "“Thinnest neck” must be from")
	b.see("#suggestion", "Set Thinnest neck to 2")
	b.enter("[name=min-width]", "1.5mm")
	b.enter("[name=bed]", "100x110")
	b.see("#figures", "2, up to")
	assembled := b.drawn()
	b.click("#sheets")
	if b.drawn() == assembled {
		t.Error("the sheets look like the puzzle")
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS(".for-outline input"), []string{writeTemp(t, "sign.svg", []byte(`<svg><circle r="9"/><text>Hi</text></svg>`))}))
	b.see(".messages", "sign.svg: text is left out")
}

func TestBrowserShowsTheLatestPicture(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	b := openTab(t, start(t, Options{}).url+"/#/generate/pieces=6/size=200")
	b.until("document.querySelector('#figures dd')")
	// The first picture's reply is held until the second is shown.
	eval[chromedp.Void](b, `{ const real = fetch; window.fetch = async (url, options) => {
		if (!url.includes("slow")) return real(url, options);
		const reply = await real(url, { ...options, signal: null });
		return new Promise((done) => window.release = () => done(reply));
	} }`)
	b.upload(writeTemp(t, "slow.jpg", jpegBytes(image.NewGray(image.Rect(0, 0, 400, 400)))))
	b.until("window.release !== undefined")
	b.upload(writeTemp(t, "quick.jpg", jpegBytes(image.NewGray(image.Rect(0, 0, 400, 200)))))
	b.see("#figures", "200 × 100 mm")
	eval[chromedp.Void](b, "release()")
	b.drawn()
	b.drawn()
	b.see(".messages", "quick.jpg")
}

// swipe drags a finger in a straight line.
func (b *tab) swipe(from, to place) {
	b.t.Helper()
	const steps = 4
	send := func(event input.DispatchTouchEventParams) {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event)
		b.check(err)
	}
	send(input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: from.X, Y: from.Y}}})
	for step := 1.0; step <= steps; step++ {
		at := &input.TouchPoint{X: from.X + (to.X-from.X)*step/steps, Y: from.Y + (to.Y-from.Y)*step/steps}
		send(input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{at}})
	}
	send(input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

func TestBrowserAFingerMovesThePictureAndMarksAFace(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	b := openPhone(t, start(t, Options{}).url+"/#/generate/pieces=12/seed=5", 360, 740)
	b.unfold()
	b.upload(writeTemp(t, "tall.jpg", jpegBytes(image.NewGray(image.Rect(0, 0, 300, 400)))))
	b.see(".messages", "tall.jpg will print")
	middle := b.middleOf(".viewer canvas")
	b.swipe(middle, place{middle.X, middle.Y - 40})
	b.until("/focus=50%%2C(5[5-9]|6[0-2])/.test(location.hash)")
	if scrolled := eval[float64](b, "scrollY"); scrolled != 0 {
		t.Errorf("the drag scrolled the page by %v", scrolled)
	}

	b.click("#mark")
	middle = b.middleOf(".viewer canvas")
	b.swipe(middle, place{middle.X + 30, middle.Y})
	b.until(`/keep-whole=1[45]\d%%2C2\d\d%%2C[23]\dpx/.test(location.hash)`)
}
