// Package nearest finds the nearest of many short vectors: exactly, block by block, or approximately in a tree.
package nearest

// Lanes is the number of vectors in a block, which are compared at once.
const Lanes = 32

// Block holds vectors one dimension after another, as the vector kernel reads them.
type Block [][Lanes]float32

// squaredDistancesPortable rounds as the vector kernel does, so that every machine finds the same vectors.
func squaredDistancesPortable(query []float32, b Block, out *[Lanes]float32) float32 {
	clear(out[:])
	for d, q := range query {
		for lane, v := range &b[d] {
			out[lane] += float32((v - q) * (v - q))
		}
	}
	least := out[0]
	for _, v := range out {
		least = min(least, v)
	}
	return least
}

// Distances writes the squared distance from a query to each vector, and returns the least.
func (b Block) Distances(query []float32, out *[Lanes]float32) float32 {
	return squaredDistances(query[:len(b)], b, out)
}
