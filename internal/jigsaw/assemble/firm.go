package assemble

import "puzzler/internal/jigsaw/layout"

// Bond is the seams between two blocks of pieces, taken together.
type Bond struct {
	P, Q  int     // a piece of each
	Odds  float64 // summed over the seams
	Print float64 // the part of the odds that is from print
	Rival float64 // odds of the best other use of any of their edges
	Seams int     // that bear one another out
}

// Firm reports a bond that is beyond doubt.
func (b Bond) Firm() bool {
	lead := b.Odds - b.Rival
	return lead >= LoneSeamLead || b.Seams > 1 && lead >= SureLead
}

// JoinFirm joins the blocks whose bonds together are firm, again and again, since larger blocks share more seams.
func JoinFirm(blocks layout.Sets, bonds []Bond, firm func(Bond) bool) {
	for grew := true; grew; {
		var sums []Bond
		index := map[[2]int]int{}
		for _, b := range bonds {
			p, q := blocks.Find(b.P), blocks.Find(b.Q)
			key := [2]int{min(p, q), max(p, q)}
			if n, ok := index[key]; ok {
				sum := sums[n]
				sums[n] = Bond{p, q, sum.Odds + b.Odds, sum.Print + b.Print, max(sum.Rival, b.Rival), sum.Seams + b.Seams}
			} else if p != q {
				index[key], sums = len(sums), append(sums, b)
			}
		}
		bonds, grew = sums, false
		for _, b := range bonds {
			if firm(b) {
				blocks.Join(b.P, b.Q)
				grew = true
			}
		}
	}
}
