package design

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"puzzler/cut"
)

// word leaves the checking of a name to the library.
func word[T ~string](text string) (T, error) { //nolint:unparam // it has the form of the other parsers
	return T(strings.ToLower(text)), nil
}

var (
	grouped   = regexp.MustCompile(`^[1-9]\d{0,2}([,.'’_\p{Zs}]\d{3})+$`)
	notDigits = regexp.MustCompile(`\D`)
)

// ungrouped returns a whole number without the marks between its thousands.
func ungrouped(text string) string {
	if grouped.MatchString(text) {
		return notDigits.ReplaceAllString(text, "")
	}
	return text
}

// Count reads a whole number as people write it: 5000, 5,000, 5.000 or 5 000.
func Count(text string) (int, error) {
	value, err := strconv.ParseFloat(ungrouped(strings.TrimSpace(text)), 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
		return 0, fmt.Errorf("%q is not a count; write a whole number", text)
	}
	return int(value), nil
}

func seed(text string) (uint64, error) {
	value, err := strconv.ParseUint(ungrouped(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a seed; write a whole number, 0 or more", text)
	}
	return value, nil
}

// number reads a number with a decimal point or comma.
func number(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return value, nil
}

// length reads millimetres, or another unit if one follows. Each setting has its own range, so any number will do.
func length(text string) (float64, error) {
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		return value, nil
	}
	if value, err := number(strings.TrimRight(text, `mcinhesft"″” `)); err == nil && value == 0 {
		return 0, nil
	}
	size, err := cut.ParseSize(text)
	if err != nil || size.Height != 0 {
		return 0, fmt.Errorf("%q is not a length; write a length like 0.2, 3mm or 0.125in", text)
	}
	return size.Width, nil
}

// area reads square millimetres, or the square of another unit, as in 2cm².
func area(text string) (float64, error) {
	digits := strings.TrimRight(text, "2²")
	unit := digits[len(strings.TrimRight(digits, "mcinft")):]
	if unit == "" {
		digits = text
	}
	digits = strings.TrimSpace(strings.TrimSuffix(digits, unit))
	if !strings.Contains(digits, ".") {
		digits = ungrouped(digits)
	}
	value, err := number(digits)
	side, unknown := length("1" + unit)
	if err != nil || unknown != nil {
		return 0, fmt.Errorf("%q is not an area; write it like 150 or 1.5cm2", text)
	}
	return value * side * side, nil
}

// fields parts a list at its commas, unless semicolons part it, which leaves commas for decimals.
func fields(text string) []string {
	parts := strings.Split(text, ",")
	if strings.Contains(text, ";") {
		parts = strings.Split(text, ";")
	}
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return parts
}

func focus(text string) (cut.Point, error) {
	parts := append(fields(strings.ReplaceAll(text, "%", "")), "")
	x, errX := number(parts[0])
	y, errY := number(parts[1])
	if errX != nil || errY != nil || len(parts) != 3 {
		return cut.Point{}, fmt.Errorf("%q is not a point; write per cent across and down, like 50,30", text)
	}
	return cut.Point{X: x/100 - 0.5, Y: y/100 - 0.5}, nil
}

var paperSizes = map[string]string{
	"a5": "148x210", "a4": "210x297", "a3": "297x420", "a2": "420x594", "letter": "8.5x11in", "legal": "8.5x14in", "tabloid": "11x17in",
}

func paper(text string) (cut.Size, error) {
	size, err := cut.ParseSize(cmp.Or(paperSizes[strings.ToLower(text)], text))
	if err != nil || size.Height == 0 {
		return size, fmt.Errorf("%q is not a paper; write a4, a3, letter, legal, tabloid or a size like 13x19in", text)
	}
	return size, nil
}

// extent reads a size, or a paper's name for that paper on its side.
func extent(text string) (cut.Size, error) {
	if paperSizes[strings.ToLower(text)] == "" {
		return cut.ParseSize(text)
	}
	upright, err := paper(text)
	return cut.Size{Width: upright.Height, Height: upright.Width}, err
}

// Grid reads a count of columns and rows, such as 25x20.
func Grid(text string) (columns, rows int, err error) {
	across, down, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", "*", "x").Replace(text), "x")
	columns, errAcross := Count(across)
	rows, errDown := Count(down)
	if errAcross != nil || errDown != nil || columns < 1 || rows < 1 {
		return 0, 0, fmt.Errorf("%q is not a count of columns and rows; write it like 25x20", text)
	}
	return columns, rows, nil
}

func (d *Design) setGrid(text string) (err error) {
	d.Puzzle.Columns, d.Puzzle.Rows, err = Grid(text)
	return err
}

func (d *Design) addText(text string) error {
	d.Puzzle.Text = append(d.Puzzle.Text, text)
	return nil
}

// addCircle reads X,Y,R. A unit that only the last has counts for all three.
func (d *Design) addCircle(text string) error {
	wrong := fmt.Errorf("%q is not a circle; write its centre and radius in mm, like 120,80,25, or in the picture's pixels, like 900,400,150px", text)
	lower := strings.ToLower(text)
	parts := fields(strings.ReplaceAll(lower, "px", ""))
	if len(parts) != 3 {
		return wrong
	}
	unitOf := func(part string) string { return strings.TrimLeft(part, "0123456789+-., ") }
	if unitOf(parts[0]) == "" && unitOf(parts[1]) == "" {
		parts[0], parts[1] = parts[0]+unitOf(parts[2]), parts[1]+unitOf(parts[2])
	}
	circle := cut.Circle{OnPicture: strings.Contains(lower, "px")}
	for i, field := range []*float64{&circle.X, &circle.Y, &circle.Radius} {
		var err error
		*field, err = length(parts[i])
		if err != nil {
			return wrong
		}
	}
	d.Puzzle.KeepWhole = append(d.Puzzle.KeepWhole, circle)
	return nil
}
