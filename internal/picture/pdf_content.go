package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"iter"
	"strconv"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"puzzler/internal/geom"
)

const (
	// maxPlacements allows for a scanner that writes a page in strips of a few rows.
	maxPlacements = 5000
	maxFormDepth  = 8
	// maxContentBytes bounds the drawing instructions of a page, its forms included.
	maxContentBytes = 32 << 20
)

var errBusyPage = fmt.Errorf("%w: the page is too complex to be a scan; %s", ErrTooLarge, adviceExport)

type graphicsState struct {
	toPage geom.Homography
	ink    color.RGBA // with which stencils paint; opacity is ignored
}

// A contentRun follows a page's drawing instructions just far enough to learn where its pictures go.
type contentRun struct {
	file              *pdfFile
	layers            []layer
	placements, bytes int
}

func (r *contentRun) execute(content []byte, resources types.Dict, state graphicsState, depth int) error {
	if r.bytes += len(content); r.bytes > maxContentBytes || depth > maxFormDepth {
		return errBusyPage
	}
	var saved []graphicsState
	var numbers []float64
	var name string
	for token := range pdfTokens(content) {
		if token[0] == '/' {
			name, _ = types.DecodeName(token[1:])
			continue
		}
		if n, err := strconv.ParseFloat(token, 64); err == nil {
			numbers = append(numbers, n)
			continue
		}
		switch token {
		case "q":
			if saved = append(saved, state); len(saved) > maxPlacements {
				return errBusyPage
			}
		case "Q":
			if last := len(saved) - 1; last >= 0 {
				state, saved = saved[last], saved[:last]
			}
		case "cm":
			state.transform(numbers)
		case "g", "rg", "sc", "scn":
			state.setInk(numbers)
		case "BI":
			return unsupported("a PDF with inline pictures", adviceExport)
		case "Do":
			if err := r.place(r.file.dict(resources["XObject"])[name], resources, state, depth); err != nil {
				return err
			}
		}
		numbers = numbers[:0]
	}
	return nil
}

// place records a picture, or runs a form, which is a group of instructions.
func (r *contentRun) place(object types.Object, resources types.Dict, state graphicsState, depth int) error {
	if r.placements++; r.placements > maxPlacements {
		return errBusyPage
	}
	stream, ok := r.file.stream(object)
	if !ok {
		return errors.New("a picture is missing from it")
	}
	if r.file.name(stream.Dict["Subtype"]) == "Image" {
		l, err := r.file.layer(stream, state)
		r.layers = append(r.layers, l)
		return err
	}
	if err := stream.DecodeWithLimit(maxContentBytes); err != nil {
		return err
	}
	if own := r.file.dict(stream.Dict["Resources"]); own != nil {
		resources = own
	}
	state.transform(r.file.numbers(stream.Dict["Matrix"]))
	return r.execute(stream.Content, resources, state, depth+1)
}

func (s *graphicsState) transform(m []float64) {
	if len(m) == 6 {
		s.toPage = geom.Homography{m[0], m[2], m[4], m[1], m[3], m[5], 0, 0, 1}.Then(s.toPage)
	}
}

// setInk takes a grey or an RGB colour.
func (s *graphicsState) setInk(shares []float64) {
	if n := len(shares); n == 1 || n == 3 {
		level := func(i int) uint8 { return uint8(255 * max(0, min(1, shares[i%n]))) }
		s.ink = color.RGBA{R: level(0), G: level(1), B: level(2)}
	}
}

// pdfTokens yields the names, numbers and operators of a content stream. Strings and comments are passed over.
func pdfTokens(content []byte) iter.Seq[string] {
	const separators = " \t\r\n\f\x00()<>[]{}%/"
	return func(yield func(string) bool) {
		for rest := content; len(rest) > 0; {
			until := func(stops string) int {
				if i := bytes.IndexAny(rest[1:], stops); i >= 0 {
					return i + 1
				}
				return len(rest)
			}
			length := 1
			switch c := rest[0]; {
			case c == '(':
				length = stringLength(rest)
			case c == '%':
				length = until("\r\n")
			case c == '/' || strings.IndexByte(separators, c) < 0:
				length = until(separators)
				if !yield(string(rest[:length])) {
					return
				}
			}
			rest = rest[length:]
		}
	}
}

// stringLength measures the string at the start of data, in which brackets nest unless escaped.
func stringLength(data []byte) int {
	for i, depth := 0, 0; i < len(data); i++ {
		switch data[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(data)
}
