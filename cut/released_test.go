package cut_test

import (
	"crypto/sha256"
	"fmt"
	"runtime"
	"testing"

	"puzzler/cut"
)

// A maker who lost a piece cuts it again from the seed.
func TestReleasedSeedsKeepTheirCuts(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors round differently")
	}
	for i, c := range []struct {
		o    cut.Options
		want string
	}{
		{cut.Options{Pieces: 200, Irregularity: 0.5}, "b1396c0c7020"},
		{cut.Options{Pieces: 53, Style: cut.Grid, Irregularity: 0.5}, "bb667cf1cd89"},
		{cut.Options{Pieces: 40, Style: cut.Hex, Outline: cut.Ellipse()}, "d3eb020a292e"},
		{cut.Options{Pieces: 30, Irregularity: 1, Subdivide: 2, Merge: cut.MergeRandom, CornerRadius: 9}, "645386e8695f"},
		{cut.Options{Pieces: 40, Irregularity: 0.5, Outline: heart(t)}, "37bba16d8707"},
		{cut.Options{Pieces: 60, Irregularity: 1, Size: cut.Size{Width: 125, Height: 85}}, "45f30dc23d79"},
	} {
		c.o.Seed = 7
		sum := sha256.Sum256(content(t, files(t, generate(t, c.o), "a.svg", cut.FileOptions{})[0]))
		if got := fmt.Sprintf("%x", sum[:6]); got != c.want {
			t.Errorf("puzzle %d has the hash %s, want %s", i, got, c.want)
		}
	}
}
