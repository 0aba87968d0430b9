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
