package cut_test

import (
	"math"
	"strings"
	"testing"

	"puzzler/cut"
)

var sizes = map[string]string{
	"600x400": "600x400", "600 x 400": "600x400", " 600X400 MM ": "600x400", "600×400": "600x400", "600*400": "600x400",
	"600\u00a0×\u00a0400": "600x400", "60x40cm": "600x400", "60cm x 40": "600x400", "0.6m by 40 cm": "600x400", ",6x,4m": "600x400",
	"12,5x10in": "317.5x254", `24"x18"`: "609.6x457.2", "24 x 18 inches": "609.6x457.2", "2x1ft": "609.6x304.8", "0,125x1m": "125x1000", "30cm": "300",
	`1/8"`: "3.175", "11 3/4 x 8-1/2 in": "298.5x215.9",
}

func TestParseSize(t *testing.T) {
	for text, want := range sizes {
		if got, err := cut.ParseSize(text); err != nil || got.String() != want {
			t.Errorf("%q gave %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "not a size", "600x": "not a size", "1x2x3": "not a size", "6x4yd": "not a size", "NaNxInf": "not a size",
		"1/0": "at most", "0/0": "more than 0", "0x400": "more than 0", "600x0": "more than 0", "-600x400": "more than 0", strings.Repeat("9", 400): "at most",
		"1,200x800": "could mean 1200 or 1.200",
	} {
		if got, err := cut.ParseSize(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v; want an error with %q", text, got, err, want)
		}
	}
}

func FuzzParseSize(f *testing.F) {
	for text := range sizes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		size, err := cut.ParseSize(text)
		if err != nil {
			return
		}
		if !(size.Width > 0 && size.Height >= 0) || math.IsInf(max(size.Width, size.Height), 0) {
			t.Fatalf("%q gave %+v", text, size)
		}
		if again, err := cut.ParseSize(size.String()); err != nil || again.String() != size.String() {
			t.Errorf("%s came back as %v, %v", size, again, err)
		}
	})
}
