package picture

import (
	"bufio"
	"bytes"
	"testing"
)

func FuzzPPM(f *testing.F) {
	const maxSide = 64
	f.Add([]byte("P6\n2 1\n255\nrgbRGB"))
	f.Add([]byte("P6\n100000 100000\n255\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		frame, err := readPPM(bufio.NewReader(bytes.NewReader(data)), maxSide)
		if err != nil {
			return
		}
		checkPromise(t, frame)
		if size := frame.Bounds().Size(); max(size.X, size.Y) > maxSide || 3*size.X*size.Y > len(data) {
			t.Errorf("%d bytes gave a frame of %v", len(data), size)
		}
	})
}
