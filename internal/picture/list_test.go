package picture

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestList(t *testing.T) {
	dir, png := t.TempDir(), string(read(t, "grey.png"))
	for name, content := range map[string]string{
		"10.png": png, "2.PNG": png, "3 corrupt.jpg": "junk", "4.avif": "", "5 without extension": png,
		"Thumbs.db": "\xd0\xcf\x11\xe0", ".DS_Store": "", "._2.PNG": "\x00\x05\x16\x07", "BMW.txt": "BMW notes, long enough", "out.png/1.png": png,
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := List(dir)
	for i := range got {
		got[i] = filepath.Base(got[i])
	}
	if want := []string{"2.PNG", "3 corrupt.jpg", "4.avif", "5 without extension", "10.png"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestNaturalOrder(t *testing.T) {
	names := []string{
		"01.jpg", "1.jpg", "1b.jpg", "2.jpg", "10.jpg", "99999999999999999999998.jpg", "99999999999999999999999.jpg",
		"a.jpg", "B.jpg", "scan.jpg", "scan (2).jpg", "Scan (10).jpg",
	}
	for i, a := range names {
		for _, b := range names[i+1:] {
			if CompareNatural(a, b) >= 0 || CompareNatural(b, a) <= 0 {
				t.Errorf("%q should come before %q", a, b)
			}
		}
	}
}

func TestNaturalOrderIsTotal(t *testing.T) {
	name := rapid.StringMatching(`[019aAé. ]{0,5}`)
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(name, 8, 8).Draw(t, "names")
		slices.SortFunc(names, CompareNatural)
		for i, a := range names {
			for _, b := range names[i+1:] {
				if order := CompareNatural(a, b); order > 0 || (order == 0) != (a == b) {
					t.Fatalf("%q and %q compare as %d in %q", a, b, order, names)
				}
			}
		}
	})
}
