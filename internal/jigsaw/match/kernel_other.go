//go:build !amd64 || noasm

package match

func squaredDistances(query *sketch, b *block, out *[lanes]float32) float32 {
	return squaredDistancesPortable(query, b, out)
}
