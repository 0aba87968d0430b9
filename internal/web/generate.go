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
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"puzzler/cut"
	"puzzler/internal/design"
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
		d, err := readDesign(form)
		if err != nil {
			return nil, err
		}
		output := strings.TrimSpace(url.Values(form.Value).Get("output"))
		if output != "" {
			err = checkName(output)
		}
		if err := cmp.Or(err, d.Files.Check(cmp.Or(output, previewName))); err != nil {
			return nil, err
		}
		puzzle, err := cut.Generate(r.Context(), d.Puzzle)
		if err != nil {
			return nil, err
		}
		files, err := puzzle.Files(cmp.Or(output, previewName), d.Files)
		switch {
		case err != nil:
			return nil, err
		case output == "":
			return previewOf(d, puzzle, files)
		}
		return bundle(r.Context(), output, files)
	})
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
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return file{}, err
		}
		if err := f.Write(entry); err != nil {
			return file{}, err
		}
	}
	err := archive.Close()
	return download(strings.TrimSuffix(name, path.Ext(name))+".zip", buffer.Bytes()), err
}

// readDesign reads a form whose fields are named as the command's flags are. A file stands in the field that would name it.
func readDesign(form *multipart.Form) (*design.Design, error) {
	values, files := url.Values(maps.Clone(form.Value)), &designFiles{}
	values.Del("picture")
	for _, field := range []string{"outline", "whimsy", "picture"} {
		for _, header := range form.File[field] {
			if field != "whimsy" {
				values.Del(field)
			}
			values.Add(field, header.Filename)
			files.uploads = append(files.uploads, header)
		}
	}
	if values.Get("outline") == "file" {
		return nil, &cut.LimitError{Setting: "outline", Reason: "choose an SVG, PNG or JPEG file for the outline", Try: "rect"}
	}
	counts := map[string]int{}
	for _, name := range []string{"columns", "rows", "picture-width", "picture-height"} {
		var err error
		counts[name], err = design.Count(cmp.Or(strings.TrimSpace(values.Get(name)), "0"))
		if err != nil {
			return nil, &cut.LimitError{Setting: name, Reason: err.Error()}
		}
	}
	if counts["columns"] != 0 || counts["rows"] != 0 {
		values.Set("grid", fmt.Sprintf("%dx%d", counts["columns"], counts["rows"]))
	}
	// A preview sends only the picture's size and name, which is all that it needs.
	files.blank = image.Rect(0, 0, counts["picture-width"], counts["picture-height"])
	if !values.Has("picture") && !files.blank.Empty() && values.Get("output") == "" {
		values.Set("picture", cmp.Or(values.Get("picture-name"), "picture"))
	}
	return design.Parse(values, files)
}

// designFiles gives a design the files that came with its form, and never one from the disk.
type designFiles struct {
	uploads []*multipart.FileHeader // not yet read; two can have one name
	blank   image.Rectangle
}

var errNotSent = errors.New("no such file was sent")

func (f *designFiles) Shape(name string) ([]byte, error) {
	i := slices.IndexFunc(f.uploads, func(h *multipart.FileHeader) bool { return strings.TrimSpace(h.Filename) == name })
	if i < 0 {
		return nil, errNotSent
	}
	content, err := f.uploads[i].Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	f.uploads = slices.Delete(f.uploads, i, i+1)
	return io.ReadAll(content)
}

func (f *designFiles) Picture(name string) (image.Image, error) {
	data, err := f.Shape(name)
	if errors.Is(err, errNotSent) {
		return f.blank, nil
	} else if err != nil {
		return nil, err
	}
	return picture.Decode(name, data)
}
