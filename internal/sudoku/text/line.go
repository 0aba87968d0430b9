package text

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

type lineKind int

const (
	idleLine  lineKind = iota // blank, a comment or a rule
	titleLine                 // words, which end any grid before them
	rowLine
	wholeLine
	badLine
)

// Besides 0 to 9, a cell of a row may be:
const (
	void  = 10 // a field with nothing in it: an empty cell, or a spreadsheet's padding
	label = 11 // anything else, which only a row's name may be
)

// nearlyWhole cells are a mistyped puzzle, whatever else is on their line.
const nearlyWhole = 60

const (
	blanks  = ".0_*xX?-"
	spacers = " \t|!:+/[](){}\"',;"
)

var (
	sectionPattern = regexp.MustCompile(`^\[[a-z]+\]$`)
	rulePattern    = regexp.MustCompile(`^[-=_~+*|.:'!/\\ \t]*(--|==|~~|__________|- - -|-:?\|:?-)[-=_~+*|.:'!/\\ \t]*$`)
	datePattern    = regexp.MustCompile(`^\s*(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d\d\.\d\d\.\d{4})[\s,;]*$`)
	// A spreadsheet may write a digit as 5.0, 5,00, 05, +5 or 5E+00.
	numberPattern       = regexp.MustCompile(`^[+']?0*(\d)(?:[.,]0+)?(?:[eE]\+?0+)?$`)
	formulaErrorPattern = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)
	garbledPattern      = regexp.MustCompile(`^[\x{FFFD}\d\s.,;|_*-]{3,}$`)
	roundedPattern      = regexp.MustCompile(`\d[.,]\d+[eE]\+[67]\d|\d[.,]\d+[eE]\+80`)
)

// cellValues maps a byte to its digit, or to label.
var cellValues = func() (values [256]uint8) {
	for c := range values {
		values[c] = label
	}
	for digit := range 10 {
		values['0'+digit] = uint8(digit)
	}
	for _, c := range blanks {
		values[c] = 0
	}
	return values
}()

// compact reads a puzzle written as exactly 81 characters.
func compact[T string | []byte](line T) (g grid, ok bool) {
	if len(line) != len(g) || line[0] == '-' && strings.Trim(string(line), "-") == "" {
		return g, false
	}
	var highest uint8
	for i := range g {
		g[i] = cellValues[line[i]]
		highest = max(highest, g[i])
	}
	return g, highest <= 9
}

// tidy drops comments, and undoes what word processors and other keyboards do to plain characters.
func tidy(line string) string {
	line = strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～': // full width
			return r - '！' + '!'
		case strings.ContainsRune("\ufeff\u200b\u200e\u200f\x1a", r):
			return -1
		case r != '\t' && unicode.IsSpace(r):
			return ' '
		case strings.ContainsRune("·•□○", r):
			return '.'
		case strings.ContainsRune("│┃║¦", r):
			return '|'
		case strings.ContainsRune("“”", r):
			return '"'
		case strings.ContainsRune("–—−", r):
			return '-'
		case r >= '─' && r <= '╿':
			return '='
		}
		return r
	}, strings.ReplaceAll(line, "…", "..."))
	if start := strings.TrimLeft(line, ` "`); strings.HasPrefix(start, "#") && !formulaErrorPattern.MatchString(start) || strings.HasPrefix(start, "%") {
		return ""
	}
	line, _, _ = strings.Cut(line, " #")
	if !strings.Contains(line, "://") {
		line, _, _ = strings.Cut(line, "//")
	}
	return line
}

// classify returns a line's cells if it has any. For a row, the error says what
// is wrong with it should it turn out to be part of a grid.
func classify(line string) (lineKind, []uint8, error) {
	if strings.Trim(line, " []{}") == "" {
		return idleLine, nil, nil
	}
	for _, word := range wordsOf(line) {
		if len(word) >= nearlyWhole && strings.Trim(word, "-_*") != "" && isCells(word) {
			return badLine, nil, fmt.Errorf("%d cells, where a puzzle has 81 and a row has 9", len(word))
		}
	}
	if garbledPattern.MatchString(line) && strings.ContainsRune(line, unicode.ReplacementChar) {
		return badLine, nil, errors.New("some of its cells are not UTF-8; save the file as UTF-8, or write . for an empty cell")
	}
	if roundedPattern.MatchString(line) {
		return badLine, nil, fmt.Errorf("a spreadsheet has rounded the puzzle to %.20s; format the column as text, or write . for an empty cell", roundedPattern.FindString(line))
	}
	if datePattern.MatchString(line) {
		return titleLine, nil, nil
	}
	if rulePattern.MatchString(line) && !isDashRow(line) {
		return idleLine, nil, nil
	}
	fields, delimited := split(line)
	cells, words := make([]uint8, len(fields)), 0
	var err error
	for i, field := range fields {
		cells[i] = valueOf(field)
		if cells[i] == label {
			words++
			err = fmt.Errorf("%.20q is not a digit from 1 to 9; write . or 0 for an empty cell", field)
		}
	}
	return judge(cells, words, delimited, err)
}

