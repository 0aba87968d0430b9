package picture

import (
	"bytes"
	"testing"
)

func TestAVIF(t *testing.T) {
	if testing.Short() {
		t.Skip("compiling the decoder is slow under the race detector")
	}
	clean, data := decode(t, read(t, "clean.png")), read(t, "colour/photo.avif")
	wantSame(t, decode(t, data), clean, lossy)
	wantSame(t, decode(t, read(t, "colour/10-bit.avif")), clean, lossy)

	// The property takes the place of an optional one, and is marked essential as the format demands.
	for property, turn := range map[string]orientation{"irot\x01": turnLeft, "irot\x03": turnRight, "imir\x00": flip, "imir\x01": mirror} {
		turned := bytes.Replace(data, []byte("pixi\x00"), []byte(property), 1)
		const firstNumber = 15
		table := turned[max(bytes.Index(turned, []byte("ipma")), 0):]
		for i := range int(table[firstNumber-1]) {
			table[firstNumber+i] |= 0x80
		}
		wantSame(t, stored(decode(t, turned), turn), clean, lossy)
	}

	wantError(t, "half.avif", data[:len(data)/2], ErrDamaged, "cut short")
	clear(data[bytes.Index(data, []byte("mdat"))+4:])
	wantError(t, "wiped.avif", data, ErrDamaged, "no pixel")
}

func TestOrientationsCompose(t *testing.T) {
	clean := decode(t, read(t, "grey.png"))
	for first := upright; first <= turnLeft; first++ {
		for second := upright; second <= turnLeft; second++ {
			wantSame(t, first.then(second).apply(clean), second.apply(first.apply(clean)), 0)
		}
	}
}
