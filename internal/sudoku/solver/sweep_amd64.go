//go:build !noasm

package solver

import "golang.org/x/sys/cpu"

func sweep(b *board) {
	if cpu.X86.HasAVX2 {
		sweepVector(b)
	} else {
		sweepGo(b)
	}
}

//go:noescape
func sweepVector(b *board)
