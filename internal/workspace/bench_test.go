package workspace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/picture"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/score"
	"puzzler/internal/stats"
	"puzzler/internal/testkit"
	"puzzler/jigsaw"
)

// Each benchmark here takes seconds to minutes, and so runs once. Times are processor time on all cores.

// simulated renders backs at 300 dpi with one in a hundred lost, and returns the folder with their truth.
func simulated(b *testing.B, pieces int) string {
	b.Helper()
	folder := b.TempDir()
	check(b, must(scans.New(b.Context(), scans.Options{Pieces: pieces, Missing: 0.01})).Write(b.Context(), folder, nil))
	return folder
}

// cost is what one solve took.
type cost struct {
	cpu, wall float64 // seconds
	peak      float64 // MiB resident in the whole process; 0 where the system does not tell
}

// solveFolder does all that "jigsaw solve" does.
func solveFolder(b *testing.B, folder, out string) (w opened, c cost) {
	b.Helper()
	debug.FreeOSMemory()
	measured := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) == nil // Linux starts its peak afresh
	start := time.Now()
	c.cpu = testkit.CPU(func() {
		w = open(b, filepath.Join(folder, "scans"), out, Options{})
		check(b, w.WriteSolution(b.Context(), must(w.Solve(b.Context()))))
		check(b, w.Close())
	}).Seconds()
	c.wall = time.Since(start).Seconds()
	if measured {
		_, peak, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), "VmHWM:")
		must(fmt.Sscan(peak, &c.peak))
		c.peak /= 1024
	}
	return w, c
}

func (c cost) report(b *testing.B) {
	b.Helper()
	b.ReportMetric(c.cpu, "cpu-s")
	b.ReportMetric(c.wall, "wall-s")
	if c.peak > 0 {
		b.ReportMetric(c.peak, "peak-MiB")
	}
}

func reportMarks(b *testing.B, w opened, folder string) {
	b.Helper()
	var solution struct{ Pieces []score.Piece }
	check(b, json.Unmarshal(must(os.ReadFile(w.SolutionPath(".json"))), &solution))
	marks := score.Solution(solution.Pieces, must(score.ReadTruth(folder)))
	b.ReportMetric(100*float64(marks.Right)/float64(marks.Seams), "%-seams")
	b.ReportMetric(100*float64(marks.Found)/float64(marks.Pieces), "%-found")
	b.ReportMetric(float64(marks.WrongSure), "wrong-sure")
	sure := slices.DeleteFunc(solution.Pieces, func(p score.Piece) bool { return !p.Sure })
	b.ReportMetric(100*float64(len(sure))/float64(marks.Pieces), "%-sure")
}

// BenchmarkSolve compares a whole solve with only decoding its scans, with plain
// all-pairs scoring alone, and with a second run on the unchanged folder.
func BenchmarkSolve(b *testing.B) {
	measure := func(b *testing.B, folder string) {
		b.Helper()
		decoding := testkit.CPU(func() {
			for _, file := range must(picture.List(filepath.Join(folder, "scans"))) {
				must(picture.Load(file))
			}
		}).Seconds()
		for b.Loop() {
			w, first := solveFolder(b, folder, b.TempDir())
			_, second := solveFolder(b, folder, w.Out)
			first.report(b)
			b.ReportMetric(first.cpu/decoding, "x-decoding")
			b.ReportMetric(first.cpu/second.cpu, "x-second-run")
			b.ReportMetric(first.cpu/allPairsSeconds(w.seen()), "x-all-pairs-estimated")
			reportMarks(b, w, folder)
		}
		b.ReportMetric(0, "ns/op")
	}
	for _, name := range []string{"horse-300-back", "white-1000-masks"} {
		b.Run(name, func(b *testing.B) { measure(b, testkit.Data(b, "jigsaw", name)) })
	}
	for _, pieces := range []int{50, 2000} {
		b.Run(fmt.Sprint("simulated-", pieces), func(b *testing.B) { measure(b, simulated(b, pieces)) })
	}
}

