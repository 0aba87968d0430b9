package assemble

import (
	"testing"

	"puzzler/internal/jigsaw/layout"
)

// 0 = 1   The double seam is firm alone. Those of 2 are not, until 0 and 1 are one block.
//
//	\ /
//	 2 - 3
func TestWeakSeamsToOneBlockAddUp(t *testing.T) {
	for rival, want := range map[float64]int{2: 3, 4: 2} {
		blocks := layout.NewSets(4)
		JoinFirm(blocks, []Bond{
			{P: 2, Q: 0, Odds: 4, Rival: rival, Seams: 1},
			{P: 1, Q: 2, Odds: 4, Seams: 1},
			{P: 2, Q: 3, Odds: LoneSeamLead - 1, Seams: 1},
			{P: 0, Q: 1, Odds: LoneSeamLead, Seams: 1},
		}, Bond.Firm)
		if got := blocks.Size(0); got != want {
			t.Errorf("with a rival of %v the block has %d pieces, want %d", rival, got, want)
		}
	}
}
