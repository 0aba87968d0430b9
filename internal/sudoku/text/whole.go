package text

import (
	"regexp"
	"slices"
	"strings"

	"puzzler/internal/sudoku/rules"
)

var (
	linkPattern       = regexp.MustCompile(`(?i)\b(https?://|[a-z][a-z0-9.-]*\.[a-z]{2,}/)\S+`)
	linkCellsPattern  = regexp.MustCompile(`[0-9.]{81,}`)
	hodokuPattern     = regexp.MustCompile(`^\s*:\d{4}[^:]*:[^:]*:([0-9.+]+):([1-9 ]*):`)
	openSudokuPattern = regexp.MustCompile(`version: \d(?:&#10;|\\n)((?:\d\|[-\d,]*\|[01]\|){81})`)
	markedCellPattern = regexp.MustCompile(`^[u+]?1?2?3?4?5?6?7?8?9?$`)
	mapTitlePattern   = regexp.MustCompile(`(?i)region|shape|layout|map`)
)

var kindPatterns = []struct {
	kind    string
	pattern *regexp.Regexp
}{
	{rules.KindKiller, regexp.MustCompile(`(?i)killer`)},
	{rules.KindSamurai, regexp.MustCompile(`(?i)samurai`)},
	{rules.KindOther, regexp.MustCompile(`(?i)windoku|hyper[- ]?sudoku`)},
	{rules.KindRegions, regexp.MustCompile(`(?i)jigsaw|irregular|squiggly`)},
	{rules.KindDiagonal, regexp.MustCompile(`(?i)sudoku[- _]?x\b|\bx[- ]sudoku|diagonals?\b\s*($|[^s\s]|sudoku)`)},
}

// kindNamed returns the kind of sudoku that a line speaks of, or "".
func kindNamed(line string) string {
	if !strings.ContainsAny(line, "iuIU") { // every name has one, and lines of digits are many
		return ""
	}
	for _, k := range kindPatterns {
		if k.pattern.MatchString(line) {
			return k.kind
		}
	}
	return ""
}

func wordsOf(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,;:|#=\"'[]", r) })
}

func isCells(word string) bool {
	return !slices.ContainsFunc([]byte(word), func(c byte) bool { return cellValues[c] > 9 })
}

// puzzlesIn returns the puzzles that a line holds whole.
func puzzlesIn(line string) (puzzles []Puzzle) {
	const shortest = rules.Smallest * rules.Smallest
	if len(line) < shortest {
		return nil
	}
	if strings.Contains(line, "version: ") {
		for _, match := range openSudokuPattern.FindAllStringSubmatch(line, -1) {
			puzzles = append(puzzles, openSudoku(match[1]))
		}
	}
	if match := hodokuPattern.FindStringSubmatch(line); match != nil {
		if p, ok := puzzleOf(match[1]); ok {
			for word := range strings.FieldsSeq(match[2]) {
				if len(word) == 3 {
					p.exclude(9*int(word[1]-'1')+int(word[2]-'1'), int(word[0]-'0'))
				}
			}
			return []Puzzle{p}
		}
	}
	if strings.Contains(line, "/") {
		line = linkPattern.ReplaceAllStringFunc(line, cellsOfLink)
	}
	words := wordsOf(line)
	for i, word := range words {
		var last *Puzzle
		if len(puzzles) > 0 {
			last = &puzzles[len(puzzles)-1]
		}
		if last != nil && last.Regions == "" && isMap(last.Size, word) {
			last.Regions = word
			continue
		}
		// A short word is a grid only where it stands first: elsewhere it may be a number.
		p, ok := puzzleOf(word)
		if ok && (p.Size == rules.Largest || i == 0) && (last == nil || !p.continues(last)) {
			puzzles = append(puzzles, p)
		}
	}
	if p, ok := pencilMarks(line, len(grid{})); ok && puzzles == nil {
		return []Puzzle{p}
	}
	// A number that comes before a whole puzzle only looks like a small one.
	if len(puzzles) > 1 && puzzles[0].Size < rules.Largest {
		return puzzles[1:]
	}
	return puzzles
}

