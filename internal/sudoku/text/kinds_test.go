package text

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/sudoku/rules"
	"puzzler/internal/testkit"
)

const (
	six     = "1..4.6.5..2.2....5.6..3.3....2.4.2.1"
	jigsaw  = "111222333111222333114222363144555366444555666447555696477888996777888999777888999"
	letters = "AAABBBAABBBCADDCCCDDDECCDEEEFFEEFFFF"
)

func scanOne(t *testing.T, text string) (found Puzzle) {
	t.Helper()
	count := 0
	Scan(strings.NewReader(text), func(p Puzzle, err error) bool {
		found, count = p, count+1
		if err != nil {
			t.Errorf("%v in\n%s", err, text)
		}
		return true
	})
	if count != 1 {
		t.Errorf("%d puzzles in\n%s", count, text)
	}
	return found
}

// inRows writes a word's characters in rows, with something between them.
func inRows(word string, size int, between string) (text string) {
	for row := range slices.Chunk(strings.Split(word, ""), size) {
		text += strings.Join(row, between) + "\n"
	}
	return text
}

func TestOtherKinds(t *testing.T) {
	type want struct {
		size          int
		regions, kind string
	}
	large := strings.Repeat("1.A..F.3....C..7", 16)
	for text, want := range map[string]want{
		"1..2.3....4....1":                                             {size: 4},
		inRows("1..2.3....4....1", 4, " "):                             {size: 4},
		six + " 2.5":                                                   {size: 6},
		"Medium\n" + inRows(six, 6, ""):                                {size: 6},
		inRows(strings.ReplaceAll(six, ".", "0"), 6, ","):              {size: 6},
		six + "," + letters:                                            {size: 6, regions: letters},
		sparse + " " + jigsaw:                                          {size: 9, regions: jigsaw},
		"Jigsaw\n" + sparse + "\n" + jigsaw:                            {9, jigsaw, rules.KindRegions},
		inRows(sparse, 9, "") + "\nRegions\n" + inRows(jigsaw, 9, " "): {size: 9, regions: jigsaw},
		inRows("1"+strings.Repeat(".", 35), 6, "") + "\n" + inRows(letters, 6, ""): {size: 6, regions: letters},
		"Sudoku X\n" + inRows(sparse, 9, ""):                                       {size: 9, kind: rules.KindDiagonal},
		sparse + " # diagonal":                                                     {size: 9, kind: rules.KindDiagonal},
		"# diagonal symmetry\n" + sparse:                                           {size: 9},
		"Killer level\n" + puzzle:                                                  {size: 9},
		"Killer\n" + sparse:                                                        {size: 9, kind: rules.KindKiller},
		large:                                                                      {kind: rules.KindLarge},
		inRows(large, 16, " "):                                                     {kind: rules.KindLarge},
		"1234123412341234," + puzzle:                                               {size: 9},
	} {
		if p := scanOne(t, text); p.Size != want.size || p.Regions != want.regions || p.Kind != want.kind {
			t.Errorf("size %d, regions %q and kind %q from\n%s", p.Size, p.Regions, p.Kind, text)
		}
	}
}

func TestLinks(t *testing.T) {
	zeros := strings.ReplaceAll(puzzle, ".", "0")
	for _, link := range []string{"https://example.org/play?bd=%s", "See http://example.org/%s/solve.", "www.example.org/#%s&x=1", "https://example.org/p/%s.html"} {
		if grids, errs := scanAll(fmt.Sprintf(link, zeros)); !slices.Equal(grids, []string{puzzle}) || errs != nil {
			t.Errorf("%s: %v %q", link, grids, errs)
		}
	}
}

// TestEntriesAndCandidates writes the puzzle with 4 entered in r1c3, and r1c4 down to 2 and 6.
func TestEntriesAndCandidates(t *testing.T) {
	var spaced []string
	var long, saved string
	for cell, c := range puzzle {
		list := map[int]string{2: "4", 3: "26"}[cell]
		if list == "" {
			list = strings.Replace(string(c), ".", "123456789", 1)
		}
		spaced = append(spaced, strings.Replace(list, "4", "u4", map[int]int{2: 1}[cell]))
		long += strings.Map(func(r rune) rune { return map[bool]rune{true: r, false: '.'}[strings.ContainsRune(list, r)] }, "123456789")
		saved += map[bool]string{true: "0|-|1|", false: list + map[bool]string{true: "|-|1|", false: "|-|0|"}[cell == 2]}[len(list) > 1]
	}
	var sdx []string
	for row := range slices.Chunk(spaced, 9) {
		sdx = append(sdx, strings.Join(row, " "))
	}
	const frame = "*-----------*\n"
	for name, c := range map[string]struct {
		text            string
		entered, marked bool
	}{
		"sdx":           {strings.Join(sdx, "\n"), true, true},
		"one line":      {strings.Join(spaced, " "), true, true},
		"729":           {long, false, true},
		"HoDoKu":        {":0000:x:53+4" + puzzle[3:] + ":114 314 414 514 714 814 914::", true, true},
		"plus":          {"53+4" + puzzle[3:], true, false},
		"Simple Sudoku": {frame + inRows(puzzle, 9, "") + frame + "\nI024\nE03001\nE03003\nE03004\nE03005\nE03007\nE03008\nE03009\n", true, true},
		"OpenSudoku":    {`<game data="version: 1&#10;` + saved + `" />`, true, false},
	} {
		p := scanOne(t, c.text)
		if want, _ := compact("534" + puzzle[3:]); p.Grid != want || (p.Entered == rules.Of(2)) != c.entered || (p.Candidates[3] == digitsOf("26")) != c.marked {
			t.Errorf("%s: %+v", name, p)
		}
	}
}

func TestCountsOfPuzzlesAndErrors(t *testing.T) {
	dashed := strings.ReplaceAll(sparse, ".", "-")
	for text, want := range map[string][2]int{
		`["` + puzzle + `","` + sparse + `"]`:                     {2, 0},
		puzzle[:80] + " 5":                                        {0, 1},
		inRows(puzzle[:72], 9, "") + "\n" + inRows(puzzle, 9, ""): {1, 1},
		inRows(dashed, 9, ""):                                     {1, 0},
		layout(puzzle, ".", "ccccccccc", "---------\n"):           {1, 0},
		sparse + "\n" + jigsaw:                                    {1, 1},
		strings.Repeat(".", 25):                                   {0, 1},
	} {
		if grids, errs := scanAll(text); [2]int{len(grids), len(errs)} != want {
			t.Errorf("%v %q from\n%s", grids, errs, text)
		}
	}
}

func TestRealFiles(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Data(t, "files", "text"), "*")) // the pattern is sound
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want, special := map[string][2]int{"three-on-a-line.txt": {3, 0}, "short-grid.txt": {2, 1}, "80-cells-and-rating.txt": {0, 1}}[filepath.Base(path)]
		if !special {
			want = [2]int{1, 0}
		}
		if grids, errs := scanAll(string(data)); [2]int{len(grids), len(errs)} != want {
			t.Errorf("%s: %v %q", path, grids, errs)
		}
	}
}
