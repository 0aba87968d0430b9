package cut_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"puzzler/cut"
)

func TestSeedDecidesEveryFile(t *testing.T) {
	o := cut.Options{Pieces: 30, Irregularity: 0.7, Subdivide: 1, Seed: 7, Picture: gradient(90, 60)}
	all := func(o cut.Options, cores int) (data [][]byte) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		p := generate(t, o)
		for _, name := range []string{"a.svg", "a.dxf", "a.pdf", "a.png", "a.stl", "a.json"} {
			for _, file := range files(t, p, name, cut.FileOptions{Numbers: true, Pixels: 200}) {
				data = append(data, content(t, file))
			}
		}
		return data
	}
	first, again := all(o, 1), all(o, 4)
	for i := range first {
		if !bytes.Equal(first[i], again[i]) {
			t.Errorf("file %d differs between runs", i)
		}
	}
	o.Seed++
	if bytes.Equal(first[0], all(o, 1)[0]) {
		t.Error("another seed gave the same puzzle")
	}
}

func TestSizeAndCount(t *testing.T) {
	wide := image.NewGray(image.Rect(0, 0, 40, 20))
	for _, c := range []struct {
		o    cut.Options
		want string
	}{
		{cut.Options{}, "100 on 306x204"},
		{cut.Options{Pieces: 2}, "2 on 43x28.7"},
		{cut.Options{Size: cut.Size{Width: 100, Height: 150}}, "24 on 100x150"},
		{cut.Options{Size: cut.Size{Width: 150}}, "24 on 150x100"},
		{cut.Options{Pieces: 9, Size: cut.Size{Width: 100}, Outline: cut.Ellipse()}, "9 on 100x100"},
		{cut.Options{Pieces: 9, Size: cut.Size{Width: 100, Height: 100}, Picture: wide}, "9 on 100x50"},
		{cut.Options{Pieces: 9, Size: cut.Size{Width: 100}, Outline: heart(t), Picture: wide}, "9 on 100x89"},
		{cut.Options{Columns: 5, Rows: 4}, "20 on 125x100"},
		{cut.Options{Columns: 5, Rows: 4, Style: cut.Hex, Subdivide: 2, Irregularity: 1}, "20 on 125x100"},
		{cut.Options{Columns: 5, Rows: 4, Pieces: 15, Style: cut.Grid, Merge: cut.MergeRandom}, "15 on 108x86.4"},
		{cut.Options{Columns: 6, Rows: 1, Style: cut.Grid}, "6 on 150x25"},
		{cut.Options{Pieces: 53, Style: cut.Grid}, "53 on 223x148.7"},
		{cut.Options{Pieces: 10, Size: cut.Size{Width: 400, Height: 20}}, "10 on 400x20"},
		{cut.Options{Pieces: 3, Size: cut.Size{Width: 9000, Height: 6000}}, "3 on 9000x6000"},
	} {
		s := generate(t, c.o).Summary
		if got := fmt.Sprintf("%d on %s", s.Pieces, s.Size); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

// apply changes the setting that an error names to the value that it suggests.
func apply(t *testing.T, o cut.Options, e *cut.LimitError) cut.Options {
	t.Helper()
	value, _ := strconv.ParseFloat(e.Try, 64)
	size, _ := cut.ParseSize(e.Try)
	map[string]func(){
		"pieces":        func() { o.Pieces = int(value) },
		"size":          func() { o.Size = size },
		"grid":          func() { o.Columns, o.Rows = int(size.Width), int(size.Height) },
		"style":         func() { o.Style = cut.Style(e.Try) },
		"merge":         func() { o.Merge = cut.Merge(e.Try) },
		"irregularity":  func() { o.Irregularity = value },
		"subdivide":     func() { o.Subdivide = int(value) },
		"knob-size":     func() { o.KnobSize = value },
		"min-area":      func() { o.MinArea = value },
		"min-width":     func() { o.MinWidth = value },
		"max-aspect":    func() { o.MaxAspect = value },
		"corner-radius": func() { o.CornerRadius = value },
	}[e.Setting]()
	return o
}

func TestRefusalsSuggestAValueThatWorks(t *testing.T) {
	size := func(w, h float64) cut.Size { return cut.Size{Width: w, Height: h} }
	for _, c := range []struct {
		o               cut.Options
		setting, reason string
	}{
		{cut.Options{Pieces: 5000, Size: size(148, 105)}, "pieces", "at most 107 fit"},
		{cut.Options{Pieces: 5000, Size: size(148, 105), Style: cut.Grid, Irregularity: 1}, "pieces", "needs 144 mm²"},
		{cut.Options{Pieces: 5000, Size: size(148, 105), Style: cut.Hex, Outline: cut.Ellipse()}, "pieces", "needs 144 mm²"},
		{cut.Options{Pieces: 1}, "pieces", "from 2 to 20000"},
		{cut.Options{Pieces: -5}, "pieces", "from 2 to 20000"},
		{cut.Options{Pieces: 2, Size: size(400, 20)}, "pieces", "max-aspect"},
		{cut.Options{Pieces: 21, Columns: 5, Rows: 4}, "pieces", "cannot give 21"},
		{cut.Options{Pieces: 9, Size: size(0, 100)}, "size", "more than 0"},
		{cut.Options{Pieces: 9, Size: size(100, -1)}, "size", "more than 0"},
		{cut.Options{Pieces: 9, Size: size(math.NaN(), 1)}, "size", "more than 0"},
		{cut.Options{Pieces: 9, Size: size(1e12, 1e12)}, "size", "at most 10000 mm"},
		{cut.Options{Pieces: 9, Size: size(6, 4)}, "size", "too small"},
		{cut.Options{Pieces: 9, Size: size(1e-9, 1e-9), Outline: heart(t)}, "size", "too small"},
		{cut.Options{Pieces: 9, Size: size(9000, 1e-9)}, "size", "too small"},
		{cut.Options{Pieces: 40, Size: size(80, 80), Style: cut.Organic}, "size", "lobes with 2 mm necks"},
		{cut.Options{Pieces: 9, KnobSize: 2}, "knob-size", "from 0.6 to 1.4"},
		{cut.Options{Pieces: 6, Text: []string{"Anna"}}, "pieces", "4 figures and letters"},
		{cut.Options{Pieces: 20, Size: size(100, 80), Text: []string{"Maria"}}, "size", `no room for "MARIA"`},
		{cut.Options{Pieces: 20, Text: []string{"-"}, MinArea: 290}, "min-area", `"-" has only`},
		{cut.Options{Columns: 40, Rows: 40, Size: size(100, 60), Style: cut.Grid}, "grid", "too small"},
		{cut.Options{Columns: 8, Rows: 1, Size: size(100, 100), Style: cut.Grid}, "grid", "max-aspect"},
		{cut.Options{Columns: math.MaxInt, Rows: math.MaxInt}, "grid", "20000 cells"},
		{cut.Options{Pieces: 9, Style: "wavy"}, "style", "wavy"},
		{cut.Options{Pieces: 9, Merge: "largest"}, "merge", "largest"},
		{cut.Options{Pieces: 9, Irregularity: math.NaN()}, "irregularity", "from 0 to 1"},
		{cut.Options{Pieces: 9, Subdivide: 9}, "subdivide", "from 0 to 3"},
		{cut.Options{Pieces: 9, MinWidth: -1}, "min-width", "from 0.5"},
		{cut.Options{Pieces: 9, MaxAspect: 1}, "max-aspect", "from 1.5"},
		{cut.Options{Pieces: 9, Size: size(60, 60), MinArea: 400}, "min-area", "average 400 mm²"},
		{cut.Options{Pieces: 9, CornerRadius: 500}, "corner-radius", "from 0 to"},
		{cut.Options{Pieces: 2, Size: size(29, 29), MaxAspect: 1.5, Style: cut.Grid}, "max-aspect", "found no layout"},
	} {
		_, err := cut.Generate(t.Context(), c.o)
		limit, ok := errors.AsType[*cut.LimitError](err)
		if !ok || limit.Setting != c.setting || !strings.Contains(limit.Reason, c.reason) {
			t.Errorf("got %v, want a limit on %s that says %q", err, c.setting, c.reason)
		} else if _, err := cut.Generate(t.Context(), apply(t, c.o, limit)); err != nil {
			t.Errorf("after %q: %v", limit, err)
		}
	}
}

func TestGenerateStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, style := range styles {
		if _, err := cut.Generate(ctx, cut.Options{Style: style}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", style, err)
		}
	}
}

// FuzzGenerate wants a puzzle or a LimitError from any outline and settings.
func FuzzGenerate(f *testing.F) {
	f.Add("M0 0H100V30H30V70H100V100H0Z", uint8(9), uint8(0), 120.0)
	f.Add("M50 0L61 35H98L68 57L79 91L50 70L21 91L32 57L2 35H39Z", uint8(12), uint8(4), 150.0)
	f.Add("M0 0A50 50 0 1 0 0 80A41 41 0 0 1 0 0Z", uint8(5), uint8(8), 200.0)
	f.Fuzz(func(t *testing.T, path string, pieces, kind uint8, width float64) {
		outline, err := cut.ReadOutline(strings.NewReader(`<svg><path d="` + path + `"/></svg>`))
		if err != nil {
			return
		}
		o := cut.Options{Outline: outline, Pieces: 2 + int(pieces%12), Style: styles[kind%3], Subdivide: int(kind / 3 % 2), Irregularity: float64(kind / 6 % 2), Size: cut.Size{Width: width}}
		p, err := cut.Generate(t.Context(), o)
		if _, refused := errors.AsType[*cut.LimitError](err); err != nil && !refused {
			t.Fatal(err)
		} else if err == nil {
			checkLocks(t, p, contacts(t, p))
		}
	})
}

// A regular pattern has the fewest shapes to choose from, so this is where twins are hardest to avoid.
func TestLargeRegularPuzzlesAreFound(t *testing.T) {
	pieces := scale(200, 1000, 4000)
	for _, style := range []cut.Style{cut.Grid, cut.Hex} {
		if p := generate(t, cut.Options{Pieces: pieces, Size: sizeFor(pieces, 400), Style: style}); len(p.Pieces) != pieces {
			t.Errorf("%s: %d pieces", style, len(p.Pieces))
		}
	}
}
