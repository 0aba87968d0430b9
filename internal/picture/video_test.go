package picture

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"puzzler/internal/testkit"
)

// CI runs this with the newest ffmpeg too.
func TestFramesAreDroppedButNeverRepeated(t *testing.T) {
	ffmpeg := testkit.Program(t, "ffmpeg", "ffmpeg")
	for rate, want := range map[string]int{"30": 15, "1": 3} {
		path := filepath.Join(t.TempDir(), "fade.mp4")
		source := "color=size=64x48:duration=3:rate=" + rate + ",geq=lum=20+60*T:cb=128:cr=128"
		if out, err := exec.Command(ffmpeg, "-f", "lavfi", "-i", source, "-c:v", "mpeg4", "-q:v", "1", path).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		var levels []uint8
		for frame, err := range Frames(t.Context(), path, 5, 32) {
			if err != nil {
				t.Fatal(err)
			}
			levels = append(levels, toRGBA(frame).Pix[0])
		}
		if len(levels) != want || len(slices.Compact(slices.Clone(levels))) != want {
			t.Errorf("%s frames a second gave the levels %v, want %d different ones", rate, levels, want)
		}
	}
}

func TestOnlyABrokenVideoIsCalledDamaged(t *testing.T) {
	testkit.Program(t, "ffmpeg", "ffmpeg")
	const silence = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x04\x00\x00\x00\x80\x80\x80\x80"
	for content, want := range map[string]error{"\x00\x00\x00\x10ftypisom\x00\x00\x00\x00": ErrDamaged, silence: ErrUnsupported} {
		path := filepath.Join(t.TempDir(), "a.mp4")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		var last error
		for _, err := range Frames(t.Context(), path, 5, 32) {
			last = err
		}
		if !errors.Is(last, want) {
			t.Errorf("got %v, want %v", last, want)
		}
	}
}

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
