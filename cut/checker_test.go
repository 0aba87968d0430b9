package cut_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"puzzler/cut"
	"puzzler/internal/testkit"
)

// checkerReport is what check-cutfile, an independent program, finds by cutting a file as a laser would.
// That program is not published, so these tests skip without it; the property tests check the same rules in Go.
type checkerReport struct {
	Units  string  `json:"declared_units"`
	Aspect float64 `json:"worst_aspect"`
	Spike  float64 `json:"longest_spike_mm"`
	Length float64 `json:"cut_length_mm"`
	Travel float64 `json:"travel_mm"`
}

func checker(t *testing.T) string {
	t.Helper()
	tool := filepath.Join(testkit.Data(t), "..", "tools", "check-cutfile")
	if _, err := os.Stat(tool); err != nil {
		t.Skip("check-cutfile, which is not published, is not in the tools folder beside " + testkit.DataVariable)
	}
	if exec.Command(tool, "--help").Run() != nil {
		testkit.Missing(t, "what check-cutfile imports", "install Debian's python3-shapely and python3-ezdxf")
	}
	return tool
}

func runChecker(t *testing.T, tool string, file cut.File) checkerReport {
	t.Helper()
	path := filepath.Join(t.TempDir(), file.Name)
	if err := os.WriteFile(path, content(t, file), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(tool, path, "--pieces", fmt.Sprint(file.Pieces), "--size", fmt.Sprint(file.Size.Width), fmt.Sprint(file.Size.Height),
		"--max-aspect", "3", "--max-spike", "4").Output()
	var report checkerReport
	if err != nil || json.Unmarshal(out, &report) != nil || report.Units != "mm" {
		t.Fatalf("%s: %v\n%s", file.Name, err, out)
	}
	return report
}

// TestChecker runs an even sample of the whole matrix of settings, or all of
// it, in both formats, with as many seeds for each as PUZZLER_CUT_SEEDS says.
func TestChecker(t *testing.T) {
	tool := checker(t)
	seeds, sample := 1, map[int]int{12: scale(7, 7, 5), 100: scale(17, 17, 7)} // one in so many
	if _, err := fmt.Sscan(os.Getenv("PUZZLER_CUT_SEEDS"), &seeds); err == nil {
		sample = nil
	}
	for _, pieces := range []int{12, 100, 1000, 2000} {
		for i := range 18 * seeds {
			names := []string{"a.svg", "a.dxf"}
			every := sample[pieces]
			if sample != nil {
				if every == 0 || i%every != 0 {
					continue
				}
				names = names[i/every%2:][:1]
			}
			o := cut.Options{Pieces: pieces, Size: sizeFor(pieces, 400), Style: styles[i%3], Irregularity: float64(i / 3 % 2), Subdivide: i / 6 % 3, Seed: uint64(pieces + i)}
			t.Run(fmt.Sprintf("%d/%s-irregularity%v-subdivide%d-seed%d", pieces, o.Style, o.Irregularity, o.Subdivide, o.Seed), func(t *testing.T) {
				t.Parallel()
				p := generate(t, o)
				if p.Summary.Pieces != pieces || p.Summary.Size != o.Size || p.Summary.Irregularity != o.Irregularity {
					t.Errorf("got %+v", p.Summary)
				}
				for _, name := range names {
					r := runChecker(t, tool, files(t, p, name, cut.FileOptions{})[0])
					t.Logf("%s: travel %.3f aspect %.2f spike %.1f", name, r.Travel/r.Length, r.Aspect, r.Spike)
					if pieces >= 100 && r.Travel > r.Length/2 {
						t.Errorf("%s: %.0f mm of travel for %.0f mm of cut", name, r.Travel, r.Length)
					}
				}
			})
		}
	}
}

func TestCheckerPassesOtherOutlinesAndSheets(t *testing.T) {
	tool := checker(t)
	testkit.Long(t)
	for i, o := range []cut.Options{{Outline: heart(t)}, {Outline: cut.Ellipse(), Style: cut.Grid}, {CornerRadius: 15, Style: cut.Hex}} {
		o.Pieces, o.Irregularity = 40, 0.5
		how := []cut.FileOptions{{Mirror: true}, {Bed: cut.Size{Width: 200, Height: 130}}, {Separate: true, Kerf: 0.2}}[i]
		for _, file := range files(t, generate(t, o), "a.svg", how) {
			runChecker(t, tool, file)
		}
	}
}

func TestCheckerPassesGifts(t *testing.T) {
	tool := checker(t)
	testkit.Long(t)
	for seed := range uint64(4) {
		o := giftOptions(t, rand.New(rand.NewPCG(seed, 3)))
		for _, file := range files(t, generate(t, o), []string{"a.svg", "a.dxf"}[seed%2], cut.FileOptions{Tray: true})[:2] {
			path := filepath.Join(t.TempDir(), file.Name)
			if err := os.WriteFile(path, content(t, file), 0o600); err != nil {
				t.Fatal(err)
			}
			faces := cmp.Or(file.Pieces, 2) // a frame, and what is cut out of it
			if out, err := exec.Command(tool, path, "--pieces", fmt.Sprint(faces), "--min-width", fmt.Sprint(o.MinWidth)).CombinedOutput(); err != nil {
				t.Errorf("seed %d, %s: %v\n%s", seed, file.Name, err, out)
			}
		}
	}
}

// The shapes are those that librsvg draws: each one's width over its height, and the share of its box that it fills.
func TestRealOutlines(t *testing.T) {
	folder := testkit.Data(t, "outlines")
	testkit.Long(t)
	for name, want := range map[string][2]float64{
		"aspect-none":               {2.01, 0.70},
		"cat":                       {1.04, 0.48},
		"clip":                      {1.00, 0.70},
		"css-transform":             {2.01, 0.70},
		"dinosaur":                  {0.91, 0.30},
		"duck":                      {0.98, 0.68},
		"filled-unclosed-with-hole": {1.06, 0.50},
		"filled-unclosed":           {1.06, 0.50},
		"illustrator-hidden-layer":  {1.00, 0.70},
		"map-fr":                    {0.97, 0.58},
		"map-gb":                    {0.53, 0.42},
		"map-tx":                    {1.05, 0.47},
		"nested":                    {1.00, 0.70},
		"owl":                       {0.67, 0.82},
		"use-with-detail":           {1.00, 0.70},
		"visibility-hidden":         {1.00, 0.70},
	} {
		data, err := os.ReadFile(filepath.Join(folder, name+".svg"))
		if err != nil {
			t.Fatal(err)
		}
		outline, err := cut.ReadOutline(bytes.NewReader(data))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		p, area := checkPromises(t, cut.Options{Pieces: 40, Size: cut.Size{Width: 300}, Outline: outline, Irregularity: 0.5, MinWidth: 2, MaxAspect: 3}), 0.0
		for _, piece := range p.Pieces {
			area += ringOf(piece).Area()
		}
		size := p.Summary.Size
		if aspect, fill := size.Width/size.Height, area/size.Width/size.Height; math.Abs(aspect/want[0]-1) > 0.04 || math.Abs(fill/want[1]-1) > 0.05 {
			t.Errorf("%s: aspect %.2f and fill %.2f, want %.2f", name, aspect, fill, want)
		}
	}
}
