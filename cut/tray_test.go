package cut_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/picture"
)

func TestTrayHoldsThePuzzle(t *testing.T) {
	outlines := []cut.Outline{{}, heart(t), coast(t, rand.New(rand.NewPCG(1, 1)))}
	for _, outline := range outlines[:scale(1, 2, 3)] {
		p := generate(t, cut.Options{Pieces: 12, Size: cut.Size{Width: 180}, Outline: outline})
		all := files(t, p, "a.svg", cut.FileOptions{Tray: true})
		if len(all) != 3 || all[1].Name != "a-frame.svg" || all[2].Name != "a-backing.svg" || all[1].Size != all[2].Size {
			t.Fatalf("got %+v", all)
		}
		puzzle, frame, backing := strokes(t, all[0]), strokes(t, all[1]), strokes(t, all[2])
		rim := geom.Pt(all[1].Size.Width-p.Summary.Size.Width, all[1].Size.Height-p.Summary.Size.Height).Mul(0.5)
		edge, opening := puzzle[len(puzzle)-1].points.Map(rim.Add), frame[0].points
		if slices.ContainsFunc(edge, func(q geom.Point) bool { return !opening.Contains(q) || distanceTo(opening, q) < 0.2 }) {
			t.Error("the puzzle does not drop into the frame")
		}
		if !slices.ContainsFunc(opening, func(q geom.Point) bool { return distanceTo(edge, q) > 7 }) {
			t.Error("the frame has no notch for a finger")
		}
		if spare := math.Abs(opening.Area()) - math.Abs(edge.Area()); spare > 300+edge.Perimeter() {
			t.Errorf("the frame is loose by %.0f mm²", spare)
		}
		engraved := 0.0
		for _, s := range backing[:len(backing)-1] {
			engraved += geom.Length(s.points)
			if s.closed {
				engraved += s.points[0].Dist(s.points.At(-1))
			}
		}
		if math.Abs(engraved-p.Summary.CutLength) > 0.1 || math.Abs(all[2].CutLength-frame[1].points.Perimeter()) > 0.1 {
			t.Errorf("the backing has %.1f mm engraved and %.1f cut; the pieces have %.1f", engraved, all[2].CutLength, p.Summary.CutLength)
		}
		checkWatertight(t, content(t, files(t, p, "a.stl", cut.FileOptions{Tray: true})[1]))
	}
}

func checkWatertight(t *testing.T, stl []byte) {
	t.Helper()
	facets := make([]struct {
		_       [3]float32
		Corners [3][3]float32
		_       uint16
	}, binary.LittleEndian.Uint32(stl[80:]))
	if n, err := binary.Decode(stl[84:], binary.LittleEndian, facets); err != nil || 84+n != len(stl) || len(facets) == 0 {
		t.Fatalf("the header's count does not match: %v", err)
	}
	edges := map[[2][3]float32]int{}
	for _, f := range facets {
		for k, v := range f.Corners {
			edges[[2][3]float32{v, f.Corners[(k+1)%3]}]++
		}
	}
	for e, count := range edges {
		if count != 1 || edges[[2][3]float32{e[1], e[0]}] != 1 {
			t.Fatalf("edge %v does not join exactly two facets that face the same way", e)
		}
	}
}

func TestCutLengthIsThatOfTheFile(t *testing.T) {
	p := generate(t, cut.Options{Pieces: 12})
	for _, how := range []cut.FileOptions{{}, {Separate: true, Numbers: true}, {Bed: cut.Size{Width: 80}}} {
		for _, file := range files(t, p, "a.svg", how) {
			length := 0.0
			for _, s := range strokes(t, file) {
				if s.closed && s.colour != "#000000" {
					length += s.points.Perimeter()
				} else if s.colour != "#000000" {
					length += geom.Length(s.points)
				}
			}
			if math.Abs(length-file.CutLength) > 0.01 {
				t.Errorf("%+v: %s cuts %.2f mm, not %.2f", how, file.Name, length, file.CutLength)
			}
		}
	}
}

func TestPrintFollowsSheetsAndPaper(t *testing.T) {
	p := generate(t, cut.Options{Pieces: 12, Size: cut.Size{Width: 300}, Picture: gradient(300, 200), Style: cut.Grid})
	all := files(t, p, "a.pdf", cut.FileOptions{Bed: cut.Size{Width: 240, Height: 230}, Marks: true})
	if len(all) != 3 || all[2].Pages != 2 {
		t.Fatalf("got %+v", all)
	}
	first := all[2]
	first.Size = all[0].Size // which rasterise wants of the first page
	if page := rasterise(t, first); !near(page.At(2*(12+30), 2*(12+100)), 25, 127, 200) {
		t.Error("the first page does not show the first sheet's part")
	}

	tiled := files(t, p, "a.svg", cut.FileOptions{Paper: cut.Size{Width: 210, Height: 297}})[1]
	if tiled.Pages != 2 || tiled.Size.String() != "210x297" || !bytes.Contains(content(t, tiled), []byte("/Count 2")) {
		t.Fatalf("got %+v", tiled)
	}
	if page := rasterise(t, tiled); !near(page.At(2*(20+150), 2*(20+100)), 127, 127, 200) || !near(page.At(2*206, 2*120), 255, 255, 255) {
		t.Error("the first tile is not at true size, or runs into the printer's margin")
	}
}

func TestPreviewLinesShowOnDarkAndLight(t *testing.T) {
	for _, level := range []uint8{0, 255} {
		plain := gradient(30, 20)
		for i := range plain.Pix {
			plain.Pix[i] = max(level, uint8(i%4/3*255))
		}
		p := generate(t, cut.Options{Pieces: 6, Picture: plain})
		img, err := picture.Decode("a.png", content(t, files(t, p, "a.png", cut.FileOptions{Pixels: 300})[0]))
		if err != nil {
			t.Fatal(err)
		}
		contrast := 0
		for x := 20; x < 280; x++ {
			_, green, _, _ := img.At(x, 50).RGBA()
			contrast = max(contrast, int(green>>8)-int(level), int(level)-int(green>>8))
		}
		if contrast < 70 {
			t.Errorf("on level %d, cuts differ by only %d", level, contrast)
		}
	}
}

func TestFilesKeepTheNote(t *testing.T) {
	p := generate(t, cut.Options{Pieces: 2})
	for _, extension := range []string{"svg", "dxf", "png", "json", "pdf"} {
		data := string(content(t, files(t, p, "a."+extension, cut.FileOptions{Note: "--seed 7 <b>", Pixels: 16})[0]))
		if !strings.Contains(strings.ReplaceAll(data, "\x00", ""), "--seed 7") || extension == "svg" && strings.Contains(data, "<b>") {
			t.Errorf("%s: %.200q", extension, data)
		}
	}
}
