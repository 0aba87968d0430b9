//go:build !noasm

package raster

import "golang.org/x/sys/cpu"

//go:generate go run gen.go -out kernel_amd64.s -stubs kernel_stubs_amd64.go -pkg raster

func addWalk(sums []int32, p *Gray, w walk) {
	done := 0
	if cpu.X86.HasAVX2 && len(sums) >= LineBlock {
		done = len(sums) / LineBlock * LineBlock
		addWalkAVX2(&sums[0], done, &p.Pix[:p.W*p.H][0], int32(p.W), w.x, w.y, w.dx, w.dy)
	}
	addWalkGo(sums, p, w, done)
}

func raise(levels, ahead []uint8) {
	const lanes = 32
	done := 0
	if cpu.X86.HasAVX2 && len(ahead) >= lanes {
		done = len(ahead) / lanes * lanes
		raiseAVX2(&levels[:done][0], &ahead[0], done)
	}
	raiseGo(levels[done:], ahead[done:])
}

func bitsAbove(pix *[64]uint8, level uint8) uint64 {
	if cpu.X86.HasAVX2 {
		return bitsAboveAVX2(pix, int32(level))
	}
	return bitsAboveGo(pix, level)
}
