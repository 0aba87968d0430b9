//go:build !noasm

package nearest

func squaredDistances(query []float32, b Block, out *[Lanes]float32) float32 {
	return squaredDistancesNEON(&query[0], &b[0][0], &out[0], len(b))
}

// squaredDistancesNEON is squaredDistancesPortable, four lanes at a time.
//
//go:noescape
func squaredDistancesNEON(query, block, out *float32, dimensions int) float32
