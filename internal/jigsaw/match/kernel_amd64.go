//go:build !noasm

package match

import "golang.org/x/sys/cpu"

//go:generate go run gen.go -out kernel_amd64.s -stubs kernel_stubs_amd64.go -pkg match

func squaredDistances(query *sketch, b *block, out *[lanes]float32) float32 {
	if cpu.X86.HasAVX2 {
		return squaredDistancesAVX2(&query[0], &b[0][0], &out[0])
	}
	return squaredDistancesPortable(query, b, out)
}
