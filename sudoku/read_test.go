package sudoku_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/nn"
	"puzzler/internal/render"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/testkit"
	"puzzler/sudoku"
)

func mustRead(t *testing.T, img image.Image, grids ...string) []sudoku.Reading {
	t.Helper()
	readings, err := sudoku.Read(t.Context(), img, sudoku.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range readings {
		got = append(got, r.Grid.String())
	}
	if !slices.Equal(got, grids) {
		t.Fatalf("read %v\nwant %v", got, grids)
	}
	return readings
}

func page(printed, written string) pages.Scene {
	return pages.Scene{Puzzles: []pages.Puzzle{{Printed: printed, Written: written}}}
}

func overlay(under, over string) string {
	merged := []byte(under)
	for i, c := range []byte(over) {
		if c != '.' {
			merged[i] = c
		}
	}
	return string(merged)
}

func TestReadsRenderedPhotos(t *testing.T) {
	for name, scene := range map[string]pages.Scene{
		"on its side":        {Turn: 92, Distance: 0.2},
		"upside down":        {Turn: 185},
		"at 45 degrees":      {Turn: -45, Distance: 0.3},
		"steep":              {Tilt: 0.35, Distance: 0.15},
		"curved and shaded":  {Curve: 0.3, Shadow: true, Seed: 2},
		"dark":               {Dark: true},
		"small in the frame": {Width: 2000, Height: 1500, Distance: 0.78},
		"tiny":               {Width: 320, Height: 240},
	} {
		t.Run(name, func(t *testing.T) {
			if scene.Turn == 0 { // TestDrawnSolutionsReadBack has a tilt and a curve too
				testkit.Long(t)
			}
			scene.Puzzles = page(puzzle, "").Puzzles
			if r := mustRead(t, scene.Photograph(), puzzle)[0]; r.Status != sudoku.Solved {
				t.Error(r.Status)
			}
		})
	}
}

func TestSeveralGridsComeInTheirPagesOrder(t *testing.T) {
	scene := pages.Scene{Puzzles: []pages.Puzzle{{Printed: puzzle}, {Printed: pages.ExamplePrinted}}, Width: 800, Height: 1100, Turn: 177}
	mustRead(t, scene.Photograph(), puzzle, pages.ExamplePrinted)
}

func TestAPlayersMistakesAreShownAndBlamed(t *testing.T) {
	const written = "..2..8.1.........." + "1................." + "..........................5" // r1c3 and r7c9 are wrong
	r := mustRead(t, page(puzzle, written).Photograph(), overlay(puzzle, written))[0]
	grid, _ := sudoku.Parse(puzzle)
	if r.Status != sudoku.Unsolvable || !slices.Equal(r.Mistakes, []int{2, 62}) || r.Solution != sudoku.Solve(grid).Solution {
		t.Fatalf("%+v", r.Result)
	}
	if hint, _ := r.Hint(); hint.Cell != 2 || hint.Digit != 4 {
		t.Errorf("hint %+v", hint)
	}
	var sent sudoku.Reading
	if data, err := json.Marshal(r); err != nil || json.Unmarshal(data, &sent) != nil || !reflect.DeepEqual(sent, r) {
		t.Errorf("changed by JSON (%v): %+v", err, sent)
	}
	if mended := sent.Correct(2, 0).Correct(62, 4); mended.Status != sudoku.Solved || mended.Mistakes != nil {
		t.Errorf("after correction: %+v", mended.Result)
	}
}

func TestTheLastGapInAHandwrittenGridIsDoubtful(t *testing.T) {
	const gap = 2
	grid, _ := sudoku.Parse(puzzle)
	written := sudoku.Solve(grid).Solution
	for cell, given := range grid {
		if given != 0 || cell == gap {
			written[cell] = 0
		}
	}
	r := mustRead(t, page(puzzle, written.String()).Photograph(), overlay(puzzle, written.String()))[0]
	if !slices.Contains(r.Doubtful, gap) {
		t.Errorf("doubtful: %v", r.Doubtful)
	}
}

// screen draws a square table as an app might.
type screen struct {
	size         int
	ground, ink  color.Color
	gap          float64 // between boxes, in cells
	thin, thick  float64 // px
	box          image.Point
	margin       float64 // px
	text         func(cell int) string
	fill, colour func(cell int) color.Color
	over         func(dc *render.Canvas, cell int, x, y, pitch float64) // draws more about a cell's centre
}

func sudokuScreen() screen {
	return screen{
		size: 9, ground: color.White, ink: color.Black, thin: 1, thick: 3, box: image.Pt(3, 3), margin: 30,
		text: func(cell int) string { return strings.Trim(puzzle[cell:cell+1], ".") },
	}
}

func (s screen) draw() image.Image {
	const pitch = 48
	at := func(i int) float64 { return s.margin + pitch*(float64(i)+s.gap*float64(i/3)) }
	side, face := int(at(s.size-1)+pitch+s.margin), render.Regular(0.7*pitch)
	dc := render.Blank(side, side, s.ground)
	outline := func(x, y, w, h, width float64) {
		if width > 0 {
			render.Polygon(dc, geom.Polygon{geom.Pt(x, y), geom.Pt(x+w, y), geom.Pt(x+w, y+h), geom.Pt(x, y+h)}, s.ink, width)
		}
	}
	for cell := range s.size * s.size {
		row, column, ink := cell/s.size, cell%s.size, s.ink
		if s.fill != nil && s.fill(cell) != nil {
			render.Rectangle(dc, at(column), at(row), pitch, pitch, s.fill(cell))
		}
		if s.colour != nil && s.colour(cell) != nil {
			ink = s.colour(cell)
		}
		render.Text(dc, s.text(cell), at(column)+pitch/2, at(row)+pitch/2, face, ink)
		if s.over != nil {
			s.over(dc, cell, at(column)+pitch/2, at(row)+pitch/2, pitch)
		}
		outline(at(column), at(row), pitch, pitch, s.thin)
		if (column+1)%s.box.X == 0 && (row+1)%s.box.Y == 0 {
			outline(at(column)+pitch, at(row)+pitch, -pitch*float64(s.box.X), -pitch*float64(s.box.Y), s.thick)
		}
	}
	return dc.Image()
}

func TestReadsScreens(t *testing.T) {
	for name, change := range map[string]func(*screen){
		"touching the edge": func(s *screen) { s.margin = 0 },
		"no thin lines":     func(s *screen) { s.thin = 0 },
		"no thick lines":    func(s *screen) { s.thick = 0 },
		"boxes apart":       func(s *screen) { s.gap, s.thick = 0.25, 0 },
		"boxes far apart":   func(s *screen) { s.gap, s.thick = 0.45, 0 },
		"no lines at all":   func(s *screen) { s.thin, s.thick = 0, 0 },
		"no lines, dark, in groups": func(s *screen) {
			s.thin, s.thick, s.gap, s.ground, s.ink = 0, 0, 0.3, color.Black, color.White
		},
		"diagonals": func(s *screen) {
			s.over = func(dc *render.Canvas, cell int, x, y, pitch float64) {
				if cell/9+cell%9 == 8 {
					render.Polyline(dc, geom.Polygon{geom.Pt(x-pitch/2, y+pitch/2), geom.Pt(x+pitch/2, y-pitch/2)}, color.Gray{130}, 1.5)
				}
			}
		},
		"highlighted candidates": func(s *screen) {
			s.over = func(dc *render.Canvas, cell int, x, y, pitch float64) {
				if puzzle[cell] == '.' && cell%4 == 0 {
					render.Ellipse(dc, geom.Pt(x, y), geom.Pt(0.15*pitch, 0.15*pitch), color.RGBA{30, 100, 220, 255})
					render.Text(dc, "5", x, y, render.Regular(0.28*pitch), color.White)
					render.Text(dc, "8", x, y+0.3*pitch, render.Regular(0.28*pitch), s.ink)
				}
			}
		},
		"red as dull as its ground": func(s *screen) {
			s.ground, s.ink = color.Gray{70}, color.White
			s.colour = func(cell int) color.Color { return map[int]color.Color{41: color.RGBA{215, 10, 10, 255}}[cell] }
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := sudokuScreen()
			change(&s)
			mustRead(t, s.draw(), puzzle)
		})
	}
}

