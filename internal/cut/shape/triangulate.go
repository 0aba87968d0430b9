package shape

import "puzzler/internal/geom"

// Triangulate covers a simple clockwise ring with clockwise triangles between
// its vertices, by clipping ears. It reports false if the ring is not simple.
func Triangulate(ring geom.Polygon) ([][3]int, bool) {
	next := make([]int, len(ring))
	for i := range next {
		next[i] = (i + 1) % len(ring)
	}
	triangles := make([][3]int, 0, len(ring))
	for a, misses := 0, 0; len(triangles) < len(ring)-2; a = next[a] {
		b, c := next[a], next[next[a]]
		if isEar(ring, next, a) {
			triangles, next[a], misses = append(triangles, [3]int{a, b, c}), c, 0
			continue
		}
		misses++
		if misses > len(ring) {
			return nil, false
		}
	}
	return triangles, true
}

// isEar reports whether vertex i and the two after it turn clockwise and have no other in or on their triangle.
func isEar(ring geom.Polygon, next []int, i int) bool {
	const flat = 1e-7 // mm²: under the least area that rounded points can enclose
	a, b, c := ring[i], ring[next[i]], ring[next[next[i]]]
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	if ab.Cross(bc) < flat {
		return false
	}
	for j := next[next[next[i]]]; j != i; j = next[j] {
		if p := ring[j]; ca.Cross(p.Sub(c)) > -flat && ab.Cross(p.Sub(a)) > -flat && bc.Cross(p.Sub(b)) > -flat {
			return false
		}
	}
	return true
}
