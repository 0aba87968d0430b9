package cli

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"puzzler/internal/describe"
	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
	"puzzler/internal/testkit"
)

// jigsawBox is six backs on one page, since a solution's picture is most of a small run's cost.
var jigsawBox = sync.OnceValue(func() scanstest.Box {
	return scanstest.New(scans.Options{Rows: 2, Cols: 3, PieceSize: 80, Seed: 1}).As("a.png")
})

// jigsawHalves is that puzzle with a row in each of two files.
func jigsawHalves(first, second string) scanstest.Box {
	row := func(n int) scanstest.Box { return jigsawBox().Only(func(p scans.Piece) bool { return p.Row == n }) }
	return row(0).As(first).With(row(1).As(second))
}

// jigsawIn moves to a new folder that has the box's scans in "in".
func jigsawIn(t *testing.T, box scanstest.Box) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out under -short")
	}
	t.Chdir(t.TempDir())
	box.Write(t, "in")
}

func runJigsaw(t *testing.T, line string) outcome {
	t.Helper()
	return run(t, strings.Fields("jigsaw "+line)...)
}

func jigsawFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func jigsawPut(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := safefile.WriteBytes(path, data); err != nil {
		t.Fatal(err)
	}
}

func jigsawJSON[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v: %s", err, data)
	}
	return value
}

func jigsawReport(t *testing.T, path string) describe.Document {
	t.Helper()
	return jigsawJSON[describe.Document](t, jigsawFile(t, path))
}

func jigsawPieces(t *testing.T, path string) []score.Piece {
	t.Helper()
	return jigsawJSON[struct{ Pieces []score.Piece }](t, jigsawFile(t, path)).Pieces
}

func jigsawWantSolved(t *testing.T, path string, truth scans.Truth) {
	t.Helper()
	if marks, r := score.Solution(jigsawPieces(t, path), truth), jigsawReport(t, path); !marks.Perfect() || r.Status != "solved" || r.Format != 1 {
		t.Fatalf("%s: status %q, format %d, %+v", path, r.Status, r.Format, marks)
	}
}

