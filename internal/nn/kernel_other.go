//go:build !(amd64 || arm64) || noasm

package nn

func mulAdd(c []float32, a matrix, b []float32, width int) { mulAddGo(c, a, b, width, 0) }
func rectify(dst, a, b []float32)                          { rectifyGo(dst, a, b) }
func route(dst, delta, sum, out []float32)                 { routeGo(dst, delta, sum, out) }
