package cut_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/testkit"
)

// gradient grows redder to the right and greener downward.
func gradient(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetRGBA(x, y, color.RGBA{uint8(255 * x / width), uint8(255 * y / height), 200, 255})
		}
	}
	return img
}

func sample(t *testing.T, style cut.Style) *cut.Puzzle {
	t.Helper()
	return generate(t, cut.Options{Pieces: scale(20, 30, 60), Size: sizeFor(scale(20, 30, 60), 400), Style: style, Irregularity: 1, Subdivide: slices.Index(styles, style)})
}

type stroke struct {
	colour string
	points geom.Polygon
	closed bool
}

func strokes(t *testing.T, file cut.File) (all []stroke) {
	t.Helper()
	svg := string(content(t, file))
	paths := regexp.MustCompile(`<path fill="none" stroke="(#\w{6})" stroke-width="[\d.]+" d="M([-\d. L]+)(Z?)"/>`).FindAllStringSubmatch(svg, -1)
	if len(paths) == 0 || len(paths) != strings.Count(svg, "<path") {
		t.Fatalf("not every path is plain: %.400s", svg)
	}
	for _, m := range paths {
		s := stroke{colour: m[1], closed: m[3] == "Z"}
		for pair := range strings.SplitSeq(m[2], "L") {
			var p geom.Point
			if _, err := fmt.Sscan(pair, &p.X, &p.Y); err != nil || min(p.X, p.Y) < 0 || p.X > file.Size.Width || p.Y > file.Size.Height {
				t.Fatalf("%q is not on a sheet of %v: %v", pair, file.Size, err)
			}
			s.points = append(s.points, p)
		}
		all = append(all, s)
	}
	return all
}

// placed returns each piece on a sheet of a JSON file, by number.
func placed(t *testing.T, file cut.File) map[int]geom.Polygon {
	t.Helper()
	var document struct {
		Pieces []struct {
			Number  int
			Outline [][2]float64
		}
	}
	if err := json.Unmarshal(content(t, file), &document); err != nil {
		t.Fatal(err)
	}
	rings := map[int]geom.Polygon{}
	for _, piece := range document.Pieces {
		for _, p := range piece.Outline {
			rings[piece.Number] = append(rings[piece.Number], geom.Pt(p[0], p[1]))
		}
	}
	return rings
}

func TestSharedLinesAreCutOnceWithLittleTravelAndTheOutlineLast(t *testing.T) {
	for _, style := range styles {
		p := generate(t, cut.Options{Style: style, Irregularity: 1})
		all := strokes(t, files(t, p, "a.SVG", cut.FileOptions{CutColour: "#0f0", OutlineColour: "Magenta"})[0])
		outline := all[len(all)-1]
		length, travel := outline.points.Perimeter(), 0.0
		for i, s := range all[:len(all)-1] {
			length, travel = length+geom.Length(s.points), travel+s.points.At(-1).Dist(all[i+1].points[0])
			if s.colour != "#00ff00" || s.closed {
				t.Fatalf("%s: inner stroke %d is %s, closed %v", style, i, s.colour, s.closed)
			}
		}
		if outline.colour != "#ff00ff" || !outline.closed || math.Abs(outline.points.Perimeter()-2*(306+204)) > 0.01 {
			t.Errorf("%s: the last stroke is not the outline", style)
		}
		if math.Abs(length-p.Summary.CutLength) > 0.01 || travel > length/2 {
			t.Errorf("%s: %.2f mm of cut and %.0f of travel, for %.2f of borders", style, length, travel, p.Summary.CutLength)
		}
	}
}

func TestSeparatePiecesAreClosedApartAndLargerByTheKerf(t *testing.T) {
	for i, style := range styles {
		p, how := sample(t, style), cut.FileOptions{Separate: true, Kerf: []float64{0.15, 1, 0.25}[i]}
		drawn := strokes(t, files(t, p, "a.svg", how)[0])
		for k, s := range drawn {
			if err := polygonOf(s.points).Validate(); err != nil || !s.closed || len(drawn) != len(p.Pieces) {
				t.Fatalf("stroke %d of %d: closed %v, %v", k, len(drawn), s.closed, err)
			}
			for _, other := range drawn[:k] {
				a, b := polygonOf(s.points).Envelope(), polygonOf(other.points).Envelope()
				if gap, _ := a.Distance(b); gap < 1.9 {
					t.Fatalf("two pieces are %.2f mm apart", gap)
				}
			}
		}
		for number, grown := range placed(t, files(t, p, "a.json", how)[0]) {
			ring := ringOf(p.Pieces[number-1])
			if want := ring.Area() + ring.Perimeter()*how.Kerf/2; math.Abs(grown.Area()-want) > 0.05*(want-ring.Area()) {
				t.Errorf("piece %d has %.1f mm², want %.1f", number, grown.Area(), want)
			}
			// Sharp corners stay sharp, and so reach a little farther.
			if more := geom.Bounds(grown).Size().Sub(geom.Bounds(ring).Size()); min(more.X, more.Y) < how.Kerf-0.01 || max(more.X, more.Y) > 2*how.Kerf {
				t.Errorf("piece %d grew by %v for a kerf of %v", number, more, how.Kerf)
			}
		}
	}
}

