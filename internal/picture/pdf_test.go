package picture

import (
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"testing"
)

func pdfStream(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// pdfOf returns a PDF of one page, 150 by 134. The objects are numbered from 5 and named /Im0, /Im1 and so on.
func pdfOf(pageEntries, content string, objects ...string) []byte {
	var names []byte
	for i := range objects {
		names = fmt.Appendf(names, "/Im%d %d 0 R", i, i+5)
	}
	objects = append([]string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 150 134]>>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</XObject<<" + string(names) + ">>>>" + pageEntries + ">>",
		pdfStream("", content),
	}, objects...)
	file, table := []byte("%PDF-1.4\n"), []byte("0000000000 65535 f \n")
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, len(file))
}

func pdfPicture(size image.Point, entries string, data []byte) string {
	return pdfStream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d%s", size.X, size.Y, entries), string(data))
}

func pdfJPEG(t *testing.T, img image.Image, entries string) string {
	t.Helper()
	return pdfPicture(img.Bounds().Size(), "/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"+entries, encode(t, ".jpg", img))
}

const fillPage = "q 150 0 0 134 0 0 cm /Im0 Do Q"

func TestPDFPagesComeAsAViewerShowsThem(t *testing.T) {
	clean := toRGBA(decode(t, read(t, "clean.png")))
	size, whole := clean.Rect.Size(), pdfJPEG(t, clean, "")
	top, bottom := clean.SubImage(image.Rect(0, 0, 150, 64)), clean.SubImage(image.Rect(0, 64, 150, 134))
	for name, file := range map[string][]byte{
		"page turned right": pdfOf("/Rotate 90", "134 0 0 150 0 0 cm /Im0 Do", pdfJPEG(t, stored(clean, turnRight), "")),
		"page turned left":  pdfOf("/Rotate -90", "134 0 0 150 0 0 cm /Im0 Do", pdfJPEG(t, stored(clean, turnLeft), "")),
		"page upside down":  pdfOf("/Rotate 180", fillPage, pdfJPEG(t, stored(clean, turn180), "")),
		"picture turned":    pdfOf("", "0 -134 150 0 0 134 cm /Im0 Do", pdfJPEG(t, stored(clean, turnRight), "")),
		"picture flipped":   pdfOf("", "1 0 0 -1 0 134 cm "+fillPage, pdfJPEG(t, stored(clean, flip), "")),
		"under OCR text":    pdfOf("", "BT 3 Tr (a \\) (b) /Im9 Do) Tj ET % /Im9 Do\n"+fillPage, whole),
		"inside a form":     pdfOf("", "/Im1 Do", whole, pdfStream("/Subtype/Form/Matrix[150 0 0 134 0 0]", "/Im0 Do")),
		"in strips":         pdfOf("", "q 150 0 0 64 0 70 cm /Im0 Do Q q 150 0 0 70 0 0 cm /Im1 Do Q", pdfJPEG(t, top, ""), pdfJPEG(t, bottom, "")),
		"CMYK": pdfOf("", fillPage, pdfPicture(size,
			"/ColorSpace/DeviceCMYK/BitsPerComponent 8/Filter/DCTDecode/Decode[1 0 1 0 1 0 1 0]", read(t, "colour/cmyk.jpg"))),
		"two filters and a profile": pdfOf("", fillPage, pdfPicture(size,
			"/ColorSpace[/ICCBased 6 0 R]/BitsPerComponent 8/Filter[/ASCIIHexDecode/DCTDecode]",
			[]byte(hex.EncodeToString(read(t, "colour/baseline.jpg"))+">")), pdfStream("/N 3", "profile")),
	} {
		t.Run(name, func(t *testing.T) { wantSame(t, decode(t, file), clean, lossy) })
	}
}

