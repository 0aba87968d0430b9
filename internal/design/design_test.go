package design

import (
	"errors"
	"fmt"
	"image"
	"net/url"
	"strings"
	"testing"

	"puzzler/cut"
)

type noFiles struct{}

func (noFiles) Shape(string) ([]byte, error)        { return nil, errors.New("no such file") }
func (noFiles) Picture(string) (image.Image, error) { return image.Rect(0, 0, 300, 400), nil }

func TestValuesAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		setting, texts, want string
		got                  func(*Design) any
	}{
		{"pieces", "5000|5,000|5.000|5 000|5\u202f000|5'000| 5e3 ", "5000", func(d *Design) any { return d.Puzzle.Pieces }},
		{"seed", "1234567|1,234,567", "1234567", func(d *Design) any { return d.Puzzle.Seed }},
		{"thickness", `3.175|3.175mm|0.125in|0,125 in|.125"|1/8in`, "3.175", func(d *Design) any { return d.Files.Thickness }},
		{"kerf", "0|0mm|0,0 in", "0", func(d *Design) any { return d.Files.Kerf }},
		{"min-area", "1200|1,200|1200mm²|12 cm2", "1200", func(d *Design) any { return d.Puzzle.MinArea }},
		{"min-area", "2.2|2,2", "2.2", func(d *Design) any { return d.Puzzle.MinArea }},
		{"keep-whole", "0,80,25|0, 80, 25mm|0,8,2.5cm|0;8;2,5cm", "[{0 80 25 false}]", func(d *Design) any { return d.Puzzle.KeepWhole }},
		{"keep-whole", "9,4,1px|9px,4px,1PX", "[{9 4 1 true}]", func(d *Design) any { return d.Puzzle.KeepWhole }},
		{"focus", "75,0|75%, 0%", "{0.25 -0.5}", func(d *Design) any { return d.Puzzle.Pan }},
		{"size", "A4|297x210", "297x210", func(d *Design) any { return d.Puzzle.Size }},
		{"paper", "A4|21x29.7cm", "210x297", func(d *Design) any { return d.Files.Paper }},
	} {
		for text := range strings.SplitSeq(c.texts, "|") {
			d, err := Parse(url.Values{c.setting: {text}}, noFiles{})
			if err != nil {
				t.Errorf("%s %q: %v", c.setting, text, err)
			} else if got := fmt.Sprint(c.got(d)); got != c.want {
				t.Errorf("%s %q is %s, want %s", c.setting, text, got, c.want)
			}
		}
	}
}

func TestUnclearValuesAreRefused(t *testing.T) {
	for setting, texts := range map[string]string{
		"pieces": "2.5|5,00|many", "seed": "-1", "kerf": "thin|1x2|1,000", "min-area": "2 acres", "keep-whole": "1,2|a,b,c", "focus": "50", "paper": "a9|300", "whimsy": "unicorn", "grid": "5",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			_, err := Parse(url.Values{setting: {text}}, noFiles{})
			if limit, ok := errors.AsType[*cut.LimitError](err); !ok || limit.Setting != setting {
				t.Errorf("%s %q: got %v", setting, text, err)
			}
		}
	}
}

func TestNoteIsTheCommand(t *testing.T) {
	d, err := Parse(url.Values{
		"seed": {"7"}, "style": {"voronoi"}, "irregularity": {"0.5"}, "text": {"O'Neil", ""}, "picture": {"photos/my cat.jpg"}, "tray": {"true"}, "mirror": {"false"},
	}, noFiles{})
	if want := `puzzler jigsaw generate --seed 7 --text 'O'\''Neil' --picture 'my cat.jpg' --tray --clearance 0`; err != nil || d.Files.Note != want {
		t.Errorf("got %s and %v, want %s", d.Files.Note, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1,2,3cm")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range Settings {
			_, err := Parse(url.Values{s.Name: {text}}, noFiles{})
			if _, named := errors.AsType[*cut.LimitError](err); err != nil && !named {
				t.Errorf("%s: %v", s.Name, err)
			}
		}
	})
}