func TestSheetsFitTheBedAndHoldEveryPieceOnce(t *testing.T) {
	for i, how := range []cut.FileOptions{
		{Bed: cut.Size{Width: 100, Height: 75}},
		{Bed: cut.Size{Width: 70, Height: 500}, Mirror: true},
		{Bed: cut.Size{Width: 90}, Separate: true},
	} {
		p := sample(t, styles[i])
		sheets, drawings, seen := files(t, p, "a.json", how), files(t, p, "a.svg", how), map[int]int{}
		for k, file := range sheets {
			if file.Size.Width > how.Bed.Width || file.Size.Height > max(how.Bed.Height, how.Bed.Width*float64(i/2)) || len(sheets) < 2 {
				t.Errorf("%s, of %d, is %v for a bed of %v", file.Name, len(sheets), file.Size, how.Bed)
			}
			rings := placed(t, file)
			checkCutOnce(t, drawings[k], rings)
			for number, ring := range rings {
				seen[number]++
				if math.Abs(ring.Area()-ringOf(p.Pieces[number-1]).Area()) > 0.1 {
					t.Errorf("piece %d changed", number)
				}
			}
		}
		for _, piece := range p.Pieces {
			if seen[piece.Number] != 1 {
				t.Errorf("piece %d is on %d sheets", piece.Number, seen[piece.Number])
			}
		}
	}
}

// checkCutOnce wants a drawing to have exactly the segments of the pieces, each once. A segment is known by the sum of its ends.
func checkCutOnce(t *testing.T, drawing cut.File, rings map[int]geom.Polygon) {
	t.Helper()
	segments, needed := map[geom.Point]int{}, map[geom.Point]int{}
	for _, s := range strokes(t, drawing) {
		for j := range s.points {
			if s.closed || j > 0 {
				segments[s.points[j].Add(s.points.At(j-1))]++
			}
		}
	}
	for _, ring := range rings {
		for j := range ring {
			needed[ring[j].Add(ring.At(j-1))] = 1
		}
	}
	if !maps.Equal(segments, needed) {
		t.Errorf("%s has %d segments, which are not its pieces' %d", drawing.Name, len(segments), len(needed))
	}
}

func TestAPuzzleIsTurnedToFitTheBed(t *testing.T) {
	got := files(t, generate(t, cut.Options{Pieces: 12, Size: cut.Size{Width: 60, Height: 100}}), "a.svg", cut.FileOptions{Bed: cut.Size{Width: 100, Height: 60}})
	if len(got) != 1 || got[0].Name != "a.svg" || got[0].Size.String() != "100x60" {
		t.Errorf("got %+v", got)
	}
}

func TestMirrorFlipsPiecesButNotNumbers(t *testing.T) {
	p, how := sample(t, cut.Voronoi), cut.FileOptions{Mirror: true, Numbers: true}
	rings := placed(t, files(t, p, "a.json", how)[0])
	marks := map[int][]geom.Polygon{}
	for _, s := range strokes(t, files(t, p, "a.svg", how)[0]) {
		for number, ring := range rings {
			if s.colour == "#000000" && !slices.ContainsFunc(s.points, func(q geom.Point) bool { return !ring.Contains(q) }) {
				marks[number] = append(marks[number], s.points)
			}
		}
	}
	for _, piece := range p.Pieces {
		was, now := ringOf(piece).Centroid(), rings[piece.Number].Centroid()
		if now.Dist(geom.Pt(p.Summary.Size.Width-was.X, was.Y)) > 0.01 {
			t.Errorf("piece %d went from %v to %v", piece.Number, was, now)
		}
		if len(marks[piece.Number]) < len(fmt.Sprint(piece.Number)) {
			t.Errorf("piece %d holds %d strokes of its number", piece.Number, len(marks[piece.Number]))
		}
	}
	if seven := marks[7][0]; seven[1].X <= seven[0].X || len(marks[6]) != 2 {
		t.Error("the 7 is back to front, or the 6 has no underline")
	}
}

