//go:build !noasm

package art

import "golang.org/x/sys/cpu"

func correlate(best *[span]int16, pixels []byte, s *stencil) {
	if !cpu.X86.HasAVX2 || len(s.taps) == 0 {
		correlatePortable(best, pixels, s)
		return
	}
	_ = pixels[int(s.taps[len(s.taps)-1].offset)+2*span-1] // the assembly checks no bounds
	correlateAVX2(&best[0], &pixels[0], &s.taps[0].offset, len(s.taps), &s.start)
}
