//go:build !(amd64 || arm64) || noasm

package nearest

func squaredDistances(query []float32, b Block, out *[Lanes]float32) float32 {
	return squaredDistancesPortable(query, b, out)
}
