package web

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"puzzler/internal/simulate/scans"
	"puzzler/internal/testkit"
)

// busy returns the milliseconds of processor time that the page's main thread has used.
func (b *tab) busy() float64 {
	reply, err := chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})
	b.check(err)
	return 1000 * reply.Metrics[slices.IndexFunc(reply.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}

// cost runs a script's body some times, each followed by a frame, and returns the milliseconds of page and server for one.
func (b *tab) cost(times int, body string) float64 {
	before := b.busy()
	server := testkit.CPU(func() {
		eval[chromedp.Void](b, `(async () => { for (let i = 0; i < %d; i++) { %s; await new Promise(requestAnimationFrame) } })()`, times, body)
	})
	return (b.busy() - before + 1000*server.Seconds()) / float64(times)
}

// smoothness returns the cost of a frame of panning, at the worst zoom, and of a guided answer.
func smoothness(tb testing.TB, rows, cols int) (frame, answer float64) {
	tb.Helper()
	const (
		pan = `document.querySelector(".viewer canvas").dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "ArrowLeft" : "ArrowRight" }))`
		yes = `await document.querySelector("#yes").onclick(new MouseEvent("click"))`
	)
	a := start(tb, Options{})
	simulated := must(scans.New(tb.Context(), scans.Options{Rows: rows, Cols: cols, PieceSize: 130, Seed: 1, Face: scans.Fronts}))
	if err := simulated.Write(tb.Context(), filepath.Join(a.opts.Projects, "p"), nil); err != nil {
		tb.Fatal(err)
	}
	a.do("GET", "/api/jigsaws/p/solution", nil).want(http.StatusOK)
	b := openTab(tb, a.url+"/#/jigsaw/p/solution")
	_, err := chromedp.Call(b.ctx, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	b.check(err)
	b.see("#verdict", fmt.Sprint(rows*cols, " pieces"))
	for range 7 {
		b.drawn()
		frame = max(frame, b.cost(30, pan))
		b.press("++")
	}
	b.visit("#/jigsaw/p/guide")
	b.see("#question", "fit on the right")
	return frame, b.cost(30, yes)
}

// BenchmarkSmoothness sets 2,000 simulated pieces against 48, in a Chromium that draws without a graphics card.
func BenchmarkSmoothness(b *testing.B) {
	for b.Loop() {
		smallFrame, smallAnswer := smoothness(b, 6, 8)
		frame, answer := smoothness(b, 40, 50)
		b.ReportMetric(frame, "cpu-ms/frame")
		b.ReportMetric(frame/smallFrame, "frame-vs-48")
		b.ReportMetric(answer, "cpu-ms/answer")
		b.ReportMetric(answer/smallAnswer, "answer-vs-48")
	}
}
