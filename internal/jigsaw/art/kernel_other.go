//go:build !(amd64 || arm64) || noasm

package art

func correlate(best *[span]int16, pixels []byte, s *stencil) { correlatePortable(best, pixels, s) }
