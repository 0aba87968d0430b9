package cut_test

import (
	"image"
	"io"
	"math"
	"testing"

	"puzzler/cut"
)

func TestACallersBadDataGivesErrors(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for i, o := range []cut.Options{
		{Size: cut.Size{Width: nan}}, {Size: cut.Size{Width: 100, Height: inf}}, {Irregularity: nan}, {MinWidth: -1}, {MinArea: nan}, {CornerRadius: nan},
		{Columns: -2, Rows: -3}, {Rows: 3}, {Pieces: -1}, {KnobSize: nan}, {Zoom: nan}, {Pan: cut.Point{X: inf}}, {Picture: image.Rectangle{}},
		{KeepWhole: []cut.Circle{{X: nan, Radius: 5}}}, {KeepWhole: []cut.Circle{{Radius: inf}}}, {Text: []string{"\xff"}},
	} {
		if _, err := cut.Generate(t.Context(), o); err == nil {
			t.Errorf("options %d are accepted", i)
		}
	}
	puzzle := generate(t, cut.Options{Pieces: 4, Picture: image.NewGray(image.Rect(0, 0, 30, 20))})
	for i, o := range []cut.FileOptions{
		{Separate: true, Kerf: nan}, {Bed: cut.Size{Width: nan}}, {Paper: cut.Size{Width: nan, Height: 300}}, {Paper: cut.Size{Width: inf, Height: inf}}, {Pixels: -1}, {Thickness: inf},
	} {
		if _, err := puzzle.Files("a.svg", o); err == nil {
			t.Errorf("file options %d are accepted", i)
		}
	}
	_, noPicture := cut.TraceOutline(nil)
	_, noPuzzle := new(cut.Puzzle).Files("a.svg", cut.FileOptions{})
	if noFile := (cut.File{}).Write(io.Discard); noPicture == nil || noPuzzle == nil || noFile == nil {
		t.Errorf("nothing gives %v, %v and %v", noPicture, noPuzzle, noFile)
	}
	for _, side := range []float64{0, -1, nan, inf} {
		if points := cut.Ellipse().Points(side); points != nil {
			t.Errorf("a square of side %g holds %d points", side, len(points))
		}
	}
}
