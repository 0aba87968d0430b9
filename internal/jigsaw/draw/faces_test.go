package draw

import (
	"image"
	"os/exec"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/render"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/testkit"
)

func TestAPieceThatLiesFaceDown(t *testing.T) {
	o := scans.Options{Rows: 3, Cols: 4, PieceSize: 80, Seed: 2}
	down := scanstest.New(o).Only(func(p scans.Piece) bool { return p.Row == 1 && p.Col == 2 })
	o.Face = scans.Fronts
	up := scanstest.New(o).Only(func(p scans.Piece) bool { return p.Row != 1 || p.Col != 1 })
	var pages []*puzzle.Scan
	for _, page := range down.With(up).Pages {
		scan, _, err := puzzle.Extract(t.Context(), page.Image, puzzle.ScanOptions{})
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, scan)
	}
	z, err := puzzle.Collect(t.Context(), pages, puzzle.Numbering{})
	if err != nil || !z.IsTurnedOver(0) {
		t.Fatalf("the first piece is not turned over: %v", err)
	}

	t.Run("is located as it lies", func(t *testing.T) {
		_, toPicture := overview(pages[0])
		img := Locate(z, 0)
		for _, at := range down.Pages[0].Outlines[0].Map(toPicture.Apply) {
			if pixel := image.Pt(int(at.X+0.5), int(at.Y+0.5)); img.At(pixel.X, pixel.Y) != img.ColorModel().Convert(render.Yellow) {
				t.Fatalf("its outline is not drawn at %v", pixel)
			}
		}
	})
	t.Run("is turned over only if the others are not", func(t *testing.T) {
		pdftotext := testkit.Program(t, "pdftotext", "poppler-utils")
		s := &solve.Solution{Puzzle: z, Layout: layout.New(make([]layout.Placement, len(z.Pieces)), nil)}
		for mirror, want := range map[bool]string{false: "turn these over from left to right first: 1.", true: "do not turn these over: 1."} {
			var sheet strings.Builder
			if err := BuildSheet(&sheet, s, mirror); err != nil {
				t.Fatal(err)
			}
			read := exec.Command(pdftotext, "-layout", "-", "-")
			read.Stdin = strings.NewReader(sheet.String())
			text, err := read.Output()
			if err != nil || !strings.Contains(string(text), want) {
				t.Errorf("mirror %v: %v: %s", mirror, err, text)
			}
		}
	})
}
