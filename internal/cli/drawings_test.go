package cli

import (
	"image"
	"path/filepath"
	"testing"

	"puzzler/internal/safefile"
)

func TestDrawingsAreNamedAfterTheirSource(t *testing.T) {
	t.Chdir(t.TempDir())
	d, err := newDrawings("out", false, nil)
	must(t, err)
	for _, c := range []struct {
		from source
		want string
	}{
		{pageOf("in/a.HEIC", 1, 1), "out/a-solved.jpg"},
		{pageOf("other/a.jpg", 1, 1), "out/a-solved-2.jpg"},
		{pageOf("a.PNG", 1, 1), "out/a-solved.png"},
		{pageOf("a.pdf", 2, 3), "out/a-page-2-solved.jpg"},
		{source{File: "-"}, "out/stdin-solved.jpg"},
	} {
		got, err := d.save(c.from, "solved", image.NewGray(image.Rect(0, 0, 8, 8)))
		if err != nil || filepath.ToSlash(got) != c.want || !safefile.Exists(got) {
			t.Errorf("%s was saved as %s (%v), want %s", c.from, got, err, c.want)
		}
	}
}

func TestOutputMayNameOnePictureThatIsNoInput(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, safefile.WriteBytes("a.jpg", nil))
	for output, inputs := range map[string][]string{"./a.jpg": {"a.jpg"}, "c.png": {"a.jpg", "b.jpg"}} {
		if _, err := newDrawings(output, false, inputs); err == nil {
			t.Errorf("-o %s was accepted for %v", output, inputs)
		}
	}
	d, err := newDrawings("c.png", false, []string{"a.jpg"})
	must(t, err)
	if got, err := d.save(source{File: "a.jpg"}, "solved", image.NewGray(image.Rect(0, 0, 8, 8))); got != "c.png" {
		t.Errorf("saved as %s (%v)", got, err)
	}
}
