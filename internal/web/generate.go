package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"mime"
	"mime/multipart"
	"net/http"
	"path"
	"strconv"
	"strings"

	"puzzler/cut"
	"puzzler/internal/picture"
)

// generate returns the files of a puzzle or, if no output is named, its preview.
func (s *Server) generate(r *http.Request) (any, error) {
	return s.withUpload(r, func(_ string, data []byte) (any, error) {
		_, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
		form, err := multipart.NewReader(bytes.NewReader(data), params["boundary"]).ReadForm(mostPhotoBytes)
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "the settings must come as multipart/form-data")
		}
		f := settings{Form: form}
		options, drawing, output := f.puzzle(), f.drawing(), f.text("output")
		if output != "" && f.err == nil {
			f.err = checkName(output)
		}
		if err := cmp.Or(f.err, drawing.Check(cmp.Or(output, previewName))); err != nil {
			return nil, err
		}
		puzzle, err := cut.Generate(r.Context(), options)
		if err != nil {
			return nil, err
		}
		files, err := puzzle.Files(cmp.Or(output, previewName), drawing)
		switch {
		case err != nil:
			return nil, err
		case output == "":
			return preview(puzzle, drawing, files)
		}
		return bundle(r.Context(), output, files)
	})
}

const previewName = "puzzle.svg"

// preview returns the cut file itself, on one sheet, for the page to draw over the picture.
func preview(puzzle *cut.Puzzle, o cut.FileOptions, files []cut.File) (any, error) {
	whole, err := puzzle.Files(previewName, cut.FileOptions{Separate: o.Separate, Kerf: o.Kerf, Mirror: o.Mirror, Numbers: o.Numbers})
	if err != nil {
		return nil, err
	}
	sheets := 0
	for _, f := range files {
		sheets += min(f.Pieces, 1)
	}
	var svg strings.Builder
	err = whole[0].Write(&svg)
	return map[string]any{"summary": puzzle.Summary, "sheets": sheets, "svg": svg.String()}, err
}

// bundle returns one file as it is, and several as a ZIP archive.
func bundle(ctx context.Context, name string, files []cut.File) (file, error) {
	var buffer bytes.Buffer
	if len(files) == 1 {
		err := files[0].Write(&buffer)
		return download(name, buffer.Bytes()), err
	}
	archive := zip.NewWriter(&buffer)
	for _, f := range files {
		entry, err := archive.Create(f.Name)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return file{}, err
		}
		if err := f.Write(entry); err != nil {
			return file{}, err
		}
	}
	err := archive.Close()
	return download(strings.TrimSuffix(name, path.Ext(name))+".zip", buffer.Bytes()), err
}

// settings reads a form whose fields are named as the command's flags are, and keeps the first error.
type settings struct {
	*multipart.Form
	err error
}

func (f *settings) puzzle() cut.Options {
	seed, err := strconv.ParseUint(cmp.Or(f.text("seed"), "0"), 10, 64)
	if err != nil {
		f.reject("seed", "1", errors.New("the seed must be a whole number, 0 or more"))
	}
	return cut.Options{
		Pieces: f.count("pieces"), Size: f.size("size"), Columns: f.count("columns"), Rows: f.count("rows"), Seed: seed,
		Style: cut.Style(f.text("style")), Irregularity: f.number("irregularity"), Subdivide: f.count("subdivide"), Merge: cut.Merge(f.text("merge")),
		MinArea: f.number("min-area"), MinWidth: f.number("min-width"), MaxAspect: f.number("max-aspect"),
		Outline: f.outline(), CornerRadius: f.number("corner-radius"), Picture: f.picture(),
	}
}

func (f *settings) drawing() cut.FileOptions {
	on := func(name string) bool { return f.text(name) == "true" }
	return cut.FileOptions{
		Separate: on("separate"), Kerf: f.number("kerf"), Mirror: on("mirror"), Numbers: on("numbers"), Marks: on("marks"), Bed: f.size("bed"),
		CutColour: f.text("cut-colour"), OutlineColour: f.text("outline-colour"), EngraveColour: f.text("engrave-colour"),
		StrokeWidth: f.number("stroke-width"), Thickness: f.number("thickness"), Clearance: f.number("clearance"),
	}
}

func (f *settings) reject(setting, try string, err error) {
	if f.err == nil && err != nil {
		f.err = &cut.LimitError{Setting: setting, Reason: err.Error(), Try: try}
	}
}

func (f *settings) text(name string) string {
	if len(f.Value[name]) == 0 {
		return ""
	}
	return strings.TrimSpace(f.Value[name][0])
}

func (f *settings) number(name string) float64 {
	value, err := strconv.ParseFloat(strings.Replace(cmp.Or(f.text(name), "0"), ",", ".", 1), 64)
	if err != nil {
		f.reject(name, "", fmt.Errorf("%q is not a number", f.text(name)))
	}
	return value
}

func (f *settings) count(name string) int {
	value := f.number(name)
	if value != math.Trunc(value) || value < 0 || value > math.MaxInt32 {
		f.reject(name, "", fmt.Errorf("%q is not a count", f.text(name)))
		return 0
	}
	return int(value)
}

func (f *settings) size(name string) cut.Size {
	if f.text(name) == "" {
		return cut.Size{}
	}
	size, err := cut.ParseSize(f.text(name))
	f.reject(name, "", err)
	return size
}

// upload returns the content of a file field, or false if there is none.
func (f *settings) upload(field string) (name string, data []byte, ok bool) {
	if len(f.File[field]) == 0 {
		return "", nil, false
	}
	content, err := f.File[field][0].Open()
	if err == nil {
		defer content.Close()
		data, err = io.ReadAll(content)
	}
	f.reject(field, "", err)
	return f.File[field][0].Filename, data, err == nil
}

func (f *settings) outline() cut.Outline {
	if name, data, ok := f.upload("outline"); ok {
		outline, err := cut.ReadOutline(bytes.NewReader(data))
		if err != nil {
			f.reject("outline", "rect", fmt.Errorf("%s: %w", name, err))
		}
		return outline
	}
	switch f.text("outline") {
	case "ellipse":
		return cut.Ellipse()
	case "", "rect":
	default:
		f.reject("outline", "rect", errors.New("choose an SVG file with one closed shape"))
	}
	return cut.Outline{}
}

// picture returns the uploaded picture. A preview sends only its size, which is all that shapes the cut.
func (f *settings) picture() image.Image {
	if name, data, ok := f.upload("picture"); ok {
		img, err := picture.Decode(name, data)
		f.reject("picture", "", err)
		return img
	}
	if blank := image.Rect(0, 0, f.count("picture-width"), f.count("picture-height")); !blank.Empty() && f.text("output") == "" {
		return blank
	}
	return nil
}
