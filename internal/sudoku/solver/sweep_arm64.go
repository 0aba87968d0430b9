//go:build !noasm

package solver

func sweep(b *board) { sweepVector(b) }

//go:noescape
func sweepVector(b *board)
