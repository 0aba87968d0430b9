//go:build (amd64 || arm64) && !noasm

package nn

const (
	lanes     = 8 // float32 values in an AVX2 register, or in two of NEON's
	tileWidth = 2 * lanes
)

func mulAdd(c []float32, a matrix, b []float32, width int) {
	first := 0
	if hasVectors && a.rows > 0 && a.columns > 0 {
		// The assembly checks no bounds.
		_, _ = c[a.rows*width-1], b[a.columns*width-1]
		_ = a.values[(a.rows-1)*a.rowStep+(a.columns-1)*a.columnStep]
		for ; first+tileWidth <= width; first += tileWidth {
			mulAddStrip(c[first:], a, b[first:], width)
		}
	}
	if first < width {
		mulAddGo(c, a, b, width, first)
	}
}

// mulAddStrip works down one tile's width of c, in the tallest tiles that fit.
func mulAddStrip(c []float32, a matrix, b []float32, width int) {
	for i := 0; i < a.rows; {
		to, from := &c[i*width], &a.values[i*a.rowStep]
		switch left := a.rows - i; {
		case left >= 6 && left != 8:
			mulAdd6(to, from, &b[0], a.columns, a.rowStep, a.columnStep, width)
			i += 6
		case left >= 4:
			mulAdd4(to, from, &b[0], a.columns, a.rowStep, a.columnStep, width)
			i += 4
		default:
			mulAdd1(to, from, &b[0], a.columns, a.rowStep, a.columnStep, width)
			i++
		}
	}
}

func rectify(dst, a, b []float32) {
	n := len(dst)
	if !hasVectors || n == 0 || n%lanes != 0 {
		rectifyGo(dst, a, b)
		return
	}
	_, _ = a[n-1], b[n-1]
	rectifyVectors(&dst[0], &a[0], &b[0], n)
}

func route(dst, delta, sum, out []float32) {
	n := len(dst)
	if !hasVectors || n == 0 || n%lanes != 0 {
		routeGo(dst, delta, sum, out)
		return
	}
	_, _, _ = delta[n-1], sum[n-1], out[n-1]
	routeVectors(&dst[0], &delta[0], &sum[0], &out[0], n)
}
