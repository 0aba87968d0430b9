// Package picture turns any file a user brings into upright, opaque pixels, within limits.
//
// Formats are told by content, never by name. Every image returned has its
// origin at (0, 0) and is an *image.Gray, a full-range *image.YCbCr, or an opaque
// *image.RGBA or *image.NRGBA: whichever the decoder made, where that is one of them.
// Every error names the file and the cause, and says what to try.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"iter"
	"os"

	"puzzler/internal/safefile"
)

// A Page is one picture of a file.
type Page struct {
	Image  image.Image
	Number int // counted from 1
	Count  int // pages in the file
}

// Load returns the first page of the file at path.
func Load(path string) (image.Image, error) { return first(Pages(path)) }

// Decode returns the first page of a file held in memory. The name is for errors.
func Decode(name string, data []byte) (image.Image, error) { return first(DecodePages(name, data)) }

// Pages decodes the pages of the file at path one at a time. A bad page yields
// an error and the rest still follow; a file that cannot be opened yields one error.
func Pages(path string) iter.Seq2[Page, error] {
	return pages(func() (*File, error) { return Open(path) })
}

// DecodePages is Pages for a file held in memory. The name is for errors.
func DecodePages(name string, data []byte) iter.Seq2[Page, error] {
	return pages(func() (*File, error) { return OpenBytes(name, data) })
}

func pages(open func() (*File, error)) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		f, err := open()
		if err != nil {
			yield(Page{}, err)
			return
		}
		defer f.Close()
		for number := 1; number <= f.Count(); number++ {
			img, err := f.Page(number)
			if !yield(Page{img, number, f.Count()}, err) {
				return
			}
		}
	}
}

func first(all iter.Seq2[Page, error]) (img image.Image, err error) {
	all(func(p Page, pageErr error) bool {
		img, err = p.Image, pageErr
		return false
	})
	return img, err
}

// A File gives access to pages in any order. It has at least one, and its
// pages may be decoded concurrently.
type File struct {
	name   string
	format string
	contents
	closer io.Closer
}

// A pageDecoder checks a page's size against the limits, then decodes it.
type pageDecoder func() (image.Image, orientation, error)

// Open finds the pages of the file at path without decoding them.
func Open(path string) (*File, error) {
	osFile, err := os.Open(path)
	if err != nil {
		return nil, safefile.Unreadable(path, err)
	}
	info, err := osFile.Stat()
	if err != nil || !info.Mode().IsRegular() {
		defer osFile.Close()
		return OpenStream(path, osFile)
	}
	f, err := open(path, io.NewSectionReader(osFile, 0, info.Size()))
	if err != nil {
		_ = osFile.Close()
		return nil, err
	}
	f.closer = osFile
	return f, nil
}

// OpenStream is Open for a pipe, which it reads whole. The name is for errors.
func OpenStream(name string, r io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxPipedBytes+1))
	switch {
	case err != nil:
		return nil, safefile.Unreadable(name, err)
	case len(data) > maxPipedBytes:
		return nil, fmt.Errorf("%s: %w: a pipe may carry %d MiB; save it as a file", name, ErrTooLarge, maxPipedBytes>>20)
	}
	return OpenBytes(name, data)
}

// OpenBytes is Open for a file held in memory. The name is for errors.
func OpenBytes(name string, data []byte) (*File, error) { return open(name, inMemory(data)) }

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func open(name string, src *io.SectionReader) (_ *File, err error) {
	format, err := identify(name, src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer explain(name, format.name, &err)
	found, err := format.open(src)
	if err != nil {
		return nil, err
	}
	return &File{name: name, format: format.name, contents: found}, nil
}

// Count returns the number of pages.
func (f *File) Count() int { return len(f.pages) }

// Page decodes the page with the given number, counted from 1.
func (f *File) Page(number int) (image.Image, error) { return f.decode(f.pages, number) }

// Scan is Page, but crops a PDF's page to the scan on it even if it has a caption or a frame.
// A jigsaw's journal counts its pixels from the corner of this picture, so that must never move.
func (f *File) Scan(number int) (image.Image, error) {
	if f.scans == nil {
		return f.Page(number)
	}
	return f.decode(f.scans, number)
}

func (f *File) decode(pages []pageDecoder, number int) (_ image.Image, err error) {
	if number < 1 || number > f.Count() {
		return nil, fmt.Errorf("%s: there is no page %d; the file has %d", f.name, number, f.Count())
	}
	name := f.name
	if f.Count() > 1 {
		name = fmt.Sprintf("%s, page %d", name, number)
	}
	defer explain(name, f.format, &err)
	img, turn, err := pages[number-1]()
	if err != nil {
		return nil, err
	}
	return turn.apply(normalize(img)), nil
}

// Close releases the file. Pages already decoded stay valid.
func (f *File) Close() error {
	if f.release != nil {
		f.release()
	}
	if f.closer == nil {
		return nil
	}
	return f.closer.Close()
}
