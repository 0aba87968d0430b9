//go:build !noheic

package picture

import (
	"bytes"
	"slices"
	"testing"
)

func TestHEIC(t *testing.T) {
	if testing.Short() {
		t.Skip("compiling the decoder is slow under the race detector")
	}
	clean := decode(t, read(t, "clean.png"))
	for _, name := range []string{"phone", "10-bit", "video-range", "bt709"} {
		t.Run(name, func(t *testing.T) { wantSame(t, decode(t, read(t, "colour/"+name+".heic")), clean, lossy) })
	}

	// Without the container's word on the levels, the coded picture's own counts. Nor does the first brand matter.
	for _, name := range []string{"phone", "video-range", "bt709"} {
		data := bytes.Replace(read(t, "colour/"+name+".heic"), []byte("colrnclx"), []byte("freenclx"), 1)
		wantSame(t, decode(t, bytes.Replace(data, []byte("ftypheic"), []byte("ftypmif1"), 1)), clean, lossy)
	}

	// A phone held upright adds a rotation property. Here it takes the place of an optional one.
	for quarters, turn := range []orientation{upright, turnLeft, turn180, turnRight} {
		data := bytes.Replace(read(t, "colour/phone.heic"), []byte("pixi\x00"), append([]byte("irot"), byte(quarters)), 1)
		wantSame(t, stored(decode(t, data), turn), clean, lossy)
	}
}

func TestBadHEICIsRefusedBeforeDecoding(t *testing.T) {
	data := read(t, "colour/phone.heic")
	for n := 32; n < len(data); n += 50 {
		wantError(t, "cut.heic", data[:n], ErrDamaged, "cut short")
	}
	copy(data[bytes.Index(data, []byte("ispe"))+8:], "\x00\x01\x86\xa0\x00\x01\x86\xa0")
	wantError(t, "huge.heic", data, ErrTooLarge, "100000 x 100000")
}

func FuzzHEIF(f *testing.F) {
	f.Add(read(f, "colour/phone.heic"))
	f.Add(read(f, "colour/photo.avif"))
	f.Fuzz(func(t *testing.T, data []byte) {
		hevcLevels(data)
		file, err := parseHEIF(inMemory(data))
		if err != nil {
			return
		}
		heicLevels(file, bodyOf(slices.Values(file.all), "hvcC"))
		if turn := file.orientation(); turn < upright || turn > turnLeft || file.pixels > MaxPixels {
			t.Errorf("orientation %d, with %d pixels", turn, file.pixels)
		}
	})
}
