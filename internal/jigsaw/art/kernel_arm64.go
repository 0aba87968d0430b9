//go:build !noasm

package art

func correlate(best *[span]int16, pixels []byte, s *stencil) {
	if len(s.taps) == 0 {
		correlatePortable(best, pixels, s)
		return
	}
	_ = pixels[int(s.taps[len(s.taps)-1].offset)+2*span-1] // the assembly checks no bounds
	correlateNEON(&best[0], &pixels[0], &s.taps[0].offset, len(s.taps), &s.start)
}

// correlateNEON is correlatePortable, eight places at a time.
//
//go:noescape
func correlateNEON(best *int16, pixels *byte, taps *int32, count int, start *int16)