func jigsawTable(t *testing.T, path string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(jigsawFile(t, path))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestJigsawScan(t *testing.T) {
	jigsawIn(t, jigsawHalves("10.png", "2.png"))
	runJigsaw(t, "scan in").want(t, 0, "2.png: 3 pieces\n10.png: 3 pieces\nFound 6 pieces in 2 scans: 4 corner, 2 border, 0 inner.")
	if _, err := picture.Load("in-solved/numbered/10.png.jpg"); err != nil || safefile.Exists("in-solved/solution.json") {
		t.Errorf("it solved, or: %v", err)
	}
	printed := runJigsaw(t, "scan in out --json").want(t, 0).stdout
	if saved := string(jigsawFile(t, "out/pieces.json")); printed != strings.ReplaceAll(saved, "\n", "")+"\n" || strings.Contains(saved, `"group"`) {
		t.Errorf("printed %.200s\nsaved %.200s", printed, saved)
	}
	runJigsaw(t, "scan in/2.png").want(t, 0, "Found 3 pieces in 1 scan", filepath.Join("in", "2-solved", "pieces.json"))
}

func TestJigsawSolve(t *testing.T) {
	jigsawIn(t, jigsawBox())
	first := runJigsaw(t, "solve in out --steps steps").want(t, 0, "Solved: 6 pieces", "solution.png", "index.html")
	jigsawWantSolved(t, "out/solution.json", jigsawBox().Truth)
	pieces, table := jigsawPieces(t, "out/solution.json"), jigsawTable(t, "out/solution.csv")
	for i, p := range pieces {
		if got := table[i+1]; fmt.Sprint(got[:1], got[6:9]) != fmt.Sprintf("[%d] [%d %d %.1f]", p.Number, p.Row, p.Col, p.Angle) {
			t.Errorf("the table has %v for %+v", got, p)
		}
	}
	for _, title := range []string{"Mask", "Outlines", "Corners and sides", "Matches", "Assembly"} {
		if !bytes.Contains(jigsawFile(t, "steps/index.html"), []byte(title)) {
			t.Errorf("the steps lack %q", title)
		}
	}

	// The front view mirrors what people read, and leaves the data alone.
	second := runJigsaw(t, "solve in out --mirror -n front").want(t, 0)
	grid := func(o outcome) (rows [][]string) {
		for line := range strings.Lines(strings.Split(o.stdout, "\n\n")[1]) {
			rows = append(rows, strings.Fields(line))
		}
		return rows
	}
	for n, row := range grid(second) {
		slices.Reverse(row)
		if !slices.Equal(row, grid(first)[n]) {
			t.Errorf("%v is not the mirror image of %v", grid(second), grid(first))
		}
	}
	for ext, same := range map[string]bool{".json": true, ".png": false, ".pdf": false} {
		if bytes.Equal(jigsawFile(t, "out/solution"+ext), jigsawFile(t, "out/front"+ext)) != same {
			t.Errorf("%s: want same to be %v", ext, same)
		}
	}

	for i, row := range jigsawTable(t, "out/front.csv") {
		if shown := slices.Index(table[0], "shown_group"); !slices.Equal(row[:shown], table[i][:shown]) {
			t.Errorf("from the front %v became %v", table[i], row)
		}
	}

	// A turn is kept until another is asked for.
	runJigsaw(t, "solve in turned --turn 45").want(t, exitBadInput, "90, 180 or 270")
	turned := grid(runJigsaw(t, "solve in turned --turn 90").want(t, 0))
	if kept := grid(runJigsaw(t, "solve in turned").want(t, 0)); turned[0][len(turned[0])-1] != grid(first)[0][0] || fmt.Sprint(kept) != fmt.Sprint(turned) {
		t.Errorf("%v is turned to %v, and then %v", grid(first), turned, kept)
	}

	printed := runJigsaw(t, "solve in out --json").want(t, 0).stdout
	if r := jigsawJSON[describe.Document](t, []byte(printed)); r.Status != "solved" || strings.Count(printed, "\n") != 1 {
		t.Error(printed)
	}
	if log := string(jigsawFile(t, "out/solution.log")); strings.Count(log, "Solved: 6 pieces") != 2 {
		t.Error(log)
	}
}

func TestJigsawBuildSheetHasEveryNumberOnceAcrossPages(t *testing.T) {
	pdftotext := testkit.Program(t, "pdftotext", "poppler-utils")
	jigsawIn(t, scanstest.New(scans.Options{Rows: 10, Cols: 17, PieceSize: 60}).Named(func(old string) string { return "été-" + old }))
	runJigsaw(t, "solve in out -i 1001").want(t, 0)
	text, err := exec.CommandContext(t.Context(), pdftotext, "-raw", "out/solution.pdf", "-").Output()
	if err != nil || !bytes.Contains(text, []byte("Build sheet, page 2")) {
		t.Fatalf("%v: %s", err, text)
	}
	grid, key, _ := bytes.Cut(text, []byte("Where the numbers lie: "))
	if !regexp.MustCompile(`(?s)^1001 to \d+ in été-scan-001.jpg, .*to\s1170\sin`).Match(key) {
		t.Errorf("the key to the scans is %q", key)
	}
	for number := 1001; number <= 1170; number++ {
		if count := bytes.Count(grid, []byte(strconv.Itoa(number))); count != 1 {
			t.Errorf("%d is there %d times", number, count)
		}
	}
}

func TestJigsawFilesAreTheSameOnAnyNumberOfCores(t *testing.T) {
	t.Chdir(t.TempDir())
	jigsawHalves("a.png", "b.png").Write(t, "in")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runJigsaw(t, "solve in one").want(t, 0)
	runtime.GOMAXPROCS(5)
	runJigsaw(t, "solve in many").want(t, 0)
	for _, name := range []string{"pieces.json", "numbered/a.png.jpg", "solution.json", "solution.csv", "solution.png", "solution.pdf"} {
		if !bytes.Equal(jigsawFile(t, "one/"+name), jigsawFile(t, "many/"+name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestJigsawDemos(t *testing.T) {
	jigsawIn(t, scanstest.Box{})
	for i, demo := range jigsawDemos {
		runJigsaw(t, "demo --help").want(t, 0, demo.name)
		for _, command := range []string{"", "scan", "solve", "guide", "demo"} {
			runJigsaw(t, command+" --demo angry-birds").want(t, exitBadInput, "no demo", demo.name)
		}
		out := demo.name
		line := "--demo " + demo.name + " " + out
		if i == 0 {
			line = "demo " + demo.name + " " + out
		} else if !testkit.IsLong() || demo.name == whereDemoName {
			continue
		}
		if o := runJigsaw(t, line).want(t, 0, filepath.Join(out, "solution.png")); strings.Contains(o.stderr, "corners") {
			t.Errorf("%s: %s", demo.name, o.stderr)
		}
		truth, err := score.ReadTruth(out)
		pieces := jigsawPieces(t, filepath.Join(out, "solution.json"))
		if demo.name == tableDemo { // Its finished part is last, and is not in the truth.
			truth, pieces = score.WithPoses(truth), pieces[:len(pieces)-1]
		}
		if marks := score.Solution(pieces, truth); err != nil || !marks.Perfect() {
			t.Fatalf("%s: %+v (%v)", demo.name, marks, err)
		}
		turn := geom.Radians(score.Identify(pieces, truth)[1].Angle - pieces[0].Angle)
		if demo.puzzle.Face == scans.Fronts && math.Cos(turn) < 0.9 {
			t.Errorf("%s is not upright", demo.name)
		}
	}
}

func TestJigsawFind(t *testing.T) {
	jigsawIn(t, jigsawBox())
	runJigsaw(t, "find in out 2").want(t, 0, "Piece 2: a.png, ", "on the border", "<- in the solution")
	runJigsaw(t, "find in out 7").want(t, exitBadInput, "the numbers run from 1 to 6")
	runJigsaw(t, "find in out two").want(t, exitBadInput, "not a piece's number")

	key, mates := score.Identify(jigsawPieces(t, "out/pieces.json"), jigsawBox().Truth), 0
	for _, side := range jigsawJSON[struct{ Sides []describe.Side }](t, []byte(runJigsaw(t, "find in out 2 --json").want(t, 0).stdout)).Sides {
		if side.Kind == "flat" {
			continue
		}
		// Turning both by as much brings this side to the right.
		best, turn := side.Candidates[0], float64(90*(1-side.Side))
		mates++
		if !best.Placed || best.File != "a.png" || !key.Fits(score.Piece{Number: 2, Angle: turn}, score.Piece{Number: best.Number, Angle: best.Angle + turn}) {
			t.Errorf("%s: %+v is not the mate", side.Facing, best)
		}
	}
	if mates < 2 {
		t.Errorf("%d sides have mates", mates)
	}
}

func TestJigsawFindSaysWhenAMateIsMissing(t *testing.T) {
	jigsawIn(t, jigsawBox().Only(func(p scans.Piece) bool { return p.Col < 2 }))
	var printed strings.Builder
	for number := range 4 {
		printed.WriteString(runJigsaw(t, fmt.Sprint("find in out ", number+1)).want(t, 0).stdout)
	}
	if count := strings.Count(printed.String(), "its mate may be missing"); count != 2 {
		t.Errorf("said of %d sides, want 2:\n%s", count, &printed)
	}
}

func TestJigsawBadInput(t *testing.T) {
	jigsawIn(t, jigsawBox())
	scan := jigsawFile(t, "in/a.png")
	jigsawPut(t, "empty/Thumbs.db", []byte("\xd0\xcf\x11\xe0"))
	jigsawPut(t, "corrupt/cut.png", scan[:len(scan)/2])
	jigsawPut(t, "file", nil)
	scanstest.Box{Pages: []scanstest.Page{{Name: "lid.png", Image: image.NewGray(image.Rect(0, 0, 400, 400))}}}.Write(t, "blank")

	runJigsaw(t, "solve gone").want(t, exitBadInput, "gone: no such folder")
	runJigsaw(t, "solve empty").want(t, exitBadInput, "empty: no pictures in this folder")
	if safefile.Exists("gone-solved") || safefile.Exists("empty-solved") {
		t.Error("an output folder was made for nothing")
	}
	for _, o := range []outcome{
		runJigsaw(t, "solve blank").want(t, exitNoAnswer, "lid.png: no pieces found"),
		runJigsaw(t, "solve corrupt").want(t, exitBadInput, "cut.png: "),
	} {
		if strings.Count(o.stderr, "\n") != 1 {
			t.Errorf("one fault took several lines:\n%s", o.stderr)
		}
	}
	jigsawPut(t, "corrupt/empty.jpg", nil)
	runJigsaw(t, "solve corrupt").want(t, exitBadInput, "cut.png: ", "empty.jpg: ", "no scan could be read")
	runJigsaw(t, "solve in file/out").want(t, exitBadInput, "cannot write", "choose another")
	runJigsaw(t, "slove").want(t, exitBadInput, `did you mean "solve"`)

	// Among good scans, rubbish is passed over and a bad file does not end the run.
	for _, name := range []string{"Thumbs.db", ".DS_Store", "._a.png", "notes.txt", "old/a.png"} {
		jigsawPut(t, "in/"+name, []byte("\x00\x05\x16\x07"))
	}
	if o := runJigsaw(t, "scan in out").want(t, 0, "6 pieces in 1 scan"); o.stderr != "" {
		t.Error(o.stderr)
	}
	jigsawPut(t, "in/cut.png", scan[:len(scan)/2])
	jigsawPut(t, "in/lid.png", jigsawFile(t, "blank/lid.png"))
	jigsawPut(t, "in/copy.png", scan)
	runJigsaw(t, "solve in out").want(t, exitBadInput, "cut.png: ", "lid.png: no pieces found", "copy.png shows the same pieces as a.png")
	jigsawWantSolved(t, "out/solution.json", jigsawBox().Truth)
}

func TestJigsawOutputIsNeverInput(t *testing.T) {
	jigsawIn(t, jigsawBox())
	scan := jigsawFile(t, "in/a.png")
	jigsawPut(t, "in/a.json", []byte(`{"format":1,"scanner":"flatbed"}`))
	jigsawPut(t, "in/a.csv", nil)
	for _, line := range []string{"solve in in/out", "solve in in --steps in", "scan in in"} {
		runJigsaw(t, line).want(t, 0, "6 pieces in 1 scan")
	}
	runJigsaw(t, "solve in in -n a").want(t, exitBadInput, "would overwrite the input")
	runJigsaw(t, "scan in/numbered in").want(t, exitBadInput, "choose another output folder")
	if !bytes.Equal(jigsawFile(t, "in/a.png"), scan) {
		t.Error("the scan was changed")
	}
}

func TestJigsawPiecesThatAreNotFourSided(t *testing.T) {
	dc := render.Blank(800, 400, color.Black)
	for n := range 8 {
		var outline geom.Polygon
		for k := range 240 {
			angle := 2 * math.Pi * float64(k) / 240
			radius := 60 + 16*math.Cos(float64(5+n%2*2)*angle+float64(n))
			outline = append(outline, geom.Pt(float64(100+n%4*200), float64(100+n/4*200)).Add(geom.Polar(angle).Mul(radius)))
		}
		render.Fill(dc, outline, color.White)
	}
	jigsawIn(t, scanstest.Box{Pages: []scanstest.Page{{Name: "flowers.png", Image: dc.Image()}}})
	runJigsaw(t, "solve in out").want(t, exitNoAnswer, "of an irregular cut", "no two of them fit")
}

func TestJigsawAClippedPieceIsOnlyAWarning(t *testing.T) {
	page := jigsawBox().Pages[0]
	bounds := page.Image.Bounds()
	bounds.Min.X = int(geom.Bounds(page.Outlines[0]).Min.X) + 10
	page.Image = render.Fit(page.Image, bounds.Max.X).SubImage(bounds)
	jigsawIn(t, scanstest.Box{Pages: []scanstest.Page{page}})
	runJigsaw(t, "solve in out").want(t, 0, "warning: a.png: the edge of the scan cuts piece 1;", "solution.png")
	if faults := jigsawReport(t, "out/solution.json").Pieces[0].Faults; !slices.Contains(faults, "clipped") {
		t.Error(faults)
	}
}

// cancelling is a standard output that interrupts the command when it first prints.
type cancelling func()

func (cancel cancelling) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestJigsawCtrlCBetweenScanningAndSolving(t *testing.T) {
	jigsawIn(t, jigsawBox())
	ctx, interrupt := context.WithCancel(t.Context())
	var stderr strings.Builder
	code := Run(ctx, []string{"jigsaw", "solve", "in", "out"}, nil, cancelling(interrupt), &stderr)
	outcome{code: code, stderr: stderr.String()}.want(t, exitInterrupted, "interrupted")
	if left, _ := filepath.Glob("out/solution*"); len(left) > 0 {
		t.Errorf("%v were left", left)
	}
	runJigsaw(t, "solve in out").want(t, 0, "Solved")
}

func TestJigsawFileNamesStayText(t *testing.T) {
	formula, markup := "=1+1, (é) [2].PNG", `<img src=x onerror="a">{"number":&.png`
	if runtime.GOOS == "windows" {
		markup = "a&b.png"
	}
	box := jigsawHalves(formula, markup)
	jigsawIn(t, box)
	runJigsaw(t, "solve in out --steps steps").want(t, 0)
	jigsawWantSolved(t, "out/solution.json", box.Truth)
	for _, row := range jigsawTable(t, "out/solution.csv")[1:] {
		if row[1] != "'"+formula && row[1] != markup {
			t.Errorf("the table has %q", row[1])
		}
	}
	if page := string(jigsawFile(t, "steps/index.html")); strings.Contains(page, "<img src=x") || !strings.Contains(page, "&amp;") {
		t.Error(page)
	}
}

func TestJigsawAFailedWriteLeavesNoHalfFile(t *testing.T) {
	jigsawIn(t, jigsawBox())
	jigsawPut(t, "out/solution.png/in the way", nil)
	runJigsaw(t, "solve in out").want(t, exitBadInput, "cannot write "+filepath.Join("out", "solution.png"))
	_ = filepath.WalkDir("out", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || strings.HasSuffix(path, ".tmp") {
			t.Errorf("%s was left (%v)", path, err)
		}
		return nil
	})
}
