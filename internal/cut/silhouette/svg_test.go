package silhouette

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"puzzler/internal/cut/svg"
	"puzzler/internal/geom"
)

func file(body string) string { return `<svg viewBox="-50 -50 100 100">` + body + `</svg>` }
func path(d string) string    { return file(`<path d="` + d + `"/>`) }

// outlines gives each file's width over height, and the share of its box that it fills.
var outlines = map[string][2]float64{
	path("M0 0H20V10H0Z"):                                                   {2, 1},
	path("m0,0 20,0 0,10 -20,0z"):                                           {2, 1},
	path("M0 0L2e1 0 20 1E+1 0 10 0 0"):                                     {2, 1},
	path("M.5.5h2v1h-2z"):                                                   {2, 1},
	path("M0 0V10L10 10Z"):                                                  {1, 0.5},
	path("M0 0a5 5 0 0110 0z"):                                              {2, math.Pi / 4},
	path("M0 0A1 1 0 0 0 10 0Z"):                                            {2, math.Pi / 4},
	path("M5 0A5 5 0 1 0 0 5L0 0Z"):                                         {1, 3 * math.Pi / 16},
	path("M5 0A5 5 0 0 1 0 5L0 0Z"):                                         {1, math.Pi / 4},
	path("M0 0A10 5 90 0 1 10 0Z"):                                          {1, math.Pi / 4},
	path("M0 0Q5 10 10 0Z"):                                                 {2, 2.0 / 3},
	path("M0 0Q0 5 5 5T10 0Z"):                                              {2, 5.0 / 6},
	path("M0 0C0 3 2 5 5 5s5-2 5-5z"):                                       {2, 0.8060},
	path("M0 0H45V15H0ZM4 4h4v4z"):                                          {3, 1},
	file(`<circle cx="5" cy="5" r="1mm"/>`):                                 {1, math.Pi / 4},
	file(`<ellipse rx="30" ry="10"/>`):                                      {3, math.Pi / 4},
	file(`<rect width="20" height="10" rx="5"/>`):                           {2, 0.5 + math.Pi/8},
	file(`<rect x="-50" y="-50" width="100" height="100"/>`):                {1, 1},
	file(`<polygon points="0,0 30,0 0,10"/>`):                               {3, 0.5},
	file(`<rect x="-50" y="-50" width="100" height="100"/><circle r="9"/>`): {1, math.Pi / 4},
	file(`<defs><circle r="40"/></defs><g style="display: none"><circle r="40"/></g><rect width="2" height="1"/>`):                                        {2, 1},
	file(`<g transform="scale(3,1)"><rect transform="translate(4) rotate(90 1 1)" width="1" height="2"/></g>`):                                            {6, 1},
	file(`<rect transform="matrix(1 0 1 1 0 0),skewX(45)" width="1" height="1"/>`):                                                                        {3, 1.0 / 3},
	`<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY ns "x">]><svg xmlns="&ns;"><title>caf` + "\xe9" + `</title><circle r="1"/></svg>`: {1, math.Pi / 4},
}

func TestALoneShapeKeepsItsOwnCurve(t *testing.T) {
	for text, want := range outlines {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, saved := range []string{text, "\ufeff" + text, wide} {
			s, err := OfSVG([]byte(saved), 200)
			ring := s.Ring
			size := geom.Bounds(ring).Size()
			if aspect, fill := size.X/size.Y, ring.Area()/size.X/size.Y; err != nil || !s.Drawn || math.Abs(aspect-want[0]) > 0.002 || math.Abs(fill-want[1]) > 0.005 {
				t.Errorf("%q: aspect %.3f and fill %.3f, %v; want %.3f", text, aspect, fill, err, want)
			}
		}
	}
}

