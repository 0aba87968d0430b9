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
