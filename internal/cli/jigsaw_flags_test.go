package cli

import (
	"image"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
)

// The flags that open a view are tested with the server.

func TestPuzzleSolversForm(t *testing.T) {
	box := jigsawHalves("10.png", "2.png")
	jigsawIn(t, box)
	for _, line := range []string{"in out", "in out --solve --dont-solve", "solve in out --dont-solve"} {
		runJigsaw(t, line).want(t, 0, "Found 6 pieces")
		if safefile.Exists("out/solution.json") {
			t.Fatalf("%q solved", line)
		}
	}
	o := runJigsaw(t, "in out -s -v -n horse").want(t, 0, "10.png: 3 pieces\n2.png: 3 pieces", "byte order")
	jigsawWantSolved(t, "out/horse.json", box.Truth)
	if strings.Count(o.stderr, "merge pieces") < 5 {
		t.Errorf("--verbose logged:\n%s", o.stderr)
	}
	runJigsaw(t, "in out -g --json -w 5").want(t, 0, `{"left":{"number":5,`)
	if o := runJigsaw(t, "in/2.png out").want(t, 0); o.stderr != "" {
		t.Errorf("with only one order: %s", o.stderr)
	}
}

func TestJigsawScanningFlags(t *testing.T) {
	jigsawIn(t, jigsawBox())
	scan := func(flags string) []describe.Piece {
		runJigsaw(t, "scan in out "+flags).want(t, 0, "Found 6 pieces")
		return jigsawReport(t, "out/pieces.json").Pieces
	}
	plain := scan("")
	for _, flags := range []string{"-t 130", "-m 15", "-f", "-b 25"} {
		if reflect.DeepEqual(scan(flags), plain) {
			t.Errorf("%s changes nothing", flags)
		}
	}
	if pieces := scan("-i 0"); pieces[0].Number != 0 || pieces[5].Number != 5 {
		t.Errorf("-i 0 numbers from %d", pieces[0].Number)
	}
	scan("-e 50")
	for _, flags := range []string{"-e 200", "--estimated-piece-size 200", "-t 250"} {
		runJigsaw(t, "in out "+flags).want(t, exitNoAnswer, "no pieces found")
	}
	runJigsaw(t, "in out -c 0").want(t, 0, "corners far from a rectangle: pieces 1, 2, 3, 4, 5 and 6")
}

// As in PuzzleSolver, whatever is not pure black is then a piece.
func TestJigsawThresholdOfZero(t *testing.T) {
	t.Chdir(t.TempDir())
	faint := raster.Luma(jigsawPage(), 1)
	for i, level := range faint.Pix {
		faint.Pix[i] = level / 128
	}
	must(t, picture.Save("faint.png", &image.Gray{Pix: faint.Pix, Stride: faint.W, Rect: faint.Bounds()}))
	runJigsaw(t, "scan faint.png out -t 0").want(t, 0, "Found 6 pieces")
	runJigsaw(t, "scan faint.png out -t 1").want(t, exitNoAnswer, "no pieces found")
}

func TestJigsawSolveWarnsOnlyOfCornersThatMayBeToBlame(t *testing.T) {
	jigsawIn(t, scanstest.New(scans.Options{Rows: 4, Cols: 5, PieceSize: 80, Seed: 1}))
	const warning = "corners far from a rectangle"
	runJigsaw(t, "scan in out").want(t, 0, warning)
	if o := runJigsaw(t, "solve in out").want(t, 0, "Solved"); o.stderr != "" {
		t.Error(o.stderr)
	}
	runJigsaw(t, "solve in out -c 300").want(t, 0, "Solved", warning)
	runJigsaw(t, "solve in out --cscore-limit 0").want(t, 0, "Not solved", warning)
}

func TestJigsawShowNamesItsPicture(t *testing.T) {
	jigsawIn(t, jigsawBox())
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("SSH_CONNECTION", "remote")
	for line, path := range map[string]string{"scan": "out/numbered/a.png.jpg", "solve": "out/solution.png", "guide --terminal": "out/guide/pair.jpg"} {
		runJigsaw(t, line+" in out --show").want(t, 0, "no display to show "+filepath.FromSlash(path))
	}
}

func TestJigsawNumberingFlags(t *testing.T) {
	jigsawIn(t, scanstest.New(scans.Options{Rows: 3, Cols: 4, PieceSize: 60}))
	seen := map[string]string{}
	for _, flags := range append([]string{"lrtb -p 0.01", "lrtb -p 10"}, puzzle.Orders...) {
		runJigsaw(t, "in out -o "+flags).want(t, 0)
		numbered := string(jigsawFile(t, "out/pieces.json"))
		if earlier, same := seen[numbered]; same {
			t.Errorf("%q numbers as %q does", flags, earlier)
		}
		seen[numbered] = flags
	}
}

func TestJigsawLimitsVetoFits(t *testing.T) {
	jigsawIn(t, jigsawBox())
	runJigsaw(t, "solve in out --cscore-limit 100 --escore-limit 1000").want(t, 0, "Solved")
	for _, flag := range []string{"--cscore-limit 0", "--escore-limit 0.1"} {
		runJigsaw(t, "solve in out "+flag).want(t, 0, "Not solved")
	}
}

func TestJigsawSaveFlags(t *testing.T) {
	jigsawIn(t, jigsawBox())
	wanted := map[string]int{"originals": 1, "contours": 1, "bw": 6, "color": 6, "corners": 6, "edges": 6, "matches": 7}
	wantPictures := func(out, stage string, count int) {
		files, _ := filepath.Glob(filepath.Join(out, stage, "*"))
		if len(files) != count {
			t.Errorf("%s/%s has %v", out, stage, files)
		} else if count > 0 {
			if _, err := picture.Load(files[0]); err != nil {
				t.Error(err)
			}
		}
	}
	runJigsaw(t, "solve in all --save-all").want(t, 0)
	for stage, count := range wanted {
		wantPictures("all", stage, count)
		wantPictures("one", stage, 0)
		line := "in one --save-" + stage
		if stage == "matches" {
			line += " --solve"
		}
		runJigsaw(t, line).want(t, 0)
		wantPictures("one", stage, count)
	}
}

func TestJigsawWrongFlags(t *testing.T) {
	jigsawIn(t, jigsawBox())
	for flags, message := range map[string]string{
		"-o sideways": "lrtb, rltb", "-t 300": "--threshold is 300", "-e -1": "--estimated-size is -1", "-p NaN": "--partition is NaN",
		"-l 0": "--scale is 0", "-n ../up": "plain name", "-n pieces": "plain name", "-w 3": "guided mode", "--terminal": "guided mode",
	} {
		runJigsaw(t, "solve in out "+flags).want(t, exitBadInput, message)
		if safefile.Exists("out") {
			t.Fatalf("%s was found wrong only after work began", flags)
		}
	}
}