func TestEachSTLPieceIsWatertight(t *testing.T) {
	for i, style := range styles {
		p, how := sample(t, style), cut.FileOptions{Thickness: 4, Clearance: []float64{0.2, 0, 0.5}[i]}
		data := content(t, files(t, p, "a.stl", how)[0])
		facets := make([]struct {
			Normal  [3]float32
			Corners [3][3]float32
			_       uint16
		}, binary.LittleEndian.Uint32(data[80:]))
		if n, err := binary.Decode(data[84:], binary.LittleEndian, facets); err != nil || 84+n != len(data) {
			t.Fatalf("the header's count does not match: %v", err)
		}
		edges, vertices, top := map[[2][3]float32]int{}, map[[3]float32]bool{}, 0.0
		for _, f := range facets {
			var flat geom.Polygon
			for k, v := range f.Corners {
				edges[[2][3]float32{v, f.Corners[(k+1)%3]}]++
				vertices[v], flat = true, append(flat, geom.Pt(float64(v[0]), float64(v[1])))
			}
			if f.Normal[2] == 1 && f.Corners[0][2] == 4 {
				top += flat.Area()
				if flat.Area() < -1e-3 {
					t.Fatalf("a top facet faces down: %v", f)
				}
			}
		}
		for e, count := range edges {
			if count != 1 || edges[[2][3]float32{e[1], e[0]}] != 1 {
				t.Fatalf("edge %v does not join exactly two facets that face the same way", e)
			}
		}
		want := 0.0
		for _, piece := range p.Pieces {
			want += ringOf(piece).Area() - ringOf(piece).Perimeter()*how.Clearance/2
		}
		if solids := (len(vertices) - len(edges)/2 + len(facets)) / 2; solids != len(p.Pieces) || math.Abs(top/want-1) > 0.002 {
			t.Errorf("%d solids with %.0f mm² on top, want %d with %.0f", solids, top, len(p.Pieces), want)
		}
	}
}

func near(c color.Color, r, g, b int) bool {
	got := color.NRGBAModel.Convert(c).(color.NRGBA)
	return got.A == 255 && math.Abs(float64(int(got.R)-r))+math.Abs(float64(int(got.G)-g))+math.Abs(float64(int(got.B)-b)) < 24
}

func TestPreviewShowsThePictureOnEachPiece(t *testing.T) {
	p := generate(t, cut.Options{Pieces: 12, Size: cut.Size{Width: 120}, Picture: gradient(300, 200), Style: cut.Grid})
	for _, how := range []cut.FileOptions{{Pixels: 400}, {Pixels: 400, Separate: true, Mirror: true}} {
		img, err := picture.Decode("a.png", content(t, files(t, p, "a.png", how)[0]))
		if err != nil || img.Bounds().Dx() != 400 {
			t.Fatal(img, err)
		}
		file := files(t, p, "a.json", how)[0]
		for number, ring := range placed(t, file) {
			at, home := ring.Centroid().Mul(400/file.Size.Width), ringOf(p.Pieces[number-1]).Centroid()
			if got := img.At(int(at.X), int(at.Y)); !near(got, int(255*home.X/120), int(255*home.Y/80), 200) {
				t.Errorf("%+v: piece %d, from %v, is %v", how, number, home, got)
			}
		}
	}
}

// rasterise draws a PDF at 2 pixels a millimetre.
func rasterise(t *testing.T, file cut.File) image.Image {
	t.Helper()
	command := exec.Command(testkit.Program(t, "pdftoppm", "poppler-utils"), "-r", "50.8", "-png", "-")
	command.Stdin = bytes.NewReader(content(t, file))
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	img, err := picture.Decode(file.Name, out)
	if err != nil {
		t.Fatal(err)
	}
	if size := img.Bounds().Size(); math.Abs(float64(size.X)-2*file.Size.Width) > 1 || math.Abs(float64(size.Y)-2*file.Size.Height) > 1 {
		t.Fatalf("%s is %v pixels, for %v mm", file.Name, size, file.Size)
	}
	return img
}

