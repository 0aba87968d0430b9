package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"sync"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"puzzler/internal/geom"
)

// A scanner's PDF is pictures placed on pages: usually one to a page, sometimes
// strips or layers. Those are read; text and drawings are not.

const (
	// maxPDFBytes is a limit because the whole file is held in memory.
	maxPDFBytes = 1 << 30
	// minScanShare is the least share of a page that a scan covers. A logo covers less.
	minScanShare = 0.03

	adviceExport = "export the page as PNG or JPEG"
)

// A pdfFile looks up objects. Each getter follows references and gives the zero value for what is absent.
type pdfFile struct {
	mu    sync.Mutex // The table loads objects lazily.
	table *model.XRefTable
}

func openPDF(src *io.SectionReader) ([]pageDecoder, error) {
	if src.Size() > maxPDFBytes {
		return nil, fmt.Errorf("%w: the limit for a PDF is %d MiB; split it", ErrTooLarge, maxPDFBytes>>20)
	}
	// The parser would salvage a truncated file without a word.
	const tail = 4096
	if !bytes.Contains(readAt(src, max(0, src.Size()-tail), tail), []byte("%%EOF")) {
		return nil, io.ErrUnexpectedEOF
	}
	parsed, err := pdfcpu.Read(context.Background(), io.NewSectionReader(src, 0, src.Size()), model.NewStatelessConfiguration())
	if errors.Is(err, pdfcpu.ErrWrongPassword) {
		return nil, unsupported("a PDF with a password", "save a copy without one")
	}
	if err == nil {
		err = parsed.EnsurePageCount()
	}
	switch {
	case err != nil:
		return nil, err
	case parsed.PageCount > MaxPages:
		return nil, errTooManyPages
	case parsed.PageCount < 1:
		return nil, errors.New("it has no pages")
	}
	f := &pdfFile{table: parsed.XRefTable}
	decoders := make([]pageDecoder, parsed.PageCount)
	for i := range decoders {
		decoders[i] = func() (image.Image, orientation, error) {
			layers, err := f.layers(i + 1)
			if err != nil {
				return nil, upright, err
			}
			return flattenLayers(layers)
		}
	}
	return decoders, nil
}

// layers returns the pictures on a page, placed as a viewer shows them: turned, and with y down.
func (f *pdfFile) layers(number int) ([]layer, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	page, _, inherited, err := f.table.PageDict(context.Background(), number, false)
	if err != nil {
		return nil, err
	}
	content, err := f.table.PageContent(page, number)
	if err != nil && !errors.Is(err, model.ErrNoContent) {
		return nil, err
	}
	flip := geom.Homography{1, 0, 0, 0, -1, 0, 0, 0, 1}
	view := flip.Then(geom.NewRigid(geom.Radians(float64(inherited.Rotate)), geom.Point{}).Homography())
	run := contentRun{file: f}
	if err := run.execute(content, inherited.Resources, graphicsState{toPage: view}, 0); err != nil {
		return nil, err
	}
	covered := 0.0
	for _, l := range run.layers {
		covered += l.area()
	}
	if box := inherited.MediaBox; !(covered > 0) || box != nil && covered < minScanShare*box.Width()*box.Height() {
		return nil, unsupported("a PDF page of text or drawings, with no scan on it,", adviceExport)
	}
	return run.layers, nil
}

func (f *pdfFile) resolve(o types.Object) types.Object {
	o, _ = f.table.Dereference(o)
	return o
}

func (f *pdfFile) dict(o types.Object) types.Dict {
	d, _ := f.resolve(o).(types.Dict)
	return d
}

func (f *pdfFile) array(o types.Object) types.Array {
	a, _ := f.resolve(o).(types.Array)
	return a
}

func (f *pdfFile) name(o types.Object) string {
	n, _ := f.resolve(o).(types.Name)
	return string(n)
}

func (f *pdfFile) stream(o types.Object) (types.StreamDict, bool) {
	s, ok := f.resolve(o).(types.StreamDict)
	return s, ok
}

func (f *pdfFile) number(o types.Object) float64 {
	n, _ := f.table.DereferenceNumber(o)
	return n
}

func (f *pdfFile) numbers(o types.Object) (all []float64) {
	for _, element := range f.array(o) {
		all = append(all, f.number(element))
	}
	return all
}