func TestLoosePartsMakeTheShapeThatIsMeant(t *testing.T) {
	const fading = `<linearGradient id="g"><stop stop-opacity=".2"/><stop offset="1"/></linearGradient>`
	for name, c := range map[string]struct {
		body, note string
		aspect     float64
	}{
		"beads make a string":        {`<circle cy="-21" r="10"/><circle r="10.1"/><circle cy="21" r="10"/>`, "up to 2%", 0.325},
		"an island stays apart":      {`<circle r="20"/><circle cy="36" r="15"/>`, "largest of 2", 1},
		"stripes make one":           {`<path d="M0 0h8.5v20H0zM10 0h8.5v20H10zM20 0h8.5v20H20zM30 0h10v20H30z"/>`, "up to 6%", 2},
		"an open line is closed":     {`<path d="M5 20H40V-20H-40V20H-5" fill="none" stroke="red"/>`, "up to 25%", 81.0 / 41},
		"a county with a leak":       {`<path d="M0 20V-20H-40V20H40V.6M40 -.6V-20H0" fill="none" stroke="red" stroke-width=".5"/>`, "up to 2%", 2},
		"a horseshoe stays open":     {`<path d="M5 20H40V-20H-40V20H-5" fill="none" stroke="red" stroke-width="8"/>`, "", 88.0 / 48},
		"threads enclose nothing":    {`<circle r="20"/><path d="M-15 0L5 48M15 0L-5 48" stroke="red" stroke-width=".1"/>`, "fine lines", 1},
		"unless they are the shape":  {`<circle r="9"/><path d="M-40 20V-20H40M40 -20V20H-40" fill="none" stroke="red" stroke-width=".1"/>`, "", 2},
		"a cut line round engraving": {`<circle r="19"/><path d="M-24 20V-20H24V20Z" fill="none" stroke="red" stroke-width=".1"/>`, "holes", 1.2},
		"a fading backdrop":          {fading + `<rect x="-40" width="80" height="30" fill="url(#g)"/><circle r="20"/>`, "background", 1},
		"a sign":                     {`<rect x="-40" y="-20" width="80" height="40"/><circle r="9"/>`, "", 2},
	} {
		s, err := OfSVG([]byte(file(c.body)), 600)
		size, notes := geom.Bounds(s.Ring).Size(), strings.Join(s.Notes, "; ")
		if err != nil || math.Abs(size.X/size.Y/c.aspect-1) > 0.03 || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: %v, %q, %v", name, size, notes, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	var comb, bomb strings.Builder
	for i := range 100 {
		fmt.Fprintf(&comb, `M%d -45h.5V45h-.5z`, i-50)
	}
	bomb.WriteString(`<circle id="a0" r="9"/>`)
	for i := range 40 {
		fmt.Fprintf(&bomb, `<g id="a%d"><use href="#a%d"/><use href="#a%[2]d"/></g>`, i+1, i)
	}
	for text, want := range map[string]string{
		"":                              "not an SVG",
		"\x89PNG\r\n":                   "not an SVG",
		"<html></html>":                 "not an SVG",
		`<svg><path d="M0 0H9V9Z"/><pa`: "cut short",
		file("<text>A</text>"):          "no shape; text is left out unless it is converted to paths",
		file(`<use id="a" href="#a"/>`): "no shape",
		path("M0 0H9Z"):                 "nothing with any area",
		path("L0 0H9V9Z"):               "does not begin with M",
		file(`<path d="M0 0L9 9" stroke="red" stroke-width=".001"/>`): "nothing with any area",
		file(strings.Repeat("<g>", 300)):                              "200 deep",
		file(bomb.String()):                                           "keep only the outline",
		path("M-50 44H50V49H-50Z" + comb.String()):                    "60 times",
		path("M0 0" + strings.Repeat("h1", 500_001) + "v900z"):        "more than 500000 curves",
		file(strings.Repeat(" ", svg.MaxBytes)):                       "larger than 16 MiB",
	} {
		if _, err := OfSVG([]byte(text), 1200); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	for body, want := range map[string]string{
		``:                                          "",
		`<text>A</text>`:                            "text is left out",
		`<g transform="spin(3)"/>`:                  `the transform "spin(3)"`,
		`<path d="M0 0H9VxZ"/>`:                     "lacks a number",
		`<path d="M0 0H9V9Z 3"/>`:                   "stray text",
		`<use href="other.svg#a"/>`:                 "is not in the file",
		`<image href="cat.png"/>`:                   "a picture is left out",
		`<circle r="5" filter="url(#f)"/>`:          "filters",
		`<circle r="5" clip-path="circle(2px)"/>`:   "the clip",
		`<rect width="200" height="9"/>`:            "off its page",
		`<flowRoot/>`:                               "<flowroot>",
		`<style>@import "a.css";</style>`:           "another file",
		`<circle cx="40" r="5"/>`:                   "largest of 2 separate parts, which has 94.1%",
		`<circle r="30" fill="none" stroke="red"/>`: "holes are filled",
	} {
		s, err := OfSVG([]byte(file(`<circle r="20"/>`+body)), 400)
		if notes := strings.Join(s.Notes, "; "); err != nil || !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%s: got %q and %v, want %q", body, notes, err, want)
		}
	}
}

func FuzzOfSVG(f *testing.F) {
	for text := range outlines {
		f.Add(text)
	}
	for _, body := range features {
		f.Add(page(body))
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := OfSVG([]byte(text), 100)
		if area := s.Ring.Area(); err == nil && !(area > 0 && area < 1e8) {
			t.Errorf("%.200q gives an outline of area %v", text, area)
		}
	})
}
