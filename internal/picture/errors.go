package picture

import (
	"errors"
	"fmt"
	"io"
)

// Kinds of failure, for errors.Is.
var (
	ErrNotPicture  = errors.New("not a picture")
	ErrUnsupported = errors.New("not supported")
	ErrDamaged     = errors.New("damaged")
	ErrTooLarge    = errors.New("too large")
)

// Limits, checked against a file's header before its pixels are allocated.
const (
	// MaxPixels admits A3 at 600 dpi (70 million), A4 at 1200 dpi (139 million)
	// and the largest phone cameras (200 million).
	MaxPixels = 210_000_000
	// MaxSide is the most a JPEG can have.
	MaxSide = 65535
	// MaxPages is enough for a 5,000-piece jigsaw scanned a piece to a page.
	MaxPages = 10_000

	maxPipedBytes = 512 << 20
)

func checkSize(width, height int) error {
	switch {
	case width <= 0 || height <= 0:
		return fmt.Errorf("its size is %d x %d pixels", width, height)
	case width > MaxSide || height > MaxSide || pixels(width, height) > MaxPixels:
		return fmt.Errorf("%w: %d x %d pixels, where the limit is %d megapixels and %d a side; scan or save it at a lower resolution",
			ErrTooLarge, width, height, MaxPixels/1_000_000, MaxSide)
	}
	return nil
}

var errTooManyPages = fmt.Errorf("%w: the limit is %d pages a file; split it", ErrTooLarge, MaxPages)

func unsupported(what, advice string) error {
	return fmt.Errorf("%s is %w; %s", what, ErrUnsupported, advice)
}

const adviceConvert = "save it as JPEG or PNG"

// explain, deferred, turns a decoder's error or panic into a message for a person.
func explain(name, format string, result *error) {
	err := *result
	if recover() != nil {
		err = errors.New("its data make no sense")
	}
	switch {
	case err == nil:
	case errors.Is(err, ErrUnsupported), errors.Is(err, ErrTooLarge):
		*result = fmt.Errorf("%s: %w", name, err)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), errors.Is(err, errPNGCutShort):
		*result = fmt.Errorf("%s: %w %s: the file is cut short; copy or scan it again", name, ErrDamaged, format)
	default:
		*result = fmt.Errorf("%s: %w %s (%w); copy or scan it again", name, ErrDamaged, format, err)
	}
}
