package text

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzler/internal/sudoku/rules"
)

// Simple Sudoku saves a move as I (insert) or E (exclude), a cell and a digit.
var movePattern = regexp.MustCompile(`^\s*([IE])([0-7]\d|80)0*([1-9])\s*$`)

// isMap reports whether a word names each cell's region. A solution also has
// each character equally often, but its like digits never touch.
func isMap(size int, word string) bool {
	if len(word) != size*size || size == 0 || !rules.Connected(size, word) {
		return false
	}
	_, err := rules.New(size, word, false)
	return err == nil && word != strings.Repeat(word[:size], size) // which would only repeat the columns
}

func (p *Puzzle) isMap() bool {
	cells := p.Grid[:p.Size*p.Size]
	return p.Regions == "" && !slices.Contains(cells, 0) && isMap(p.Size, string(cells))
}

// amend takes a move, or a map of regions on one line, and reports whether the line was either.
func (p *Puzzle) amend(line string) bool {
	if word := strings.TrimSpace(line); isMap(p.Size, word) {
		p.Regions = word
		return true
	}
	move := movePattern.FindStringSubmatch(line)
	if move == nil || p.Size != rules.Largest {
		return false
	}
	cell, _ := strconv.Atoi(move[2]) // the pattern allows only digits
	digit := move[3][0] - '0'
	if move[1] == "I" {
		p.Grid[cell], p.Entered = digit, p.Entered.With(cell)
	} else {
		p.exclude(cell, int(digit))
	}
	return true
}

func (s *scanner) releaseIfMapped() {
	if s.held != nil && s.held.Regions != "" {
		s.release()
	}
}

// fieldsOf returns the cells of a row of any size.
func fieldsOf(line string) []string {
	if words := strings.Fields(strings.ReplaceAll(line, "|", " ")); isLargeSize(len(words)) {
		return words // which may have two digits
	}
	fields, _ := split(line)
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

// takeSquare gathers lines of one length until there are as many as each has
// cells. It reports whether the line is its own: otherwise it may be a row of nine.
func (s *scanner) takeSquare(line string) bool {
	if strings.TrimSpace(line) == "" || rulePattern.MatchString(line) && !strings.Contains(line, ". .") {
		return false
	}
	fields := fieldsOf(line)
	size := len(fields)
	if len(s.square) > 0 && len(s.square[0]) != size {
		s.square = nil
	}
	if size < rules.Smallest || size > largestNamed || slices.ContainsFunc(fields, func(field string) bool { return len(field) > 2 }) {
		s.square = nil
		return false
	}
	s.square = append(s.square, fields)
	cells := slices.Concat(s.square...)
	// A title or a spreadsheet may be as wide as a large grid, but has not so many blanks written out.
	large := isLargeSize(size) && !slices.Contains(cells, "") && 5*strings.Count(compacted(cells), ".") > len(cells) && !strings.ContainsAny(line, ",;")
	lettered := s.held != nil && s.held.Size == size && strings.Trim(compacted(fields), "!") == "" // so it may be a row of a map
	if len(s.square) < size {
		return large || lettered
	}
	switch p, small := puzzleOf(compacted(cells)); {
	case s.held != nil && s.held.Size == size && s.held.amend(strings.Join(cells, "")):
		s.rows = nil
		s.release()
	case large:
		s.emit(Puzzle{Kind: rules.KindLarge})
	case small && size < rules.Largest:
		s.rows = s.rows[:max(0, len(s.rows)-size+1)]
		s.flush()
		s.offer(p)
	default:
		s.square = s.square[1:] // the first may have been a title
		return lettered
	}
	s.square = nil
	return true
}

// compacted writes cells with one character each.
func compacted(cells []string) string {
	word := make([]byte, len(cells))
	for i, cell := range cells {
		word[i] = ".123456789.!"[valueOf(cell)]
	}
	return string(word)
}
