//go:build !noheic

package picture

import (
	"bytes"
	"testing"
)

func TestHEIC(t *testing.T) {
	if testing.Short() {
		t.Skip("compiling the decoder is slow under the race detector")
	}
	clean := decode(t, read(t, "clean.png"))
	for _, name := range []string{"phone", "10-bit", "video-range"} {
		t.Run(name, func(t *testing.T) { wantSame(t, decode(t, read(t, "colour/"+name+".heic")), clean, lossy) })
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

func FuzzHEICMetadata(f *testing.F) {
	f.Add(read(f, "colour/phone.heic"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if meta, err := heicMetadata(inMemory(data)); err == nil && !bytes.Contains(data, meta) {
			t.Error("the metadata is not from the file")
		}
	})
}
