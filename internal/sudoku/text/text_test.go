package text

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

const (
	puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	// sparse has an empty first row, middle row and last column.
	sparse = "............1.5....98....6.8...6.............7...2.....6....28....419.......8..7."
)

func scanAll(text string) (grids []string, errs []string) {
	Scan(strings.NewReader(text), func(p Puzzle, err error) bool {
		if err != nil {
			errs = append(errs, err.Error())
			return true
		}
		line := make([]byte, p.Size*p.Size)
		for i, digit := range p.Grid[:len(line)] {
			line[i] = ".123456789"[digit]
		}
		grids = append(grids, string(line))
		return true
	})
	return grids, errs
}

// layout writes each row through a format with nine verbs, and a rule between the bands.
func layout(line, blank, format, rule string) string {
	var b strings.Builder
	for r := range 9 {
		if r == 3 || r == 6 {
			b.WriteString(rule)
		}
		var cells []any
		for _, c := range line[9*r:][:9] {
			cells = append(cells, strings.ReplaceAll(string(c), ".", blank))
		}
		row := strings.NewReplacer("@", fmt.Sprint(r+1), "&", string(rune('A'+r))).Replace(format)
		fmt.Fprintf(&b, strings.ReplaceAll(row, "c", "%s")+"\n", cells...)
	}
	return b.String()
}

func forms(line string) map[string]string {
	const commas, padding = "c,c,c,c,c,c,c,c,c", ",,,,,,,,\n"
	rows, csv, zeros := layout(line, ".", "ccccccccc", ""), layout(line, "", commas, ""), layout(line, "0", commas, "")
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(csv, ",", "\t"))
		return text
	}
	return map[string]string{
		"dots":             line,
		"zeros":            strings.ReplaceAll(line, ".", "0") + "\n",
		"underscores":      strings.ReplaceAll(line, ".", "_"),
		"dashes":           strings.ReplaceAll(line, ".", "-"),
		"ellipses":         strings.ReplaceAll(line, "...", "…"),
		"rated":            "  " + line + "  ED=7.2/1.2 # hard\n",
		"data set":         "id,puzzle,solution\n1,\"" + line + "\"," + strings.Repeat("123456789", 9) + "\n",
		"count first":      "1\n" + line,
		"81 fields":        strings.ReplaceAll(strings.TrimSpace(csv), "\n", ","),
		"slashes":          strings.ReplaceAll(rows, "\n", "/"),
		"rows":             rows,
		"indented":         layout(line, ".", "\tccc ccc ccc", "\n"),
		"CRLF and BOM":     "\ufeff" + strings.ReplaceAll(rows, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(rows, "\n", "\r"),
		"titled":           "Grid 01\n2024-03-01\n" + rows + "\nGood luck!\n",
		"Latin-1 title":    "Tr\xe8s difficile\n" + rows,
		"sdk":              "#Aauthor\n#D 1 2 3\n[Puzzle]\n" + rows + "[State]\n" + layout(strings.Repeat("1", 81), "", "ccccccccc", ""),
		"ss":               "*-----------*\n" + layout(line, ".", "|ccc|ccc|ccc|", "|---+---+---|\n") + "*-----------*\n",
		"old ss":           layout(line, "X", "ccc!ccc!ccc", "---!---!---\n"),
		"bars":             layout(line, "0", "c c c | c c c | c c c", "------+-------+------\n"),
		"spaced dashes":    layout(line, "-", "c c c c c c c c c", ""),
		"box drawing":      "┌───┬───┐\n" + layout(line, "·", "│ c c c │ c c c │ c c c │", "├───┼───┤\n"),
		"spaces for empty": layout(line, " ", "| c c c | c c c | c c c |", "+-------+-------+-------+\n"),
		"markdown":         "|A|B|C|D|E|F|G|H|I|\n|-|-|-|-|-|-|-|-|-|\n" + layout(line, " ", "| c | c | c | c | c | c | c | c | c |", ""),
		"labelled":         "  1 2 3 4 5 6 7 8 9\n" + layout(line, ".", "& c c c c c c c c c", ""),
		"nested lists":     "[\n" + layout(line, "0", "  [c, c, c, c, c, c, c, c, c],", "") + "]\n",
		"CSV":              csv,
		"short rows":       regexp.MustCompile(",,+\n").ReplaceAllString(strings.ReplaceAll(csv, "\n", ",\n"), ",,\n"),
		"semicolons":       "sep=;\n" + strings.ReplaceAll(csv, ",", ";"),
		"quoted":           layout(line, "", `"c","c","c","c","c","c","c","c","c"`, ""),
		"title row":        "Monday's puzzle,,,,,,,,\n" + csv,
		"numbered title":   "Sudoku,12,,,,,,,\n" + csv,
		"header row":       "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + csv,
		"numbered header":  "1,2,3,4,5,6,7,8,9\n" + csv,
		"numbered rows":    ",1,2,3,4,5,6,7,8,9\n" + layout(line, "", "@,"+commas, ""),
		"decimals":         layout(line, "0", "c,0;c,0;c,0;c,0;c,0;c,0;c,0;c,0;c,0", ""),
		"exponents":        layout(line, "0", strings.ReplaceAll(commas, "c", "cE+00"), ""),
		"remarks":          layout(line, "", commas+",done", ""),
		"padded":           "Sudoku,,\n" + padding + layout(line, "0", ","+commas+",,", padding) + padding,
		"blank lines":      strings.ReplaceAll(zeros, "\n", "\r\r\n"),
		"UTF-16":           utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
	}
}

