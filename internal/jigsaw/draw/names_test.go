package draw

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"

	"puzzler/internal/render/lettering"
	"puzzler/internal/testkit"
)

func TestNamesInAnyScriptReachTheBuildSheet(t *testing.T) {
	pdftotext := testkit.Program(t, "pdftotext", "poppler-utils")
	const hebrew, unassigned = "שלום עולם", "\U0003FFFD"
	if line, ok := lettering.Shape(hebrew); !ok {
		testkit.Missing(t, "a font with Hebrew", "install one (on Debian: apt-get install fonts-dejavu-core)")
	} else if line.Width < 3 || line.Width > 6 || len(line.Segments) < 50 {
		t.Errorf("eight letters are %.1f ems wide, with %d segments", line.Width, len(line.Segments))
	}
	sheet, path := buildSheet{Fpdf: fpdf.New("P", "mm", "A4", "")}, filepath.Join(t.TempDir(), "sheet.pdf")
	sheet.AddPage()
	sheet.list("Scans", []string{"Пазл.jpg", "γρίφος.jpg", "Łódz\u0301.jpg", hebrew + ".jpg", unassigned + ".jpg"})
	if err := sheet.OutputFileAndClose(path); err != nil {
		t.Fatal(err)
	}
	text, err := exec.Command(pdftotext, "-layout", path, "-").Output()
	if got, want := strings.Join(strings.Fields(string(text)), " "), "Scans: Пазл.jpg, γρίφος.jpg, Łódź.jpg, .jpg, [U+3FFFD].jpg."; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
