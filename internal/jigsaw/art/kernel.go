package art

import "encoding/binary"

//go:generate go run gen.go -out kernel_amd64.s -stubs kernel_stubs_amd64.go -pkg art

const (
	span      = 128 // places side by side that one call of the kernel scores
	zeroLevel = 128 // stands for zero in a chart's bytes
)

// A tap weighs one pair of bytes.
type tap struct {
	offset  int32   // bytes from the place that is scored; never negative
	weights [4]int8 // for the two bytes, and the same again
}

// A stencil is a piece at one turn, as weights for a chart's bytes. Its sums must fit in 16 bits.
type stencil struct {
	taps  []tap // by rising offset
	start int16 // cancels zeroLevel, modulo 2^16
}

func (s *stencil) add(offset int, first, second int8) {
	if first != 0 || second != 0 {
		s.taps = append(s.taps, tap{int32(offset), [4]int8{first, second, first, second}})
		s.start -= zeroLevel * (int16(first) + int16(second))
	}
}

// at returns the stencil's sum at the first place of some pixels.
func (s *stencil) at(pixels []byte) int16 {
	sum := s.start
	for _, t := range s.taps {
		sum += int16(t.weights[0])*int16(pixels[t.offset]) + int16(t.weights[1])*int16(pixels[t.offset+1])
	}
	return sum
}

// correlatePortable raises each of best to the stencil's sum there. It packs four sums into a word: they borrow from
// one another on the way, but each ends between 0 and 2^16, so none is left in debt.
func correlatePortable(best *[span]int16, pixels []byte, s *stencil) {
	const lanes, low, middle = 0x0001_0001_0001_0001, 0x00ff_00ff_00ff_00ff, 1 << 15
	start := int64(middle)
	for _, t := range s.taps {
		start -= zeroLevel * (int64(t.weights[0]) + int64(t.weights[1]))
	}
	for x := 0; x < span; x += 16 {
		a := uint64(start) * lanes
		b, c, d := a, a, a
		for _, t := range s.taps {
			first, second, from := uint64(t.weights[0]), uint64(t.weights[1]), (*[32]byte)(pixels[int(t.offset)+2*x:])
			weigh := func(pairs uint64) uint64 { return pairs&low*first + pairs>>8&low*second }
			a += weigh(binary.LittleEndian.Uint64(from[0:]))
			b += weigh(binary.LittleEndian.Uint64(from[8:]))
			c += weigh(binary.LittleEndian.Uint64(from[16:]))
			d += weigh(binary.LittleEndian.Uint64(from[24:]))
		}
		for word, sums := range [4]uint64{a, b, c, d} {
			for lane := range 4 {
				i := x + 4*word + lane
				best[i] = max(best[i], int16(uint16(sums>>(16*lane))-middle))
			}
		}
	}
}
