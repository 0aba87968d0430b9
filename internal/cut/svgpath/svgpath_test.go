package svgpath

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"puzzler/internal/geom"
)

func svg(body string) string { return `<svg viewBox="0 0 100 100">` + body + `</svg>` }
func path(d string) string   { return svg(`<path d="` + d + `"/>`) }

// outlines gives each file's width over height, and the share of its box that it fills.
var outlines = map[string][2]float64{
	path("M0 0H20V10H0Z"):                                  {2, 1},
	path("m0,0 20,0 0,10 -20,0z"):                          {2, 1},
	path("M0 0L2e1 0 20 1E+1 0 10 0 0"):                    {2, 1},
	path("M.5.5h2v1h-2z"):                                  {2, 1},
	path("M0 0V10L10 10Z"):                                 {1, 0.5},
	path("M0 0a5 5 0 0110 0z"):                             {2, math.Pi / 4},
	path("M0 0A1 1 0 0 0 10 0Z"):                           {2, math.Pi / 4},
	path("M5 0A5 5 0 1 0 0 5L0 0Z"):                        {1, 3 * math.Pi / 16},
	path("M5 0A5 5 0 0 1 0 5L0 0Z"):                        {1, math.Pi / 4},
	path("M0 0A10 5 90 0 1 10 0Z"):                         {1, math.Pi / 4},
	path("M0 0Q5 10 10 0Z"):                                {2, 2.0 / 3},
	path("M0 0Q0 5 5 5T10 0Z"):                             {2, 5.0 / 6},
	path("M0 0C0 3 2 5 5 5s5-2 5-5z"):                      {2, 0.8060},
	path("M0 0H90V30H0ZM9 9h9v9z"):                         {3, 1},
	svg(`<circle cx="5" cy="5" r="1mm"/>`):                 {1, math.Pi / 4},
	svg(`<ellipse rx="30" ry="10"/>`):                      {3, math.Pi / 4},
	svg(`<rect width="20" height="10" rx="5"/>`):           {2, 0.5 + math.Pi/8},
	svg(`<rect width="100" height="100"/>`):                {1, 1},
	svg(`<polygon points="0,0 30,0 0,10"/>`):               {3, 0.5},
	svg(`<rect width="100" height="100"/><circle r="9"/>`): {1, math.Pi / 4},
	svg(`<defs><circle r="40"/></defs><g style="display: none"><circle r="40"/></g><rect width="2" height="1"/>`):                                         {2, 1},
	svg(`<g transform="scale(3,1)"><rect transform="translate(4) rotate(90 1 1)" width="1" height="2"/></g>`):                                             {6, 1},
	svg(`<rect transform="matrix(1 0 1 1 0 0),skewX(45)" width="1" height="1"/>`):                                                                         {3, 1.0 / 3},
	`<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY ns "x">]><svg xmlns="&ns;"><title>caf` + "\xe9" + `</title><circle r="1"/></svg>`: {1, math.Pi / 4},
}

func TestOutline(t *testing.T) {
	for file, want := range outlines {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, saved := range []string{file, "\ufeff" + file, wide} {
			ring, _, err := Outline(strings.NewReader(saved))
			size := geom.Bounds(ring).Size()
			if aspect, fill := size.X/size.Y, ring.Area()/size.X/size.Y; err != nil || math.Abs(aspect-want[0]) > 0.002 || math.Abs(fill-want[1]) > 0.005 {
				t.Errorf("%s: aspect %.3f and fill %.3f, %v; want %.3f", file, aspect, fill, err, want)
			}
		}
	}
}

func TestOutlineRefuses(t *testing.T) {
	var comb strings.Builder
	for i := range 400 {
		fmt.Fprintf(&comb, "L%d %d", i, 1+i%2*400)
	}
	for file, want := range map[string]string{
		"":                                   "not an SVG",
		"\x89PNG\r\n":                        "not an SVG",
		"<html></html>":                      "not an SVG",
		`<svg><path d="M0 0H9V9Z"/><pa`:      "cut short",
		svg("<text>A</text>"):                "no closed shape",
		path("M0 0H9V9"):                     "no closed shape",
		path("M0 0H9Z"):                      "no closed shape",
		path("M0 0L9 9V0L0 9Z"):              "crosses itself, 50% across and 50% down",
		path("L0 0H9V9Z"):                    "does not begin with M",
		path("M0 0H9V9Z 3"):                  "stray text",
		path("M0 0H9VxZ"):                    "lacks a number",
		path("M0 0H1e999V9Z"):                "lacks a number",
		svg(`<g transform="spin(3)"/>`):      "transform",
		svg(strings.Repeat("<g>", 300)):      "200 deep",
		path("M0 0" + comb.String() + "V0Z"): "60 times",
		path("M0 0" + strings.Repeat("h1", 10_001) + "v900z"):  "limit is 10000",
		path("M0 0" + strings.Repeat("h1", 200_001) + "v900z"): "more than 200000 curves",
		svg(strings.Repeat(" ", maxBytes)):                     "larger than 16 MiB",
	} {
		if _, _, err := Outline(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzOutline(f *testing.F) {
	for file := range outlines {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		ring, _, err := Outline(strings.NewReader(file))
		if area := ring.Area(); err == nil && !(area > 0 && area < extent*extent) {
			t.Errorf("an outline of area %v", area)
		}
	})
}
