//go:build !noasm

package raster

func addWalk(sums []int32, p *Gray, w walk) {
	const lanes = 4
	done := len(sums) / lanes * lanes
	if done > 0 {
		addWalkNEON(&sums[0], done, &p.Pix[:p.W*p.H][0], p.W, w.x, w.y, w.dx, w.dy)
	}
	addWalkGo(sums, p, w, done)
}

// addWalkNEON is addWalkGo for a positive multiple of 4 sums.
//
//go:noescape
func addWalkNEON(sums *int32, n int, pix *uint8, width int, x, y, dx, dy int32)

func raise(levels, ahead []uint8) {
	const lanes = 16
	done := len(ahead) / lanes * lanes
	if done > 0 {
		raiseNEON(&levels[:done][0], &ahead[0], done)
	}
	raiseGo(levels[done:], ahead[done:])
}

// raiseNEON is raiseGo for a positive multiple of 16 levels.
//
//go:noescape
func raiseNEON(levels, ahead *uint8, n int)

//go:noescape
func bitsAbove(pix *[64]uint8, level uint8) uint64
