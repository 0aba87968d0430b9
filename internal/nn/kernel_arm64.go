//go:build !noasm

package nn

const hasVectors = true // Every arm64 has NEON.

// These do as their namesakes in kernel_stubs_amd64.go.

//go:noescape
func mulAdd6(c, a, b *float32, depth, rowStep, columnStep, width int)

//go:noescape
func mulAdd4(c, a, b *float32, depth, rowStep, columnStep, width int)

//go:noescape
func mulAdd1(c, a, b *float32, depth, rowStep, columnStep, width int)

//go:noescape
func rectifyVectors(dst, a, b *float32, n int)

//go:noescape
func routeVectors(dst, delta, sum, out *float32, n int)
