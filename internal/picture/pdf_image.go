package picture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// A pdfImage is a picture in a PDF, with every reference followed and nothing yet decoded.
type pdfImage struct {
	stream         types.StreamDict
	width, height  int
	channels, bits int
	palette        color.Palette // nil unless samples are indices
	inverted       bool
}

func (f *pdfFile) image(stream types.StreamDict) (*pdfImage, error) {
	whole := func(key string) int { return int(min(f.number(stream.Dict[key]), 1<<30)) }
	p := &pdfImage{stream: stream, width: whole("Width"), height: whole("Height"), channels: 1, bits: 1}
	if err := checkSize(p.width, p.height); err != nil {
		return nil, err
	}
	for _, step := range stream.FilterPipeline {
		twoDimensional := step.Name == filter.CCITTFax && f.number(step.DecodeParms["K"]) > 0
		if name, ok := map[string]string{filter.JPX: "JPEG 2000", filter.JBIG2: "JBIG2"}[step.Name]; ok || twoDimensional {
			return nil, unsupported("a PDF compressed with "+cmp.Or(name, "two-dimensional Group 3"), "turn off the scanner's high compression, or "+adviceExport)
		}
	}
	decode := f.numbers(stream.Dict["Decode"])
	p.inverted = len(decode) >= 2 && decode[0] > decode[1]
	if f.isStencil(stream) {
		return p, nil
	}
	if p.bits = whole("BitsPerComponent"); !slices.Contains([]int{1, 2, 4, 8, 16}, p.bits) {
		return nil, fmt.Errorf("a picture has %d bits a sample", p.bits)
	}
	var err error
	if space := f.array(stream.Dict["ColorSpace"]); len(space) == 4 && f.name(space[0]) == "Indexed" {
		p.palette, err = f.palette(space[1], space[3])
	} else {
		p.channels, err = f.channels(stream.Dict["ColorSpace"])
	}
	return p, err
}

// isStencil reports whether a picture is one bit deep and says only where to paint.
func (f *pdfFile) isStencil(stream types.StreamDict) bool {
	stencil, _ := f.resolve(stream.Dict["ImageMask"]).(types.Boolean)
	return bool(stencil)
}

// channels returns 1 for a grey colour space, 3 for RGB and 4 for CMYK.
func (f *pdfFile) channels(space types.Object) (int, error) {
	name, parts := f.name(space), f.array(space)
	if len(parts) > 0 {
		name = f.name(parts[0])
	}
	n := map[string]int{"DeviceGray": 1, "CalGray": 1, "DeviceRGB": 3, "CalRGB": 3, "DeviceCMYK": 4}[name]
	if name == "ICCBased" && len(parts) == 2 {
		profile, _ := f.stream(parts[1])
		n = int(f.number(profile.Dict["N"]))
	}
	if n != 1 && n != 3 && n != 4 {
		return 0, unsupported(fmt.Sprintf("a PDF in the colour space %q", name), adviceExport)
	}
	return n, nil
}

func (f *pdfFile) palette(space, lookup types.Object) (color.Palette, error) {
	channels, err := f.channels(space)
	if err != nil {
		return nil, err
	}
	var table []byte
	switch lookup := f.resolve(lookup).(type) {
	case types.StreamDict:
		err = lookup.DecodeWithLimit(1 << 16)
		table = lookup.Content
	case types.HexLiteral:
		table, err = lookup.Bytes()
	case types.StringLiteral:
		table, err = types.Unescape(lookup.Value())
	}
	entries := make([]byte, 256*channels)
	copy(entries, table)
	strip := interleaved(entries, channels, image.Rect(0, 0, 256, 1))
	palette := make(color.Palette, 256)
	for i := range palette {
		palette[i] = strip.At(i, 0)
	}
	return palette, err
}

func (p *pdfImage) decode() (image.Image, error) {
	stream, steps := p.stream, p.stream.FilterPipeline
	isJPEG := len(steps) > 0 && steps[len(steps)-1].Name == filter.DCT
	if isJPEG {
		stream.FilterPipeline = steps[:len(steps)-1]
	}
	// Room for a predictor's byte a row, for text encodings, and for a small JPEG's headers.
	rowBytes := (p.width*p.channels*p.bits + 7) / 8
	if err := stream.DecodeWithLimit(int64(2*(rowBytes+1)*p.height + 1<<20)); err != nil {
		return nil, err
	}
	if isJPEG {
		return p.decodeJPEG(stream.Content)
	}
	if len(stream.Content) < rowBytes*p.height {
		return nil, io.ErrUnexpectedEOF
	}
	samples, bounds := p.unpack(stream.Content, rowBytes), image.Rect(0, 0, p.width, p.height)
	if p.palette != nil {
		return &image.Paletted{Pix: samples, Stride: p.width, Rect: bounds, Palette: p.palette}, nil
	}
	return interleaved(samples, p.channels, bounds), nil
}

func (p *pdfImage) decodeJPEG(data []byte) (image.Image, error) {
	img, _, err := decodeJPEG(inMemory(data)) // Viewers ignore EXIF inside a PDF.
	if err != nil {
		return nil, err
	}
	if img.Bounds().Dx() > p.width || img.Bounds().Dy() > p.height {
		return nil, errors.New("a picture is larger than it claims")
	}
	switch img := img.(type) {
	case *image.CMYK:
		// The decoder undoes Adobe's inversion unasked, where a PDF must ask for it.
		invertIf(!p.inverted, img.Pix)
	case *image.Gray:
		invertIf(p.inverted, img.Pix)
	case *image.YCbCr:
		invertIf(p.inverted, img.Y, img.Cb, img.Cr)
	}
	return img, nil
}

func invertIf(wanted bool, planes ...[]uint8) {
	if !wanted {
		return
	}
	for _, plane := range planes {
		for i := range plane {
			plane[i] = ^plane[i]
		}
	}
}

// unpack returns a byte for each sample: a level from 0 to 255, or an index.
func (p *pdfImage) unpack(data []byte, rowBytes int) []uint8 {
	kept := min(p.bits, 8)
	highest := uint8(1<<kept - 1)
	gain, flip := 255/highest, uint8(0)
	if p.palette != nil {
		gain = 1
	}
	if p.inverted {
		flip = highest
	}
	perRow := p.width * p.channels
	samples := make([]uint8, perRow*p.height)
	for y := range p.height {
		from, to := data[y*rowBytes:], samples[y*perRow:][:perRow]
		for i := range to {
			bit := i * p.bits
			to[i] = (from[bit/8]>>(8-kept-bit%8)&highest ^ flip) * gain
		}
	}
	return samples
}

// interleaved makes a picture of grey, RGB or CMYK samples.
func interleaved(samples []uint8, channels int, bounds image.Rectangle) image.Image {
	switch channels {
	case 1:
		return &image.Gray{Pix: samples, Stride: bounds.Dx(), Rect: bounds}
	case 4:
		return &image.CMYK{Pix: samples, Stride: 4 * bounds.Dx(), Rect: bounds}
	}
	img := image.NewRGBA(bounds)
	for i := range len(samples) / 3 {
		*(*[4]uint8)(img.Pix[4*i:]) = [4]uint8{samples[3*i], samples[3*i+1], samples[3*i+2], 0xff}
	}
	return img
}
