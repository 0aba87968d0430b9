package raster

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestByteKernelsAgreeWithTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		pix := grainy(random).Pix[:64+random.IntN(100)]
		for _, level := range []uint8{0, 255, pix[random.IntN(64)]} {
			word := (*[64]uint8)(pix[len(pix)-64:])
			if got, want := bitsAbove(word, level), bitsAboveGo(word, level); got != want {
				t.Fatalf("bits of %v above %d: %x, want %x", *word, level, got, want)
			}
		}
		twin, step := slices.Clone(pix), 1+random.IntN(len(pix))
		raise(pix, pix[step:])
		raiseGo(twin, twin[step:])
		if !slices.Equal(pix, twin) {
			t.Fatalf("raised from %d ahead: %v, want %v", step, pix, twin)
		}
	}
}
