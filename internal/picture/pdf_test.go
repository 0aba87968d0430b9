package picture

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"puzzler/internal/geom"
)

// pdfOf returns a PDF of one page, 150 by 134. The objects are numbered from 5 and named /Im0, /Im1 and so on.
func pdfOf(pageEntries, content string, objects ...string) []byte {
	var names []byte
	for i := range objects {
		names = fmt.Appendf(names, "/Im%d %d 0 R", i, firstPDFResource+i)
	}
	return onePagePDF("/MediaBox[0 0 150 134]/Resources<</XObject<<"+string(names)+">>>>"+pageEntries, content, objects...)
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
	padded := image.NewRGBA(image.Rect(0, 0, 160, 144))
	draw.Draw(padded, padded.Rect, image.NewUniform(clean.At(0, 100)), image.Point{}, draw.Src)
	draw.Draw(padded, clean.Rect, clean, image.Point{}, draw.Src)
	top, bottom := clean.SubImage(image.Rect(0, 0, 150, 64)), clean.SubImage(image.Rect(0, 64, 150, 134))
	for name, file := range map[string][]byte{
		"page turned right": pdfOf("/Rotate 90/MediaBox[0 0 134 150]", "134 0 0 150 0 0 cm /Im0 Do", pdfJPEG(t, stored(clean, turnRight), "")),
		"page turned left":  pdfOf("/Rotate -90/MediaBox[0 0 134 150]", "134 0 0 150 0 0 cm /Im0 Do", pdfJPEG(t, stored(clean, turnLeft), "")),
		"page upside down":  pdfOf("/Rotate 180", fillPage, pdfJPEG(t, stored(clean, turn180), "")),
		"picture turned":    pdfOf("", "0 -134 150 0 0 134 cm /Im0 Do", pdfJPEG(t, stored(clean, turnRight), "")),
		"picture flipped":   pdfOf("", "1 0 0 -1 0 134 cm "+fillPage, pdfJPEG(t, stored(clean, flip), "")),
		"under OCR text":    pdfOf("", "BT 3 Tr (a \\) (b) /Im9 Do) Tj ET % /Im9 Do\n"+fillPage, whole),
		"inside a form":     pdfOf("", "/Im1 Do", whole, pdfStream("/Subtype/Form/Matrix[150 0 0 134 0 0]", "/Im0 Do")),
		"in strips":         pdfOf("", "q 150 0 0 64 0 70 cm /Im0 Do Q q 150 0 0 70 0 0 cm /Im1 Do Q", pdfJPEG(t, top, ""), pdfJPEG(t, bottom, "")),
		"padded":            pdfOf("", fillPage, pdfPicture(size, "/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode", encode(t, ".jpg", padded))),
		"with margins":      pdfOf("", "50.3 0 0 44.935 7.7 31.1 cm /Im0 Do", whole),
		"with its height at its end": pdfOf("", fillPage, pdfPicture(size,
			"/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode", withHeightAtEnd(read(t, "colour/baseline.jpg"), 0))),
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
		"16-bit":         {pdfOf("", place+"/Im0 Do", two("/ColorSpace/DeviceGray/BitsPerComponent 16", "\x00\x00\xff\xff")), black, white},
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

func TestPDFCropBox(t *testing.T) {
	clean := toRGBA(decode(t, read(t, "clean.png")))
	got := decode(t, pdfOf("/CropBox[10 34 110 114]", fillPage, pdfJPEG(t, clean, "")))
	wantSame(t, got, toRGBA(clean.SubImage(image.Rect(10, 20, 110, 100))), lossy)
}

func TestAScanInAPDFKeepsEveryPixel(t *testing.T) {
	grain := image.NewGray(image.Rect(0, 0, 1237, 811))
	_, _ = rand.NewChaCha8([32]byte{}).Read(grain.Pix)
	scan := pdfPicture(grain.Rect.Size(), "/ColorSpace/DeviceGray/BitsPerComponent 8", grain.Pix)
	wantSame(t, decode(t, pdfOf("/MediaBox[0 0 595.28 841.89]", "296.88 0 0 194.64 21.3 600.7 cm /Im0 Do", scan)), grain, 0)
}

// Released journals count their pixels from the corner of the scan, whatever else its page has.
func TestAScanLeavesOutThePrintRoundIt(t *testing.T) {
	clean := toRGBA(decode(t, read(t, "clean.png")))
	for content, want := range map[string]image.Point{
		"10 10 50 3 re f 150 0 0 134 30 40 cm /Im0 Do": clean.Rect.Size(),
		"10 10 50 3 re f 15 0 0 13 30 40 cm /Im0 Do":   {minPrintSide, minPrintSide}, // a logo is no scan
	} {
		file, err := OpenBytes("captioned.pdf", pdfOf("/MediaBox[0 0 200 200]", content, pdfJPEG(t, clean, "")))
		if err != nil {
			t.Fatal(err)
		}
		scan, scanErr := file.Scan(1)
		page, pageErr := file.Page(1)
		if err := errors.Join(scanErr, pageErr, file.Close()); err != nil {
			t.Fatal(err)
		}
		if scan.Bounds().Size() != want || page.Bounds().Dx() != minPrintSide {
			t.Errorf("%q: the scan is %v, and the page %v", content, scan.Bounds(), page.Bounds())
		} else if want == clean.Rect.Size() {
			wantSame(t, scan, clean, lossy)
		}
	}
}

func TestTypesetPDFsAreDrawn(t *testing.T) {
	const a4, blackSquare = "/MediaBox[0 0 595 842]", "0 742 100 100 re f "
	sharpLogo := pdfPicture(image.Pt(600, 600), "/ImageMask true", make([]byte, 75*600))
	page := toRGBA(decode(t, pdfOf(a4, blackSquare+"9 0 0 9 300 300 cm /Im0 Do", sharpLogo)))
	if page.Rect.Size() != image.Pt(1653, 2339) || page.RGBAAt(100, 100).R != 0 || page.RGBAAt(400, 100).R != 255 {
		t.Errorf("the page is %v, with %v in the square and %v beside it", page.Rect.Size(), page.RGBAAt(100, 100), page.RGBAAt(400, 100))
	}
}

func TestAPagesResolution(t *testing.T) {
	page := geom.Box{Max: geom.Pt(720, 360)}
	at := func(dpi, width float64) placedPicture {
		return placedPicture{geom.Box{Max: geom.Pt(width, 360)}, dpi / pointsPerInch}
	}
	for name, c := range map[string]struct {
		layout pageLayout
		width  int
	}{
		"print":                    {pageLayout{page, nil, true}, 2000},
		"a poster":                 {pageLayout{geom.Box{Max: geom.Pt(7200, 3600)}, nil, true}, maxPrintSide},
		"print and a sharp logo":   {pageLayout{page, []placedPicture{at(4800, 20)}, true}, 2000},
		"print on a coarse tint":   {pageLayout{page, []placedPicture{at(10, 720)}, true}, 2000},
		"a stamped scan":           {pageLayout{page, []placedPicture{at(150, 720)}, true}, 1500},
		"a scan and a sharp logo":  {pageLayout{page, []placedPicture{at(300, 720), at(4800, 20)}, false}, 3000},
		"sharp ink on soft colour": {pageLayout{page, []placedPicture{at(100, 720), at(600, 720)}, false}, 6000},
	} {
		if _, size := c.layout.frame(); size.X != c.width {
			t.Errorf("%s: %d pixels wide, want %d", name, size.X, c.width)
		}
	}
}

func TestBrokenPDFs(t *testing.T) {
	wantError(t, "junk.pdf", []byte("%PDF-1.4 nothing %%EOF"), ErrDamaged, "structure")
	wantError(t, "scan.pdf", pdfOf("", fillPage, pdfPicture(image.Pt(2, 2), "/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode", []byte("abcd"))), ErrDamaged, "cannot be decoded")
}
