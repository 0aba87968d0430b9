package nn

//go:generate go run gen.go -out kernel_amd64.s -stubs kernel_stubs_amd64.go -pkg nn

// matrix is a strided view: element (i, k) is values[i*rowStep+k*columnStep].
type matrix struct {
	values              []float32
	rows, columns       int
	rowStep, columnStep int
}

func rowMajor(values []float32, rows, columns int) matrix {
	return matrix{values, rows, columns, columns, 1}
}

func (m matrix) transposed() matrix {
	return matrix{m.values, m.columns, m.rows, m.columnStep, m.rowStep}
}

// mulAddGo adds a*b to c from column first on. b and c are row-major and width wide.
func mulAddGo(c []float32, a matrix, b []float32, width, first int) {
	for i := range a.rows {
		sums := c[i*width+first : (i+1)*width]
		for k := range a.columns {
			factor := a.values[i*a.rowStep+k*a.columnStep]
			if factor == 0 { // about half are, after a ReLU
				continue
			}
			for j, v := range b[k*width+first:][:len(sums)] {
				sums[j] += factor * v
			}
		}
	}
}

// rectifyGo sets dst to the greatest of a, b and zero.
func rectifyGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] = max(a[i], b[i], 0)
	}
}

// routeGo sets dst to delta where a positive out equals sum, and to zero elsewhere.
func routeGo(dst, delta, sum, out []float32) {
	for i := range dst {
		if out[i] > 0 && sum[i] == out[i] {
			dst[i] = delta[i]
		} else {
			dst[i] = 0
		}
	}
}
