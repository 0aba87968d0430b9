//go:build !(amd64 || arm64) || noasm

package raster

func addWalk(sums []int32, p *Gray, w walk) { addWalkGo(sums, p, w, 0) }

func raise(levels, ahead []uint8) { raiseGo(levels, ahead) }

func bitsAbove(pix *[64]uint8, level uint8) uint64 { return bitsAboveGo(pix, level) }