func TestPDFSamplesAndLayers(t *testing.T) {
	black, white := color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	// Every picture is two pixels wide.
	two := func(entries, data string) string { return pdfPicture(image.Pt(2, 1), entries, []byte(data)) }
	dot := func(entries, data string) string {
		return pdfPicture(image.Pt(1, 1), "/ColorSpace/DeviceRGB/BitsPerComponent 8"+entries, []byte(data))
	}
	const place = "100 0 0 50 0 0 cm "
	stencil := two("/ImageMask true", "\x40")
	for name, c := range map[string]struct {
		file        []byte
		left, right color.RGBA
	}{
		"inverted 1-bit": {pdfOf("", place+"/Im0 Do", two("/ColorSpace/DeviceGray/BitsPerComponent 1/Decode[1 0]", "\x40")), white, black},
		"16-bit":         {pdfOf("", place+"/Im0 Do", two("/ColorSpace/DeviceGray/BitsPerComponent 16", "\x00\xff\xff\x00")), black, white},
		"4-bit palette":  {pdfOf("", place+"/Im0 Do", two("/ColorSpace[/Indexed/DeviceRGB 1<ff00000000ff>]/BitsPerComponent 4", "\x10")), blue, red},
		"stencil":        {pdfOf("", place+"/Im0 Do", stencil), black, white},
		"ink on a photo": {pdfOf("", place+"/Im0 Do 1 0 0 rg /Im1 Do", dot("", "\x00\x00\xff"), stencil), red, blue},
		"masked layer":   {pdfOf("", place+"/Im0 Do /Im1 Do", dot("", "\x00\x00\xff"), dot("/Mask 7 0 R", "\xff\x00\x00"), stencil), red, blue},
		"soft mask":      {pdfOf("", place+"/Im0 Do", dot("/SMask 6 0 R", "\xff\x00\x00"), two("/ColorSpace/DeviceGray/BitsPerComponent 8", "\x00\xff")), white, red},
	} {
		if got := toRGBA(decode(t, c.file)); got.Rect.Dx() != 2 || got.RGBAAt(0, 0) != c.left || got.RGBAAt(1, 0) != c.right {
			t.Errorf("%s: got %v, want %v and %v", name, got.Pix, c.left, c.right)
		}
	}
}

func TestPDFsThatAreNoScans(t *testing.T) {
	grey := func(entries, data string) string {
		return pdfPicture(image.Pt(2, 2), "/ColorSpace/DeviceGray/BitsPerComponent 8"+entries, []byte(data))
	}
	wantError(t, "text.pdf", pdfOf("", "BT (5) Tj ET"), ErrUnsupported, "export the page")
	wantError(t, "logo.pdf", pdfOf("", "9 0 0 9 0 0 cm /Im0 Do", grey("", "abcd")), ErrUnsupported, "no scan")
	wantError(t, "compact.pdf", pdfOf("", fillPage, grey("/Filter/JBIG2Decode", "abcd")), ErrUnsupported, "JBIG2")
	wantError(t, "short.pdf", pdfOf("", fillPage, grey("", "abc")), ErrDamaged, "cut short")
	wantError(t, "lost.pdf", pdfOf("", fillPage), ErrDamaged, "missing")
	wantError(t, "loop.pdf", pdfOf("", "/Im0 Do", pdfStream("/Subtype/Form", "/Im0 Do")), ErrTooLarge, "too complex")
}

// FuzzPDFContent keeps the file well formed, so that the effort goes into our own interpreter of its page.
func FuzzPDFContent(f *testing.F) {
	f.Add("q 1 0 0 rg 90 0 0 45 0 0 cm (a\\)) Tj /Im0 Do Q q 0 45 -90 0 90 45 cm /Im0 Do Q", "/Width 8/Height 2/ImageMask true")
	f.Add("% remark\n.5 g <61> Tj 90 0 0 90 0 0 cm /Im0 Do", "/Width 2/Height 2/BitsPerComponent 4/Decode[1 0]/ColorSpace[/Indexed/DeviceRGB 1 <102030405060>]")
	f.Fuzz(func(t *testing.T, content, picture string) {
		pages, err := openPDF(inMemory(pdfOf("", content, pdfStream("/Subtype/Image"+picture, "abcdefgh"))))
		if err != nil {
			return
		}
		if img, _, err := pages[0](); err == nil {
			checkPromise(t, normalize(img))
		}
	})
}