func TestForms(t *testing.T) {
	for _, line := range []string{puzzle, sparse} {
		for name, text := range forms(line) {
			if grids, errs := scanAll(text); !slices.Equal(grids, []string{line}) || errs != nil {
				t.Errorf("%s: got %v %q from\n%s", name, grids, errs, text)
			}
		}
	}
}

func TestSeveralPuzzlesAndAnErrorBetween(t *testing.T) {
	a, b := forms(puzzle), forms(sparse)
	grids, errs := scanAll(a["rows"] + b["rows"] + puzzle[1:] + "\n" + b["CSV"] + "\n" + a["CSV"] + sparse)
	if !slices.Equal(grids, []string{puzzle, sparse, sparse, puzzle, sparse}) || len(errs) != 1 || !strings.HasPrefix(errs[0], "line 19: 80 cells") {
		t.Errorf("got %v %q", grids, errs)
	}
}

func TestErrorsNameTheLineAndCause(t *testing.T) {
	rows, csv := forms(puzzle)["rows"], forms(puzzle)["CSV"]
	for _, c := range [][2]string{
		{"", "no sudoku"},
		{"Dear diary,\nno puzzle today.\n", "no sudoku"},
		{"PK\x03\x04\x00\x00", "save a spreadsheet as CSV"},
		{"5\x003\x00.\x00", "plain text in UTF-8"},
		{strings.ReplaceAll(puzzle, ".", "\xb7"), "line 1: some of its cells are not UTF-8"},
		{strings.ReplaceAll(rows, ".", "\xb7"), "line 1: some of its cells are not UTF-8"},
		{"# note\n" + puzzle + "1", "line 2: 82 cells"},
		{strings.Replace(puzzle, "7", "q", 1), `line 1: "q" is not a digit`},
		{strings.Replace(rows, "195", "1q5", 1), `line 2: "q" is not a digit`},
		{strings.Replace(rows, "195", "15", 1), "line 2: the row has 8 cells"},
		{strings.Replace(rows, "195", "1955", 1), "line 2: the row has 10 cells"},
		{rows[10:], "line 1: the grid that starts here and ends on line 8 has 8 rows"},
		{strings.Replace(csv, "1,9,5", "1,19,5", 1), `line 2: "19" is not a digit`},
		{strings.Replace(csv, "1,9,5", "1,9,9,5,,,,1", 1), "line 2: the row has"},
		{strings.Replace(csv, "6,,,1", "#REF!,,,1", 1), `line 2: "#REF!" is not a digit`},
		{"puzzle\n5.3007E+80\n", "line 2: a spreadsheet has rounded"},
		{forms(sparse)["CSV"] + ",,,,,,,,\n", "cannot tell the grid's empty rows"},
		{strings.Repeat("1", 2*MaxLine), "line 1 is longer"},
	} {
		if grids, errs := scanAll(c[0]); len(errs) == 0 || !strings.Contains(errs[0], c[1]) || grids != nil {
			t.Errorf("%.200q: got %v %q, want %q", c[0], grids, errs, c[1])
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, text := range forms(puzzle) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		grids, errs := scanAll(text) // indexing checks that every cell is a digit
		if len(grids)+len(errs) == 0 {
			t.Error("neither a grid nor an error")
		}
		slowly := 0
		Scan(iotest.OneByteReader(strings.NewReader(text[:min(len(text), 2000)])), func(Puzzle, error) bool { slowly++; return true })
		if len(text) <= 2000 && slowly != len(grids)+len(errs) {
			t.Error("the result depends on how the text arrives")
		}
	})
}
