// Package design reads the generator's settings as people write them, for the command and the app alike.
package design

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"puzzler/cut"
	"puzzler/internal/picture"
)

// Source gives the files that settings name.
type Source interface {
	// Shape returns the content of an outline's or a figure's file.
	Shape(name string) ([]byte, error)
	Picture(name string) (image.Image, error)
}

// Design is a puzzle to make, and how to draw it.
type Design struct {
	Puzzle cut.Options
	Files  cut.FileOptions

	source      Source
	shaped      bool // the outline has proportions of its own
	pictureName string
	warnings    []string
}

// Parse reads settings by the names in [Settings]. One that is missing or blank keeps the
// library's default. An error is a [*cut.LimitError], which may have no value to try.
func Parse(values url.Values, source Source) (*Design, error) {
	d := &Design{source: source}
	command := []string{"puzzler jigsaw generate"}
	for _, s := range Settings {
		for _, text := range values[s.Name] {
			text = strings.TrimSpace(text)
			if text == "" {
				continue
			}
			if err := s.set(d, text); err != nil {
				return nil, &cut.LimitError{Setting: s.Name, Reason: err.Error()}
			}
			command = append(command, s.asFlag(text)...)
		}
		if s.zeroIfUnset && strings.TrimSpace(values.Get(s.Name)) == "" {
			command = append(command, s.asFlag("0")...)
		}
	}
	d.Files.Note = strings.Join(command, " ")
	return d, nil
}

var plainWord = regexp.MustCompile(`^[\w.,%][\w.,%+-]*$`)

// asFlag returns a setting as it would be typed, or nothing if it need not be.
func (s Setting) asFlag(text string) []string {
	switch {
	case text == s.Default, s.Kind == Switch && !isOn(text), s.Name == "pixels": // which changes no cut
		return nil
	case s.Kind == Switch:
		return []string{"--" + s.Name}
	case s.isFile:
		text = filepath.Base(text) // a file that is given away should not name its maker's folders
	}
	if !plainWord.MatchString(text) {
		text = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return []string{"--" + s.Name, text}
}

// Warnings returns what a person should know of the design's files, and of the puzzle that it gave.
func (d *Design) Warnings(p *cut.Puzzle) []string {
	const sharp = 100 // dots an inch
	warnings, s := slices.Clone(d.warnings), p.Summary
	if s.SmoothedUnder > 0 {
		warnings = append(warnings, fmt.Sprintf("parts of the outline under %g mm wide were smoothed away, which changed %.0f mm² (red in the preview); a larger size keeps more", s.SmoothedUnder, s.SmoothedArea))
	}
	if s.Irregularity < d.Puzzle.Irregularity {
		warnings = append(warnings, fmt.Sprintf("irregularity was lowered to %.2f to keep the count of pieces and the limits", s.Irregularity))
	}
	if d.Puzzle.Picture == nil {
		return warnings
	}
	if dpi := 25.4 * float64(p.Shown.Dx()) / s.Size.Width; dpi < sharp {
		warnings = append(warnings, fmt.Sprintf("%s will print at only %.0f dpi; use a larger picture or a smaller size", d.pictureName, dpi))
	}
	if asked := d.Puzzle.Size; !d.Puzzle.Crop && !d.shaped && s.Size.Width*s.Size.Height < 0.97*asked.Width*asked.Height {
		warnings = append(warnings, fmt.Sprintf("the puzzle has the picture's proportions, and so is %s mm; crop fills %s", s.Size, asked))
	}
	return warnings
}

func (d *Design) setOutline(name string) (err error) {
	switch strings.ToLower(name) {
	case "rect", "rectangle":
	case "ellipse":
		d.Puzzle.Outline = cut.Ellipse()
	case "circle":
		d.Puzzle.Outline, d.shaped = cut.Disc(), true
	default:
		d.shaped = true
		d.Puzzle.Outline, err = d.readShape(name, "the outline can be rect, ellipse or an SVG, PNG or JPEG file")
	}
	return err
}

func (d *Design) addFigure(name string) error {
	if strings.EqualFold(name, "all") {
		for _, name := range cut.FigureNames() {
			figure, _ := cut.BuiltInFigure(name)
			d.Puzzle.Figures = append(d.Puzzle.Figures, figure)
		}
		return nil
	}
	figure, builtIn := cut.BuiltInFigure(strings.ToLower(name))
	var err error
	if !builtIn {
		figure.Name = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		figure.Shape, err = d.readShape(name, "a figure can be an SVG, PNG or JPEG file, or one of "+strings.Join(cut.FigureNames(), ", "))
	}
	d.Puzzle.Figures = append(d.Puzzle.Figures, figure)
	return err
}

// readShape reads a drawing or traces a picture. The advice is for a file that is not there.
func (d *Design) readShape(name, advice string) (cut.Outline, error) {
	data, err := d.source.Shape(name)
	if err != nil {
		return cut.Outline{}, fmt.Errorf("%s: %w; %s", name, err, advice)
	}
	outline, err := cut.ReadOutline(bytes.NewReader(data))
	if err != nil && picture.Recognize(data) {
		img, unreadable := decodeWithAlpha(name, data)
		if unreadable != nil {
			return outline, unreadable
		}
		outline, err = cut.TraceOutline(img)
	}
	if err != nil {
		return outline, fmt.Errorf("%s: %w", name, err)
	}
	for _, warning := range outline.Warnings() {
		warning = name + ": " + warning
		if !slices.Contains(d.warnings, warning) {
			d.warnings = append(d.warnings, warning)
		}
	}
	return outline, nil
}

// decodeWithAlpha keeps a PNG's transparency, which picture.Decode lays on a backdrop.
func decodeWithAlpha(name string, data []byte) (image.Image, error) {
	img, err := picture.Decode(name, data) // which also checks the size
	if err != nil {
		return nil, err
	}
	if raw, err := png.Decode(bytes.NewReader(data)); err == nil {
		return raw, nil
	}
	return img, nil
}

func (d *Design) setPicture(name string) (err error) {
	d.pictureName = name
	d.Puzzle.Picture, err = d.source.Picture(name)
	return err
}
