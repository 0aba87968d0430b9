package picture

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"

	"puzzler/internal/parallel"
)

const (
	// bandBytes is how much of a picture is compressed as one job.
	bandBytes = 1 << 21
	// flatShare is the share of bytes equal to their left neighbour above which
	// searching for repeats pays. Scanned texture has none to find.
	flatShare = 0.6
)

// encodePNG writes large opaque colour pictures several times as fast as the
// standard encoder, which tries five filters on every row and uses one core.
// This uses one filter and compresses bands of rows side by side.
func encodePNG(w io.Writer, img image.Image) error {
	src, ok := img.(*image.RGBA)
	if !ok || 3*src.Rect.Dx()*src.Rect.Dy() < bandBytes || !src.Opaque() {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
	}
	width, height := src.Rect.Dx(), src.Rect.Dy()
	rows := max(1, bandBytes/(3*width))
	bands := make([]band, (height+rows-1)/rows)
	_ = parallel.For(context.Background(), len(bands), func(i int) {
		bands[i] = compressBand(filterRows(src, i*rows, min(height, (i+1)*rows)))
	})

	const eightBitRGB, zlibHeader, emptyLastBlock = "\x08\x02\x00\x00\x00", "\x78\x01", "\x03\x00"
	be := binary.BigEndian
	size := be.AppendUint32(be.AppendUint32(nil, uint32(width)), uint32(height))
	parts := [][]byte{[]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(size, eightBitRGB...)), pngChunk("IDAT", []byte(zlibHeader))}
	checksum := adler32.Checksum(nil)
	for _, b := range bands {
		parts, checksum = append(parts, b.chunk), joinAdler(checksum, b.checksum, b.length)
	}
	parts = append(parts, pngChunk("IDAT", be.AppendUint32([]byte(emptyLastBlock), checksum)), pngChunk("IEND", nil))
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// filterRows stores each pixel as its difference from the one on its left, without alpha.
func filterRows(src *image.RGBA, top, bottom int) []byte {
	const subFilter = 1
	rowBytes := 1 + 3*src.Rect.Dx()
	filtered := make([]byte, rowBytes*(bottom-top))
	for y := top; y < bottom; y++ {
		from, to := src.Pix[y*src.Stride:], filtered[(y-top)*rowBytes:][:rowBytes]
		to[0], to = subFilter, to[1:]
		var r, g, b uint8
		for ; len(to) >= 3 && len(from) >= 4; from, to = from[4:], to[3:] {
			to[0], to[1], to[2] = from[0]-r, from[1]-g, from[2]-b
			r, g, b = from[0], from[1], from[2]
		}
	}
	return filtered
}

// A band is a run of deflate blocks that ends on a byte and refers to nothing before it.
type band struct {
	chunk    []byte
	checksum uint32 // of the bytes before compression
	length   int
}

func compressBand(filtered []byte) band {
	level := flate.HuffmanOnly
	if float64(bytes.Count(filtered, []byte{0})) > flatShare*float64(len(filtered)) {
		level = flate.BestSpeed
	}
	// The level is valid and a buffer takes any write, so nothing here can fail.
	var compressed bytes.Buffer
	w, _ := flate.NewWriter(&compressed, level)
	_, _ = w.Write(filtered)
	_ = w.Flush()
	return band{pngChunk("IDAT", compressed.Bytes()), adler32.Checksum(filtered), len(filtered)}
}

// joinAdler returns the Adler-32 checksum of two pieces of data end to end, given that of each.
func joinAdler(first, second uint32, secondLength int) uint32 {
	const prime = 65521
	carried := uint64(first&0xffff) + prime - 1 // Both sums start from 1.
	sum := (carried + uint64(second&0xffff)) % prime
	sumOfSums := (uint64(first>>16) + uint64(second>>16) + carried*uint64(secondLength)) % prime
	return uint32(sumOfSums<<16 | sum)
}

func pngChunk(kind string, body []byte) []byte {
	chunk := slices.Concat(make([]byte, 4), []byte(kind), body, make([]byte, 4))
	end := len(chunk) - 4
	binary.BigEndian.PutUint32(chunk, uint32(len(body)))
	binary.BigEndian.PutUint32(chunk[end:], crc32.ChecksumIEEE(chunk[4:end]))
	return chunk
}