func TestPrintHasBleedAndMarksThatMatchTheCutFile(t *testing.T) {
	p := generate(t, cut.Options{Pieces: 12, Size: cut.Size{Width: 120}, Picture: gradient(300, 200)})
	both := files(t, p, "cat.pdf", cut.FileOptions{Marks: true, StrokeWidth: 1})
	if both[1].Name != "cat-print.pdf" || both[0].Size != both[1].Size || both[1].Size.String() != "144x104" {
		t.Fatalf("got %+v", both)
	}
	cuts, printed := rasterise(t, both[0]), rasterise(t, both[1])
	at := func(img image.Image, x, y float64) color.Color { return img.At(int(2*(x+12)), int(2*(y+12))) }
	if !near(at(printed, 60, 40), 127, 127, 200) || !near(at(printed, -2, 40), 4, 127, 200) || !near(at(printed, 122, 82), 250, 248, 200) {
		t.Error("the picture does not fill the puzzle and its bleed")
	}
	if !near(at(printed, -4.2, 40), 255, 255, 255) || !near(at(cuts, 0, 1), 255, 0, 0) {
		t.Error("the bleed is too wide, or the outline is out of place")
	}
	for _, mark := range []geom.Point{geom.Pt(-7.5, -7.5), geom.Pt(127.5, 87.5)} {
		if near(at(printed, mark.X, mark.Y), 255, 255, 255) || !near(at(cuts, mark.X, mark.Y), 0, 0, 0) {
			t.Errorf("no mark at %v", mark)
		}
	}
}

func TestPrintKeepsAtMost600DPI(t *testing.T) {
	p := generate(t, cut.Options{Pieces: 2, Size: cut.Size{Width: 40}, Picture: gradient(1500, 1000)})
	const want = "/Width 1087" // 46 mm with the bleed
	if !bytes.Contains(content(t, files(t, p, "a.svg", cut.FileOptions{})[1]), []byte(want)) {
		t.Errorf("the print has no %s", want)
	}
}

func TestJSONKeepsItsShape(t *testing.T) {
	keys := func(data []byte) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`"\w+":[\d[{]`).FindAllString(regexp.MustCompile(`\d`).ReplaceAllString(string(data), "0"), -1))))
	}
	fixture, err := os.ReadFile(filepath.Join("testdata", "format1.json"))
	if err != nil {
		t.Fatal(err)
	}
	got := keys(content(t, files(t, generate(t, cut.Options{Pieces: 2}), "a.json", cut.FileOptions{})[0]))
	for _, key := range keys(fixture) {
		if !slices.Contains(got, key) {
			t.Errorf("%s is gone", key)
		}
	}
}

func TestFilesRefuses(t *testing.T) {
	p := sample(t, cut.Voronoi)
	for _, c := range []struct {
		name    string
		how     cut.FileOptions
		setting string
	}{
		{"a.ai", cut.FileOptions{}, "output"},
		{"a.svg", cut.FileOptions{Kerf: 0.2}, "kerf"},
		{"a.svg", cut.FileOptions{Separate: true, Kerf: 1.5}, "kerf"},
		{"a.svg", cut.FileOptions{Separate: true, Kerf: math.NaN()}, "kerf"},
		{"a.stl", cut.FileOptions{Clearance: 1}, "clearance"},
		{"a.stl", cut.FileOptions{Thickness: -1}, "thickness"},
		{"a.svg", cut.FileOptions{Bed: cut.Size{Width: -1}}, "bed"},
		{"a.svg", cut.FileOptions{Bed: cut.Size{Width: 10, Height: 10}}, "bed"},
		{"a.svg", cut.FileOptions{Marks: true, Separate: true}, "marks"},
		{"a.svg", cut.FileOptions{CutColour: `"/><b>`}, "cut-colour"},
		{"a.png", cut.FileOptions{Pixels: 1 << 20}, "pixels"},
	} {
		_, err := p.Files(c.name, c.how)
		limit, ok := errors.AsType[*cut.LimitError](err)
		if !ok || limit.Setting != c.setting {
			t.Errorf("%s %+v: got %v, want a limit on %s", c.name, c.how, err, c.setting)
		} else if c.setting == "bed" {
			c.how.Bed, _ = cut.ParseSize(limit.Try)
			files(t, p, c.name, c.how)
		}
	}
	if _, err := new(cut.Puzzle).Files("a.svg", cut.FileOptions{}); err == nil {
		t.Error("an empty puzzle gave files")
	}
}
