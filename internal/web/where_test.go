package web

import (
	"context"
	"image"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzler/internal/simulate/phone"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/testkit"
)

var (
	whereExample = sync.OnceValue(func() phone.Example { return must(phone.NewExample(context.Background())) })
	lidPhoto     = sync.OnceValue(func() []byte { return jpegBytes(whereExample().Lid()) })
	piecesPhoto  = sync.OnceValue(func() image.Image { return whereExample().Pieces() })
	// twelveFronts is the other face of twelvePieces.
	twelveFronts = sync.OnceValue(func() []byte {
		return jpegBytes(must(scans.New(context.Background(), scans.Options{Rows: 3, Cols: 4, PieceSize: 110, Seed: 2, Face: scans.Fronts, AnyAngle: true})).Page(0))
	})
)

func TestTheBoxIsKept(t *testing.T) {
	a, photo := start(t, Options{}), jpegBytes(piecesPhoto())
	a.do("GET", "/api/where/box", nil).want(http.StatusOK, "null")
	a.do("POST", "/api/where", photo).want(http.StatusConflict, "no box picture")
	a.do("PUT", "/api/where/box", lidPhoto()).want(http.StatusOK)
	a.do("PUT", "/api/where/box?name=a.txt", []byte("no picture")).want(http.StatusUnprocessableEntity, "a.txt: ")

	a = a.restart()
	a.do("GET", "/api/jigsaws", nil).want(http.StatusOK, "[]")
	a.do("GET", "/api/where/box", nil).want(http.StatusOK, `"width":1000`)
	a.do("POST", "/api/where", photo).want(http.StatusOK, `"verdict":"sure"`)
	a.do("POST", "/api/where?name=a.jpg", jpegBytes(image.NewGray(image.Rect(0, 0, 300, 300)))).want(http.StatusUnprocessableEntity, "a.jpg: no pieces found")
}

// touchOn taps an element with a finger, at some shares of its width and height.
func (b *tab) touchOn(selector string, across, down float64) {
	b.t.Helper()
	at := []place{b.placeIn(selector, across, down)}
	b.fingers(at, at)
}

func TestBrowserWhereOnAPhone(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	a := start(t, Options{})
	b := openTab(t, a.url, fakeCamera(t, piecesPhoto())...)
	b.do(chromedp.EmulateViewport(390, 760, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.click(`.tile[href="#/where"]`)
	b.see(".dropzone", "the box")
	b.upload(writeTemp(t, "lid.jpg", lidPhoto()))
	b.see(".pane", "Photograph a piece")
	b.click("#snap")
	b.until("document.querySelector('.camera video')?.videoWidth > 0")

	b.upload(writeTemp(t, "pieces.jpg", jpegBytes(piecesPhoto())))
	first := b.see("#answer", "of 6")
	b.redraws("h")
	if hint := b.text("#answer"); strings.Contains(hint, "at x") {
		t.Errorf("the hint gives the place away: %s", hint)
	}
	b.redraws("h", "p")
	if b.text("#answer") == first {
		t.Error("the previous piece has the same answer")
	}
	b.touchOn(".pane canvas", 0.25, 0.1)
	b.see("#answer", "1 of 6")
	for _, size := range [][2]int64{{740, 360}, {390, 760}} {
		b.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		b.until(`document.documentElement.scrollWidth <= innerWidth && document.querySelector('#snap').getBoundingClientRect().bottom <= innerHeight &&
			document.querySelector('#answer').getBoundingClientRect().bottom <= document.querySelector('#snap').getBoundingClientRect().top`)
	}

	// The camera's frames are blank half of the time.
	b.eventually("a tap on the live picture finds its pieces", func() bool {
		b.click("#snap")
		b.touchOn(".camera video", 0.5, 0.5)
		b.until("document.querySelector('#answer .chip, #answer .note')")
		return strings.Contains(b.text("#answer"), "of 6")
	})

	a.addJigsaw("backs")
	b.visit("#/jigsaw/backs/where")
	b.see(".pane", "either way up")
	b.upload(writeTemp(t, "fronts.jpg", twelveFronts()))
	b.see("#answer", "beside pieces")
}