// allPairsSeconds estimates, from a sample of pairs, the time of the plain way to match: lay every tab on
// every hole by their corners, and sum the distance from each outline point to the nearest of the other side.
func allPairsSeconds(z *puzzle.Puzzle) float64 {
	const sample = 20_000
	sides := map[piece.Kind][]geom.Polygon{}
	for _, p := range z.Pieces {
		for k := range 4 {
			path := geom.Polygon(p.Path(k))
			if p.Kind(k) == piece.Hole {
				slices.Reverse(path)
			}
			level := geom.NewRigid(0, path[0].Mul(-1)).Then(geom.NewRigid(-path.At(-1).Sub(path[0]).Angle(), geom.Point{}))
			sides[p.Kind(k)] = append(sides[p.Kind(k)], path.Map(level.Apply))
		}
	}
	tabs, holes, rng := sides[piece.Tab], sides[piece.Hole], rand.New(rand.NewPCG(1, 1))
	scores := make([]float64, sample)
	seconds := testkit.CPU(func() {
		for n := range scores {
			hole := holes[rng.IntN(len(holes))]
			for _, at := range tabs[rng.IntN(len(tabs))] {
				nearest := math.Inf(1)
				for _, other := range hole {
					if d := at.Dist2(other); d < nearest {
						nearest = d
					}
				}
				scores[n] += math.Sqrt(nearest)
			}
		}
	}).Seconds()
	return seconds / sample * float64(len(tabs)*len(holes))
}

// BenchmarkGrowth compares a simulated puzzle with one of a tenth as many pieces.
func BenchmarkGrowth(b *testing.B) {
	for _, pieces := range []int{20, 200, 500} {
		b.Run(fmt.Sprintf("%d-to-%d", pieces, 10*pieces), func(b *testing.B) {
			few, many := simulated(b, pieces), simulated(b, 10*pieces)
			for b.Loop() {
				_, base := solveFolder(b, few, b.TempDir())
				w, whole := solveFolder(b, many, b.TempDir())
				whole.report(b)
				b.ReportMetric(whole.cpu/base.cpu, "x-a-tenth")
				reportMarks(b, w, many)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkTwins solves both faces of a puzzle whose halves were cut by one die.
func BenchmarkTwins(b *testing.B) {
	for _, face := range []scans.Face{scans.Fronts, scans.Backs} {
		b.Run(string(face), func(b *testing.B) {
			folder, options := b.TempDir(), scans.Options{Pieces: 1000, Twins: true, Face: face}
			check(b, must(scans.New(b.Context(), options)).Write(b.Context(), folder, nil))
			for b.Loop() {
				w, whole := solveFolder(b, folder, b.TempDir())
				whole.report(b)
				reportMarks(b, w, folder)
				b.ReportMetric(float64(bytes.Count(must(os.ReadFile(w.SolutionPath(".json"))), []byte(`"twin"`))), "twins-reported")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkGuide answers every question of a simulated puzzle, with a mistaken no to one in a hundred and
// a break half way. A wait runs from an answer, through saving it, to the next question.
func BenchmarkGuide(b *testing.B) {
	for _, pieces := range []int{50, 2000} {
		b.Run(fmt.Sprint("simulated-", pieces), func(b *testing.B) {
			in := filepath.Join(simulated(b, pieces), "scans")
			for b.Loop() {
				var w opened
				var s seated
				start := testkit.CPU(func() { w = open(b, in, b.TempDir(), Options{}); s = w.sit(); s.ask() }).Seconds()
				waits := answerAll(b, s, pieces/2)
				resume := testkit.CPU(func() { s = w.reopen(Options{}).sit(); s.ask() }).Seconds()
				undo := testkit.CPU(func() { check(b, s.obey("undo")); s.ask() }).Seconds()
				waits = append(waits, answerAll(b, s, pieces/4)...)
				accept := testkit.CPU(func() { must(s.AcceptSure(b.Context())) }).Seconds()
				check(b, s.obey("undo"))
				waits = append(waits, answerAll(b, s, 10*pieces)...)
				b.ReportMetric(accept, "accept-all-cpu-s")
				b.ReportMetric(stats.Median(waits), "median-wait-cpu-ms")
				b.ReportMetric(stats.Quantile(waits, 0.99), "p99-wait-cpu-ms")
				b.ReportMetric(slices.Max(waits), "longest-wait-cpu-ms")
				b.ReportMetric(1000*undo, "undo-after-break-cpu-ms")
				b.ReportMetric(resume, "resume-cpu-s")
				b.ReportMetric(resume/start, "resume-x-first-start")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// answerAll agrees with the solver's plan for at most so many questions, and returns each wait in milliseconds.
func answerAll(b *testing.B, s seated, most int) (waits []float64) {
	b.Helper()
	for q := new(s.ask()); q != nil && len(waits) < most; {
		answer, spot := jigsaw.No, func(side jigsaw.Side) layout.Spot {
			return layout.Spot{Piece: side.Piece, At: geom.Point(side.At).FromCentre()}
		}
		if inner.Of(s.Guide).Puzzle().Has(layout.Join{A: spot(q.Left), B: spot(q.Right)}) && len(waits)%100 != 10 {
			answer = jigsaw.Yes
		}
		wait := testkit.CPU(func() {
			check(b, s.Answer(*q, answer))
			q = must(s.Next(b.Context()))
		})
		waits = append(waits, 1000*wait.Seconds())
	}
	return waits
}