// isDashRow tells an empty row, written with dashes, from a rule.
func isDashRow(line string) bool {
	return strings.Count(line, "-") == 9 && strings.Trim(line, "- \t|") == "" && strings.Contains(line, "- -")
}

func judge(cells []uint8, words int, delimited bool, err error) (lineKind, []uint8, error) {
	const (
		shortestRow  = 6  // fewer cells are a count or a page number
		widestSpread = 40 // columns of a spreadsheet that a grid may lie within
	)
	for len(cells) > 81 && cells[len(cells)-1] == void {
		cells = cells[:len(cells)-1]
	}
	known := len(cells) - words - count(cells, void)
	switch {
	case len(cells) == 81 && words == 0:
		for i, cell := range cells {
			cells[i] = cell % void
		}
		return wholeLine, cells, nil
	case words > 0 && known >= nearlyWhole:
		return badLine, nil, err
	case words > known && (words > 1 || known == 0 && cells[0] == label && !delimited) || !delimited && words > 1:
		return titleLine, nil, nil
	case len(cells) > widestSpread && known > 9 || !delimited && len(cells) > 12:
		return badLine, nil, fmt.Errorf("%d cells, where a puzzle has 81 and a row has 9", len(cells))
	case !delimited && len(cells) < shortestRow:
		return idleLine, nil, nil
	}
	return rowLine, cells, err
}

func count(cells []uint8, value uint8) (n int) {
	for _, cell := range cells {
		if cell == value {
			n++
		}
	}
	return n
}

func valueOf(field string) uint8 {
	field = strings.Trim(field, " \t\"'[]()")
	switch strings.ToLower(field) {
	case "":
		return void
	case "na", "n/a", "#n/a", "nan", "null", "none":
		return 0
	}
	if len(field) == 1 {
		return cellValues[field[0]]
	}
	if number := numberPattern.FindStringSubmatch(field); number != nil {
		return number[1][0] - '0'
	}
	return label
}

// split returns a line's fields, and whether a delimiter parts them, in which case they may be empty.
func split(line string) (fields []string, delimited bool) {
	for _, delimiter := range "\t;," {
		if !strings.ContainsRune(line, delimiter) || strings.ContainsAny(line, "[{") {
			continue
		}
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes = delimiter, true
		record, err := reader.Read()
		// A tab may only indent a row, and commas may only part its boxes.
		grouped := slices.ContainsFunc(record, func(field string) bool {
			return valueOf(field) == label && len(field) >= 3 && strings.Trim(field, blanks+spacers+"123456789") == ""
		})
		if err == nil && (!grouped || len(record) >= 9) {
			return record, true
		}
	}
	if boxes := strings.Split(line, "|"); len(boxes) > 2 {
		if fields := barred(boxes); fields != nil {
			return fields, true
		}
	}
	for _, r := range line {
		if !strings.ContainsRune(spacers, r) {
			fields = append(fields, string(r))
		}
	}
	return fields, false
}

// barred reads a row that shows empty cells as spaces: with a bar between all
// cells, or between boxes of evenly spaced ones. It returns nil for any other.
func barred(boxes []string) (fields []string) {
	boxes = slices.DeleteFunc(boxes, func(box string) bool { return box == "" })
	for len(boxes) > 3 && len(boxes) != 9 && strings.TrimSpace(boxes[len(boxes)-1]) == "" {
		boxes = boxes[:len(boxes)-1]
	}
	if len(boxes)%3 == 1 && strings.TrimSpace(boxes[0]) == "" {
		boxes = boxes[1:]
	}
	if len(boxes) == 9 {
		return boxes
	}
	for _, box := range boxes {
		if len(boxes) != 3 || len(box) != 7 || string([]byte{box[0], box[2], box[4], box[6]}) != "    " {
			return nil
		}
		fields = append(fields, box[1:2], box[3:4], box[5:6])
	}
	return fields
}
