package raster

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
)

// Packed is a picture kept in memory at about a fifth of its size, with a loss that hardly shows.
// That is two or three times the size of a JPEG, but several times quicker to make and to read.
//
// It is block truncation coding. Each 4 by 4 block of a plane has its lowest and highest level,
// and then for each pixel a few bits that say which band between those it is in. Chroma is at half size.
type Packed struct {
	W, H      int
	Y, Cb, Cr []byte
}

const (
	blockSide            = 4
	lumaBand, chromaBand = 3, 2 // a band has at most 1<<this levels, unless a block would then need too many
	mostBandBits         = 4
)

// Pack packs a picture that is not empty.
func Pack(c Color) Packed {
	return Packed{c.Y.W, c.Y.H, pack(c.Y, lumaBand), pack(ShrinkWhole(c.Cb, 2), chromaBand), pack(ShrinkWhole(c.Cr, 2), chromaBand)}
}

// Image unpacks the picture.
func (p Packed) Image() *image.YCbCr {
	y := unpack(p.Y, p.W, p.H, lumaBand)
	cb, cr := unpack(p.Cb, (p.W+1)/2, (p.H+1)/2, chromaBand), unpack(p.Cr, (p.W+1)/2, (p.H+1)/2, chromaBand)
	return &image.YCbCr{Y: y.Pix, Cb: cb.Pix, Cr: cr.Pix, YStride: y.W, CStride: cb.W, SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: image.Rect(0, 0, p.W, p.H)}
}

func wholeBlocks(length int) int { return (length + blockSide - 1) / blockSide * blockSide }

// bandBits returns the bits that each pixel of a block takes.
func bandBits(low, high uint8, band uint) uint {
	return uint(min(bits.Len(uint(high-low)>>band), mostBandBits))
}

func pack(p *Gray, band uint) []byte {
	p = p.Crop(image.Rect(0, 0, wholeBlocks(p.W), wholeBlocks(p.H)))
	packed := make([]byte, 0, len(p.Pix))
	for y := 0; y < p.H; y += blockSide {
		for x := 0; x < p.W; x += blockSide {
			var block [blockSide * blockSide]uint8
			for row := range blockSide {
				*(*[blockSide]uint8)(block[row*blockSide:]) = [blockSide]uint8(p.Pix[(y+row)*p.W+x:])
			}
			low, high := uint32(On), uint32(0)
			for _, level := range &block {
				low, high = min(low, uint32(level)), max(high, uint32(level))
			}
			packed = append(packed, uint8(low), uint8(high))
			n := bandBits(uint8(low), uint8(high), band)
			if n == 0 {
				continue
			}
			bands, perLevel := uint64(0), uint32(1<<16)<<n/(high-low+1)
			for _, level := range &block {
				bands = bands<<(n&63) | uint64((uint32(level)-low)*perLevel>>16)
			}
			packed = binary.LittleEndian.AppendUint64(packed, bands)[:len(packed)+len(block)*int(n)/8]
		}
	}
	return slices.Concat(packed, make([]byte, 8)) // so that a whole word can be read at any block
}

// unpack returns a plane that is a whole number of blocks.
func unpack(packed []byte, w, h int, band uint) *Gray {
	p := New[uint8](wholeBlocks(w), wholeBlocks(h))
	for y := 0; y < p.H; y += blockSide {
		for x := 0; x < p.W; x += blockSide {
			low, high := packed[0], packed[1]
			n := bandBits(low, high, band) & 7
			var levels [1 << mostBandBits]uint32 // the middle of each band
			for i := range uint32(1) << n {
				levels[i%16] = uint32(low) + (2*i+1)*(uint32(high-low)+1)>>(n+1)
			}
			bands, mask := binary.LittleEndian.Uint64(packed[2:]), (uint64(1)<<n-1)%16
			for row := blockSide - 1; row >= 0; row-- {
				binary.BigEndian.PutUint32(p.Pix[(y+row)*p.W+x:], levels[bands&mask]|levels[bands>>n&mask]<<8|levels[bands>>(2*n)&mask]<<16|levels[bands>>(3*n)&mask]<<24)
				bands >>= blockSide * n
			}
			packed = packed[2+blockSide*blockSide*n/8:]
		}
	}
	return p
}