func cellsOfLink(link string) string {
	var words []string
	for _, run := range linkCellsPattern.FindAllString(link, -1) {
		if len(run) == len(grid{})+1 { // with the dot of a file's ending, or of a sentence
			run = strings.TrimSuffix(run, ".")
		}
		words = append(words, run)
	}
	return strings.Join(words, " ")
}

// continues reports whether a grid is another's solution, or a state on the way there.
func (p *Puzzle) continues(other *Puzzle) bool {
	if p.Size != other.Size {
		return false
	}
	for cell, digit := range other.Grid {
		if digit != 0 && p.Grid[cell] != digit {
			return !slices.Contains(p.Grid[:p.Size*p.Size], 0)
		}
	}
	return p.Grid != other.Grid
}

// puzzleOf reads a word with a character for each cell, or for each candidate. A + marks an entry.
func puzzleOf(word string) (p Puzzle, ok bool) {
	cells := strings.ReplaceAll(word, "+", "")
	if strings.Trim(cells, "-") == "" || len(cells) != len(grid{}) && strings.Trim(cells, "-_*") == "" { // a rule
		return p, false
	}
	if len(cells) == 9*len(grid{}) && isCells(cells) {
		p.Size = rules.Largest
		for cell := range p.Grid {
			p.mark(cell, cells[9*cell:][:9])
		}
		return p, true
	}
	for p.Size*p.Size < len(cells) {
		p.Size++
	}
	if p.Size*p.Size != len(cells) || p.Size < rules.Smallest {
		return p, false
	}
	if p.Size > rules.Largest {
		return Puzzle{Kind: rules.KindLarge}, isLargeSize(p.Size) && strings.ContainsAny(cells, blanks) && !strings.ContainsAny(cells, "/()")
	}
	cell := 0
	for _, c := range []byte(word) {
		if c == '+' {
			p.Entered = p.Entered.With(cell)
			continue
		}
		if int(cellValues[c]) > p.Size {
			return p, false
		}
		p.Grid[cell] = cellValues[c]
		cell++
	}
	return p, true
}

// largestNamed is the most cells a side of a grid that is recognised.
const largestNamed = 25

func isLargeSize(size int) bool { return size == 12 || size == 16 || size == largestNamed }

// mark sets a cell from a list of its candidates. One alone is its digit.
func (p *Puzzle) mark(cell int, list string) {
	digits := digitsOf(list)
	if digits.Count() == 1 {
		p.Grid[cell] = uint8(digits.First())
	} else {
		p.Candidates[cell] = digits
	}
}

func digitsOf(list string) (digits rules.Digits) {
	for _, c := range []byte(list) {
		if c >= '1' && c <= '9' {
			digits |= 1 << (c - '0')
		}
	}
	return digits
}

func (p *Puzzle) exclude(cell, digit int) {
	if p.Candidates[cell] == 0 {
		p.Candidates[cell] = rules.Classic.Digits
	}
	p.Candidates[cell] = p.Candidates[cell].Without(digit)
}

// pencilMarks reads a line that lists the candidates of so many cells. SudoCue puts u before an entry.
func pencilMarks(line string, cells int) (p Puzzle, ok bool) {
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t|", r) })
	if len(words) != cells {
		return p, false
	}
	p.Size = rules.Largest
	for cell, word := range words {
		if !markedCellPattern.MatchString(word) || digitsOf(word) == 0 {
			return p, false
		}
		p.mark(cell, word)
		if word[0] == 'u' || word[0] == '+' {
			p.Entered = p.Entered.With(cell)
		}
		ok = ok || len(word) > 1
	}
	return p, ok
}

// openSudoku reads a saved game: each cell's digit, notes, and whether the player may change it.
// The notes are the player's own jottings, not a full list of candidates.
func openSudoku(data string) Puzzle {
	p, fields := classic(grid{}), strings.Split(data, "|")
	for cell := range p.Grid {
		p.Grid[cell] = fields[3*cell][0] - '0'
		if p.Grid[cell] != 0 && fields[3*cell+2] == "1" {
			p.Entered = p.Entered.With(cell)
		}
	}
	return p
}
