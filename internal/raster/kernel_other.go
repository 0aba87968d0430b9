//go:build !(amd64 || arm64) || noasm

package raster

func addWalk(sums []int32, p *Gray, w walk) { addWalkGo(sums, p, w, 0) }
