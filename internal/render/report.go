package render

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html/template"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"sync"

	"puzzler/internal/safefile"
)

// A StepFunc receives the picture of one stage. Nil means that nobody is
// looking, so the picture need not be drawn. The picture is not kept.
type StepFunc = func(title, caption string, img image.Image)

const (
	// reportSide is the longest side, in pixels, of a picture in a report.
	reportSide = 2400
	// losslessPixels is the size up to which colour pictures are stored as PNG.
	losslessPixels = 1 << 20
	// stepQuality is the JPEG quality of larger ones, which keeps thin lines clean.
	stepQuality = 90
	// pictureFolder holds the report's pictures, apart from any inputs in the same folder.
	pictureFolder = "step-pictures"
)

//go:embed report.html
var reportPage string

// A Report is a web page of captioned pictures, in sections. It is safe for
// concurrent use, and a nil *Report is one that is switched off.
type Report struct {
	dir, title string

	mu       sync.Mutex
	sections []*section
	err      error
}

type section struct {
	Title string
	Steps []step
}

type step struct {
	Title, Caption, File string
	Size                 image.Point
}

// NewReport starts a report in dir. It returns nil if dir is empty.
func NewReport(dir, title string) *Report {
	if dir == "" {
		return nil
	}
	return &Report{dir: dir, title: title}
}

// Section adds a section, usually for one input, and returns the function that fills it.
func (r *Report) Section(title string) StepFunc {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &section{Title: title}
	r.sections = append(r.sections, s)
	return func(title, caption string, img image.Image) {
		st := step{Title: title, Caption: caption}
		var err error
		if img != nil && !img.Bounds().Empty() {
			st.File, st.Size, err = r.save(img)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		s.Steps = append(s.Steps, st)
		r.err = cmp.Or(r.err, err)
	}
}

// save names a picture by its content, so that it can replace nothing but
// itself: not even an earlier report's picture that is now an input.
func (r *Report) save(img image.Image) (file string, size image.Point, err error) {
	size = img.Bounds().Size()
	if max(size.X, size.Y) > reportSide {
		img = Fit(img, reportSide)
	}
	var encoded bytes.Buffer
	ext, err := encodeStep(&encoded, img)
	if err != nil {
		return "", size, err
	}
	sum := sha256.Sum256(encoded.Bytes())
	file = fmt.Sprintf("%s/%x%s", pictureFolder, sum[:8], ext)
	return file, img.Bounds().Size(), safefile.WriteBytes(filepath.Join(r.dir, file), encoded.Bytes())
}

// encodeStep writes img in the format that suits it. It does without package
// picture, whose decoders would then be linked into every user of the library.
func encodeStep(w io.Writer, img image.Image) (ext string, err error) {
	size := img.Bounds().Size()
	if solid, ok := img.(interface{ Opaque() bool }); ok && size.X*size.Y > losslessPixels && solid.Opaque() {
		return ".jpg", jpeg.Encode(w, img, &jpeg.Options{Quality: stepQuality})
	}
	return ".png", (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
}

// Path returns where Close writes the page.
func (r *Report) Path() string { return filepath.Join(r.dir, "index.html") }

// Close writes the page, or returns the first error met in saving a picture.
func (r *Report) Close() error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err != nil {
		return r.err
	}
	page, err := template.New("").Parse(reportPage)
	if err != nil {
		return err
	}
	var filled []*section
	for _, s := range r.sections {
		if len(s.Steps) > 0 {
			filled = append(filled, s)
		}
	}
	return safefile.Write(r.Path(), func(w io.Writer) error {
		return page.Execute(w, map[string]any{"Title": r.title, "Sections": filled})
	})
}
