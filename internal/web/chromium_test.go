package web

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"puzzler/internal/testkit"
)

// longestWait only ends a test that has gone wrong, so it allows for a very busy machine.
const longestWait = 2 * time.Minute

// tab is one page in a Chromium of its own. Any exception or breach of the content policy fails the test.
type tab struct {
	t         testing.TB
	ctx       context.Context
	downloads string
	byFinger  bool
}

func openTab(tb testing.TB, url string, extra ...chromedp.ExecAllocatorOption) *tab {
	tb.Helper()
	if testing.Short() {
		tb.Skip("starts Chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testkit.Program(tb, "chromium", "chromium")), ownFonts(tb), chromedp.DisableGPU, chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(longestWait),
		// Fewer processes, and no emulated graphics card, nearly halve the cost of a test.
		chromedp.Flag("disable-software-rasterizer", true), chromedp.Flag("in-process-gpu", true), chromedp.Flag("enable-features", "NetworkServiceInProcess2"), chromedp.Flag("no-zygote", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("force-prefers-reduced-motion", true),                                                                // or a click could miss what is still sliding
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), // the app needs no network
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess")) // each would start a process
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(options, extra...)...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b, messages, heard := &tab{t: tb, ctx: ctx, downloads: tb.TempDir()}, chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || m.Source == "security") {
				tb.Errorf("the page says: %v", m)
			}
		}
	}()
	tb.Cleanup(func() {
		closeTab()
		stopBrowser()
		<-heard
	})
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.downloads})
	b.check(err)
	b.do(chromedp.Navigate(url))
	return b
}

// fakeCamera feeds Chromium's fake video device with a blank frame and then a picture, over and over.
func fakeCamera(t *testing.T, img image.Image) []chromedp.ExecAllocatorOption {
	t.Helper()
	const framesOfPicture = 5
	width, height := img.Bounds().Dx()&^1, img.Bounds().Dy()&^1
	frame := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
	for y := range height {
		for x := range width {
			c := color.YCbCrModel.Convert(img.At(x, y)).(color.YCbCr)
			frame.Y[frame.YOffset(x, y)] = uint8(16 + int(c.Y)*219/255)
			frame.Cb[frame.COffset(x, y)], frame.Cr[frame.COffset(x, y)] = c.Cb, c.Cr
		}
	}
	video := fmt.Appendf(nil, "YUV4MPEG2 W%d H%d F5:1 Ip A1:1 C420jpeg\nFRAME\n%s", width, height, bytes.Repeat([]byte{128}, width*height*3/2))
	for range framesOfPicture {
		video = fmt.Appendf(video, "FRAME\n%s%s%s", frame.Y, frame.Cb, frame.Cr)
	}
	return []chromedp.ExecAllocatorOption{
		chromedp.Flag("use-fake-device-for-media-stream", true), chromedp.Flag("use-fake-ui-for-media-stream", true),
		chromedp.Flag("use-file-for-fake-video-capture", writeTemp(t, "camera.y4m", video)),
	}
}

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, longestWait)
	defer cancel()
	b.check(chromedp.Do(ctx, actions...))
}

func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	b.check(err)
	return value
}

// eventually waits for something to be so.
func (b *tab) eventually(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(longestWait); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("never so: %s\nThe page shows:\n%s", what, b.text("body"))
		}
	}
}

// until waits for a JavaScript expression to be true.
func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	b.eventually(expression, func() bool { return eval[bool](b, "Boolean(%s)", expression) })
}

func (b *tab) text(selector string) string {
	return eval[string](b, "document.querySelector(%q)?.innerText ?? ''", selector)
}

// see waits for an element to show some text, and returns all that it shows.
func (b *tab) see(selector, text string) (shown string) {
	b.t.Helper()
	b.eventually(fmt.Sprintf("%s shows %q", selector, text), func() bool {
		shown = b.text(selector)
		return shown != "" && strings.Contains(shown, text)
	})
	return shown
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.until("document.querySelector(%q)?.offsetParent", selector+":not(:disabled, [aria-busy])")
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// enter replaces what a field holds.
func (b *tab) enter(selector, keys string) {
	b.t.Helper()
	b.click(selector)
	eval[chromedp.Void](b, "document.querySelector(%q).select()", selector)
	b.press(keys)
}

func (b *tab) upload(paths ...string) {
	b.t.Helper()
	b.until("document.querySelector('input[type=file]')")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), paths))
}

func (b *tab) visit(hash string) { eval[string](b, "location.hash = %q", hash) }

// downloaded waits for a download, and returns it.
func (b *tab) downloaded(name string) (data []byte) {
	b.t.Helper()
	b.eventually(name+" is downloaded", func() bool {
		data, _ = os.ReadFile(filepath.Join(b.downloads, name))
		return len(data) > 0
	})
	return data
}

// drawn returns a digest of the page's main canvas, once that has some content and has stopped changing.
// Each look waits for longer than a viewer takes to settle.
func (b *tab) drawn() (digest int) {
	b.t.Helper()
	const sum = `new Promise((done) => setTimeout(() => requestAnimationFrame(() => {
		const c = document.querySelector(".viewer canvas");
		done(c ? new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer).reduce((h, v) => (31 * h + v) | 0, 0) : 0);
	}), 200))`
	b.eventually("the canvas settles", func() bool {
		last := digest
		digest = eval[int](b, "%s", sum)
		return digest != 0 && digest == last
	})
	return digest
}

// redraws fails the test unless each key in turn changes the page's main canvas.
func (b *tab) redraws(keys ...string) {
	b.t.Helper()
	now := b.drawn()
	for _, key := range keys {
		before := now
		b.press(key)
		b.eventually(key+" changes the picture", func() bool {
			now = b.drawn()
			return now != before
		})
	}
}

// A place is a point of the window, in CSS pixels.
type place struct{ X, Y float64 }

// onCanvas returns where the main canvas shows a point of a drawing that is fitted to a box.
func (b *tab) onCanvas(box image.Rectangle, p [2]float64) place {
	b.t.Helper()
	frame := eval[struct{ X, Y, Width, Height float64 }](b, "document.querySelector('.viewer canvas').getBoundingClientRect().toJSON()")
	scale := 0.96 * min(frame.Width/float64(box.Dx()), frame.Height/float64(box.Dy()))
	return place{frame.X + frame.Width/2 + scale*(p[0]-float64(box.Min.X+box.Max.X)/2), frame.Y + frame.Height/2 + scale*(p[1]-float64(box.Min.Y+box.Max.Y)/2)}
}

// tap clicks or touches a point of the main canvas, and with a second point drags there.
func (b *tab) tap(box image.Rectangle, points ...[2]float64) {
	b.t.Helper()
	b.drawn()
	from, to := b.onCanvas(box, points[0]), b.onCanvas(box, points[len(points)-1])
	switch {
	case b.byFinger:
		b.fingers([]place{from}, []place{to})
	case from == to:
		b.do(chromedp.MouseClickXY(from.X, from.Y))
	default:
		b.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, 3))
	}
}

// fingers puts fingers down at some places, moves them to others, and lifts them.
func (b *tab) fingers(from, to []place) {
	b.t.Helper()
	b.touchEvent("touchStart", time.Now(), from...)
	b.touchEvent("touchMove", time.Now(), to...)
	b.touchEvent("touchEnd", time.Now())
}

func (b *tab) touchEvent(kind input.DispatchTouchEventType, when time.Time, fingers ...place) {
	b.t.Helper()
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(float64(when.UnixMilli()) / 1000)}
	for i, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event)
	b.check(err)
}

func (b *tab) setScheme(scheme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	b.check(err)
}
