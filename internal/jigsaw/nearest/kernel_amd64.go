//go:build !noasm

package nearest

import "golang.org/x/sys/cpu"

//go:generate go run gen.go -out kernel_amd64.s -stubs kernel_stubs_amd64.go -pkg nearest

func squaredDistances(query []float32, b Block, out *[Lanes]float32) float32 {
	if cpu.X86.HasAVX2 {
		return squaredDistancesAVX2(&query[0], &b[0][0], &out[0], len(b))
	}
	return squaredDistancesPortable(query, b, out)
}
