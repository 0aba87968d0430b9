//go:build !(amd64 || arm64) || noasm

package solver

func sweep(b *board) { sweepGo(b) }
