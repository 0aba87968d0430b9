//go:build !noheic

package picture

import (
	"image"
	"os/exec"
	"path/filepath"
	"testing"

	"puzzler/internal/testkit"
)

// Each of these files was written by another program in a way that is valid but rare.
func TestRealFilesLookAsOtherProgramsShowThem(t *testing.T) {
	const (
		magick  = `convert "$1" -auto-orient -strip PNG24:"$2".png`
		heif    = `heif-convert "$1" "$2".png`
		poppler = `pdftoppm -cropbox -r 576 -singlefile "$1" "$2" && convert "$2".ppm -scale 12.5% "$2".png` // which blurs at a scan's own size
	)
	folder := testkit.Data(t, "files")
	testkit.Program(t, "convert", "imagemagick")
	testkit.Program(t, "heif-convert", "libheif-examples")
	testkit.Program(t, "pdftoppm", "poppler-utils")
	for name, peer := range map[string]string{
		"pictures/pillow-g4-sudoku.tif": magick, "pictures/none-lsb.tif": magick, "pictures/testfax4.tiff": magick,
		"pictures/junk-before-exif.jpg": magick, "pictures/progressive-restart.jpg": magick, "pictures/dnl-right-height.jpg": magick,
		"pictures/samplefilehub.heif": heif, "pictures/infer-sample-mif1.heic": heif,
		"pdf/cropbox.pdf": poppler, "pdf/jpeg-padded-to-mcu.pdf": poppler, "pdf/stencil-separation.pdf": poppler,
		"pdf/g3-1d-aligned.pdf": poppler, "pdf/pred15-indirect-columns.pdf": poppler,
	} {
		t.Run(name, func(t *testing.T) {
			path, shown := filepath.Join(folder, name), filepath.Join(t.TempDir(), "shown")
			if out, err := exec.Command("sh", "-c", peer, "sh", path, shown).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			wantSame(t, load(t, path), load(t, shown+".png"), lossy)
		})
	}
	if size := load(t, filepath.Join(folder, "pictures/nonsquare-200x100.tif")).Bounds().Size(); size != image.Pt(300, 200) {
		t.Errorf("the fax with tall pixels is %v", size)
	}
}

func load(t *testing.T, path string) image.Image {
	t.Helper()
	img, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return img
}
