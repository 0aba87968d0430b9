package cut

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Size is a width and a height in millimetres.
type Size struct {
	Width  float64 `json:"width_mm"`
	Height float64 `json:"height_mm"`
}

// String returns the size as ParseSize reads it, to a tenth of a millimetre.
func (s Size) String() string {
	if s.Height == 0 {
		return number(s.Width)
	}
	return number(s.Width) + "x" + number(s.Height)
}

// number writes a length briefly.
func number(v float64) string {
	if math.Abs(v) >= 10 && math.Abs(v) < 1e9 {
		v = math.Round(v*10) / 10
	}
	return strconv.FormatFloat(v, 'g', 9, 64)
}

var sizePattern = sync.OnceValue(func() *regexp.Regexp {
	const length = `((?:\d+[ -])?\d+/\d+|[-+]?(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:e[-+]?\d+)?) ?(mm|cm|m|inches|inch|in|"|″|”|ft)?`
	return regexp.MustCompile(`^` + length + `(?: ?(?:x|×|\*|by) ?` + length + `)?$`)
})

// ParseSize reads a size such as "600x400", "600 × 400 mm", "60x40cm", "12,5x10in" or
// "11 3/4 x 8in". Lengths are millimetres unless a unit follows: mm, cm, m, in or
// ft. A single length gives a Size with no Height.
func ParseSize(text string) (Size, error) {
	match := sizePattern().FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	if match == nil {
		return Size{}, fmt.Errorf("%q is not a size: write it like 600x400, 60x40cm or 24x18in", text)
	}
	// A unit given once counts for both lengths.
	if match[2] == "" {
		match[2] = match[4]
	} else if match[4] == "" {
		match[4] = match[2]
	}
	var lengths [2]float64
	for i := range lengths {
		digits, unit := match[1+2*i], match[2+2*i]
		if digits == "" {
			break
		}
		if whole, part, _ := strings.Cut(digits, ","); len(part) == 3 && strings.Trim(whole, "+-0") != "" {
			return Size{}, fmt.Errorf("%q could mean %s%s or %s.%s: write one of those", digits, whole, part, whole, part)
		}
		lengths[i] = valueOf(digits) * millimetres(unit)
		if !(lengths[i] > 0) || math.IsInf(lengths[i], 0) {
			return Size{}, fmt.Errorf("%q is not a usable size: each side must be more than 0 and at most %d mm; try 600x400", text, maxSide)
		}
	}
	return Size{lengths[0], lengths[1]}, nil
}

// valueOf reads a number that sizePattern has matched: a decimal, or a fraction as in 1/8 and 11 3/4.
func valueOf(digits string) float64 {
	top, bottom, isFraction := strings.Cut(digits, "/")
	if !isFraction {
		value, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64) // which is infinite if out of range
		return value
	}
	if gap := strings.IndexAny(top, " -"); gap >= 0 {
		return valueOf(top[:gap]) + valueOf(digits[gap+1:])
	}
	return valueOf(top) / valueOf(bottom)
}

func millimetres(unit string) float64 {
	switch unit {
	case "", "mm":
		return 1
	case "cm":
		return 10
	case "m":
		return 1000
	case "ft":
		return 304.8
	}
	return 25.4
}
