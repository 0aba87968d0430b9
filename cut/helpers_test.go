package cut_test

import (
	"bytes"
	"math"
	"testing"

	"puzzler/cut"
)

// sizeFor returns a 3:2 size, in whole millimetres, that gives each piece about the given area.
func sizeFor(pieces int, area float64) cut.Size {
	height := math.Ceil(math.Sqrt(float64(pieces) * area / 1.5))
	return cut.Size{Width: math.Ceil(1.5 * height), Height: height}
}

func generate(tb testing.TB, o cut.Options) *cut.Puzzle {
	tb.Helper()
	puzzle, err := cut.Generate(tb.Context(), o)
	if err != nil {
		tb.Fatalf("%+v: %v", o, err)
	}
	return puzzle
}

func files(tb testing.TB, p *cut.Puzzle, name string, o cut.FileOptions) []cut.File {
	tb.Helper()
	all, err := p.Files(name, o)
	if err != nil {
		tb.Fatal(err)
	}
	return all
}

func content(tb testing.TB, f cut.File) []byte {
	tb.Helper()
	var data bytes.Buffer
	if err := f.Write(&data); err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}
