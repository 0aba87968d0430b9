package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"puzzler/internal/geom"
)

const (
	// maxPDFBytes is a limit because the renderer keeps what it has read, and has 32-bit addresses.
	maxPDFBytes = 1 << 30
	// pdfBytesPerPixel covers the page, the decoded scan, and a copy while the renderer's memory grows.
	pdfBytesPerPixel = 16

	adviceExport = "export the page as PNG or JPEG"
)

// A pdfFile keeps documents open between pages, so that the file is parsed once for each core and not for each page.
type pdfFile struct {
	src  *io.SectionReader
	idle chan *document
}

func openPDF(src *io.SectionReader) (contents, error) {
	if src.Size() > maxPDFBytes {
		return contents{}, fmt.Errorf("%w: the limit for a PDF is %d MiB; split it", ErrTooLarge, maxPDFBytes>>20)
	}
	// The renderer would salvage a truncated file without a word.
	const tail = 1 << 16
	if !bytes.Contains(readAt(src, max(0, src.Size()-tail), tail), []byte("%%EOF")) {
		return contents{}, io.ErrUnexpectedEOF
	}
	first, err := openDocument(src)
	if err != nil {
		return contents{}, err
	}
	count, err := first.countPages()
	if err != nil {
		_ = first.Close()
		return contents{}, err
	}
	f := &pdfFile{src, make(chan *document, runtime.GOMAXPROCS(0))}
	f.idle <- first
	return contents{f.decoders(count, pageLayout.frame), f.decoders(count, pageLayout.scanFrame), f.close}, nil
}

func (f *pdfFile) decoders(count int, frame framing) []pageDecoder {
	pages := make([]pageDecoder, count)
	for i := range pages {
		pages[i] = func() (image.Image, orientation, error) {
			img, err := f.draw(i, frame)
			return img, upright, err
		}
	}
	return pages
}

func (d *document) countPages() (int, error) {
	reply, err := d.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.handle})
	switch {
	case err != nil || reply.PageCount < 1:
		return 0, errors.New("it has no pages")
	case reply.PageCount > MaxPages:
		return 0, errTooManyPages
	}
	return reply.PageCount, nil
}

func (f *pdfFile) draw(index int, frame framing) (img image.Image, err error) {
	var d *document
	select {
	case d = <-f.idle:
	default:
		d, err = openDocument(f.src)
		if err != nil {
			return nil, err
		}
	}
	img, err = d.draw(index, frame)
	// A renderer's memory never shrinks, so one that has drawn a large page is not kept.
	if err == nil && pixels(img.Bounds().Dx(), img.Bounds().Dy())*pdfBytesPerPixel < heavyDecoding {
		select {
		case f.idle <- d:
			return img, nil
		default:
		}
	}
	_ = d.Close()
	return img, err
}

func (f *pdfFile) close() {
	for len(f.idle) > 0 {
		_ = (<-f.idle).Close()
	}
}

// draw renders a page, counted from 0, on white.
func (d *document) draw(index int, frame framing) (_ image.Image, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			if _, ok := failure.(rendererError); !ok {
				panic(failure)
			}
			err = unsupported("this page is too much for the PDF renderer, and", adviceExport)
		}
	}()
	loaded, err := d.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: d.handle, Index: index})
	if err != nil {
		return nil, errors.New("the page is missing")
	}
	defer func() { _, _ = d.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: loaded.Page}) }()
	page := requests.Page{ByReference: &loaded.Page}
	layout, err := d.survey(page)
	if err != nil {
		return nil, err
	}
	area, size := frame(layout)
	if err := checkSize(size.X, size.Y); err != nil {
		return nil, err
	}
	defer reserve(pixels(size.X, size.Y) * pdfBytesPerPixel)()
	return d.render(page, area, size), nil
}

// render draws an area of a page, in points from its top left, to fill a picture of the given size.
func (d *document) render(page requests.Page, area geom.Box, size image.Point) image.Image {
	// A scan that overhangs by a rounding error would be stretched by a whole pixel, and blurred.
	const inset = 0.02 // px
	const white = 0xffffffff
	scaleX, scaleY := (float64(size.X)-2*inset)/area.Size().X, (float64(size.Y)-2*inset)/area.Size().Y
	bitmap := must(d.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: size.X, Height: size.Y})).Bitmap
	defer func() { _, _ = d.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap}) }()
	must(d.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: size.X, Height: size.Y, Color: white}))
	must(d.FPDF_RenderPageBitmapWithMatrix(&requests.FPDF_RenderPageBitmapWithMatrix{
		Bitmap: bitmap, Page: page, Flags: enums.FPDF_RENDER_FLAG_ANNOT,
		Matrix: structs.FPDF_FS_MATRIX{
			A: float32(scaleX), E: float32(inset - area.Min.X*scaleX),
			D: float32(scaleY), F: float32(inset - area.Min.Y*scaleY),
		},
		Clipping: structs.FPDF_FS_RECTF{Right: float32(size.X), Bottom: float32(size.Y)},
	}))
	return fromBGRX(must(d.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})).Buffer, size)
}

// fromBGRX copies the renderer's pixels, as grey if they have no colour.
func fromBGRX(pix []byte, size image.Point) image.Image {
	grey := image.NewGray(image.Rectangle{Max: size})
	for i := range grey.Pix {
		p := pix[4*i:][:3]
		if p[0] != p[1] || p[1] != p[2] {
			colour := &image.RGBA{Pix: slices.Clone(pix), Stride: 4 * size.X, Rect: grey.Rect}
			for p := colour.Pix; len(p) >= 4; p = p[4:] {
				p[0], p[2], p[3] = p[2], p[0], 0xff
			}
			return colour
		}
		grey.Pix[i] = p[0]
	}
	return grey
}