func TestReadsAndDrawsInAMirror(t *testing.T) {
	mirrored := sudokuScreen().draw().(*image.RGBA)
	for y := range mirrored.Rect.Dy() {
		row := mirrored.Pix[y*mirrored.Stride:][:mirrored.Stride]
		slices.Reverse(row)
		for pixel := range slices.Chunk(row, 4) {
			slices.Reverse(pixel)
		}
	}
	readings := mustRead(t, mirrored, puzzle)
	mustRead(t, sudoku.Draw(mirrored, readings, sudoku.DrawOptions{}), readings[0].Solution.String())
}

func TestAPartOfAPictureHasItsOwnCoordinates(t *testing.T) {
	part := sudokuScreen().draw().(*image.RGBA).SubImage(image.Rect(20, 10, 490, 490))
	if corner := mustRead(t, part, puzzle)[0].Corners()[0]; corner.X < 7 || corner.X > 13 || corner.Y < 17 || corner.Y > 23 {
		t.Errorf("top left corner at %v, want about (10, 20)", corner)
	}
}

func TestOtherPicturesAreNotFound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	table := func(size int, box image.Point, text func(int) string, fill func(int) color.Color) image.Image {
		s := sudokuScreen()
		s.size, s.box, s.text, s.fill = size, box, text, fill
		return s.draw()
	}
	black := func(cell int) color.Color { return map[int]color.Color{0: color.Black}[cell*cell%7] }
	unruled := sudokuScreen()
	unruled.thin, unruled.thick, unruled.size = 0, 0, 11
	unruled.text = func(cell int) string { return strings.Trim(puzzle[cell/11%9*9+cell%11%9:][:1], ".") }
	noise := image.NewGray(image.Rect(0, 0, 600, 400))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
	}
	for name, img := range map[string]image.Image{
		"nothing":           image.NewGray(image.Rectangle{}),
		"one pixel":         image.NewGray(image.Rect(0, 0, 1, 1)),
		"a sliver":          image.NewRGBA(image.Rect(0, 0, 9000, 1)),
		"noise":             noise,
		"prose":             pages.Scene{}.Photograph(),
		"a crossword":       table(9, image.Pt(9, 9), func(int) string { return "" }, black),
		"letters":           table(9, image.Pt(3, 3), func(int) string { return string("ETAOINSHRDLU"[random.IntN(12)]) }, nil),
		"numbers":           table(9, image.Pt(9, 9), func(int) string { return strconv.Itoa(1 + random.IntN(9)) }, nil),
		"12 by 12":          table(12, image.Pt(4, 3), func(cell int) string { return strings.Trim(puzzle[cell/12%9*9+cell%12%9:][:1], ".") }, nil),
		"unruled, 11 by 11": unruled.draw(),
		"cut off":           sudokuScreen().draw().(*image.RGBA).SubImage(image.Rect(0, 0, 490, 400)),
	} {
		if readings, err := sudoku.Read(t.Context(), img, sudoku.Options{}); !errors.Is(err, sudoku.ErrNotFound) {
			t.Errorf("%s: %d readings, error %v", name, len(readings), err)
		}
	}
}

func TestReadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sudoku.Read(ctx, sudokuScreen().draw(), sudoku.Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestDrawnSolutionsReadBack(t *testing.T) {
	scene := page(puzzle, "")
	scene.Turn, scene.Tilt, scene.Curve = 170, 0.15, 0.15
	photo := scene.Photograph()
	readings := mustRead(t, photo, puzzle)
	mustRead(t, sudoku.Draw(photo, readings, sudoku.DrawOptions{}), readings[0].Solution.String())
	hint, _ := readings[0].Hint()
	mustRead(t, sudoku.Draw(photo, readings, sudoku.DrawOptions{Hint: true, MaxSide: 700}), readings[0].Correct(hint.Cell, hint.Digit).Grid.String())
}

func TestTrackerWaitsForAgreementOnAValidBoard(t *testing.T) {
	showing := func(grid string) image.Image {
		s := sudokuScreen()
		s.text = func(cell int) string { return strings.Trim(grid[cell:cell+1], ".") }
		return s.draw()
	}
	a, b, blank := showing(puzzle), showing(pages.ExamplePrinted), image.NewGray(image.Rect(0, 0, 200, 200))
	ambiguous := showing(strings.Repeat(".", 27) + puzzle[27:])
	var tracker sudoku.Tracker
	frames := []image.Image{ambiguous, ambiguous, ambiguous, a, blank, b, a, b, a}
	for i, frame := range frames {
		sighting, err := tracker.Add(t.Context(), frame)
		if err != nil || sighting.Steady != (i == len(frames)-1) || (sighting.Reading == nil) != (i == 4) {
			t.Fatalf("frame %d: steady %v, error %v", i, sighting.Steady, err)
		}
		// A later frame that fewer others agree with does not replace the best.
		if best, _ := tracker.Best(); best != map[bool]image.Image{true: ambiguous, false: a}[i < 3] {
			t.Errorf("frame %d: the best is another", i)
		}
	}
}

func TestAnotherPuzzlesModelIsRefused(t *testing.T) {
	net, err := nn.New(nn.Spec{Kind: "cards", Input: nn.Shape{Width: 2, Height: 2, Channels: 1}, Heads: []int{2}}, 1)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := sudoku.DecodeModel(net.Encode()); err == nil || !strings.Contains(err.Error(), "not a model of sudoku digits") {
		t.Error(err)
	}
}

// TestVariedPages reads pages in random styles and poses. They come from the
// renderer that made most of the training data, so this tests the finder more than the net.
func TestVariedPages(t *testing.T) {
	testkit.Long(t)
	random := rand.New(rand.NewPCG(2, 2))
	want, _ := sudoku.Parse(overlay(pages.ExamplePrinted, pages.ExampleWritten))
	var score tally
	for seed := range uint64(50) {
		scene := page(pages.ExamplePrinted, pages.ExampleWritten)
		scene.Width, scene.Height, scene.Seed, scene.Varied = 900, 900, seed, true
		scene.Turn, scene.Tilt, scene.Curve, scene.Distance = 360*random.Float64(), 0.25*random.Float64(), 0.25*random.Float64(), 0.12+0.3*random.Float64()
		scene.Shadow, scene.Dark = seed%3 == 0, seed%7 == 0
		readings, _ := sudoku.Read(t.Context(), scene.Photograph(), sudoku.Options{})
		score.add(t, fmt.Sprint("seed ", seed), readings, want)
	}
	t.Logf("%+v", score)
	if score.right < 47 || score.silent > 0 {
		t.Error("too many misreadings")
	}
}
