package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// The fixtures come from testdata/make.sh. Each folder holds one picture in many encodings.
var originals = map[string]string{"colour": "clean.png", "grey": "grey.png", "bilevel": "bilevel.png"}

func read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func decode(tb testing.TB, data []byte) image.Image {
	tb.Helper()
	img, err := Decode("test", data)
	if err != nil {
		tb.Fatal(err)
	}
	checkPromise(tb, img)
	return img
}

func encode(tb testing.TB, ext string, img image.Image) []byte {
	tb.Helper()
	var buf bytes.Buffer
	if err := Encode(&buf, ext, img); err != nil {
		tb.Fatal(err)
	}
	return buf.Bytes()
}

// checkPromise checks what the package says of every image it returns.
func checkPromise(tb testing.TB, img image.Image) {
	tb.Helper()
	switch img.(type) {
	case *image.Gray, *image.YCbCr, *image.RGBA, *image.NRGBA:
	default:
		tb.Fatalf("got a %T", img)
	}
	if b := img.Bounds(); b.Min != (image.Point{}) || b.Empty() || !img.(interface{ Opaque() bool }).Opaque() {
		tb.Fatalf("a %T with bounds %v is empty, displaced or transparent", img, b)
	}
}

// difference returns the mean difference in levels, which is infinite for unequal sizes.
func difference(a, b image.Image) float64 {
	if a.Bounds() != b.Bounds() {
		return math.Inf(1)
	}
	sum, pixA, pixB := 0.0, toRGBA(a).Pix, toRGBA(b).Pix
	for i := range pixA {
		sum += math.Abs(float64(pixA[i]) - float64(pixB[i]))
	}
	return sum / (0.75 * float64(len(pixA)))
}

// lossy is the mean difference allowed to compression. Levels left in video range differ by over 6.
const lossy = 2.5

func wantSame(tb testing.TB, got, want image.Image, tolerance float64) {
	tb.Helper()
	if d := difference(got, want); d > tolerance {
		tb.Errorf("the %v picture differs from the expected %v one by %.2f levels", got.Bounds().Size(), want.Bounds().Size(), d)
	}
}

func wantError(tb testing.TB, name string, data []byte, kind error, text string) {
	tb.Helper()
	_, err := Decode(name, data)
	if !errors.Is(err, kind) || !strings.HasPrefix(err.Error(), name) || !strings.Contains(err.Error(), text) {
		tb.Errorf("%s: error %q, want %q naming the file and %q", name, err, kind, text)
	}
}

// fixtures returns the names of all encodings. HEIC and AVIF have their own tests.
func fixtures(tb testing.TB) (names []string) {
	tb.Helper()
	for folder := range originals {
		entries, err := os.ReadDir(filepath.Join("testdata", folder))
		if err != nil {
			tb.Fatal(err)
		}
		for _, entry := range entries {
			if ext := filepath.Ext(entry.Name()); ext != ".heic" && ext != ".avif" {
				names = append(names, folder+"/"+entry.Name())
			}
		}
	}
	slices.Sort(names)
	return names
}

func TestEveryEncodingGivesTheCleanPicture(t *testing.T) {
	for _, name := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			wantSame(t, decode(t, read(t, name)), decode(t, read(t, originals[filepath.Dir(name)])), lossy)
		})
	}
}

func TestTruncationIsNeverSilent(t *testing.T) {
	for _, name := range fixtures(t) {
		data := read(t, name)
		whole := decode(t, data)
		for n := len(data) - 1; n >= 0; n -= 1 + (len(data)-n)/4 {
			// A cut that loses only padding or metadata does no harm.
			if img, err := Decode(name, data[:n]); err == nil && difference(img, whole) > 0 {
				t.Errorf("%s cut to %d of %d bytes was read as another picture", name, n, len(data))
			}
		}
		if _, err := Decode(name, data[:len(data)/2]); !errors.Is(err, ErrDamaged) {
			t.Errorf("half of %s: %v", name, err)
		}
	}
}

func TestJPEGWithoutItsEnd(t *testing.T) {
	baseline, progressive := read(t, "colour/baseline.jpg"), read(t, "colour/progressive.jpg")
	wantSame(t, decode(t, baseline[:len(baseline)-2]), decode(t, baseline), 0)
	wantSame(t, decode(t, append(slices.Clip(baseline), "a phone's trailing video"...)), decode(t, baseline), 0)

	wantError(t, "half.jpg", baseline[:len(baseline)/2], ErrDamaged, "cut short")
	wantError(t, "padded.jpg", slices.Concat(baseline[:len(baseline)/2], make([]byte, 1<<16)), ErrDamaged, "cut short")
	wantError(t, "blurred.jpg", progressive[:bytes.LastIndex(progressive, []byte("\xff\xda"))], ErrDamaged, "cut short")
}

// withHeightAtEnd gives a baseline JPEG a DNL segment, and another height in its frame header.
func withHeightAtEnd(data []byte, inHeader uint16) []byte {
	height := data[bytes.Index(data, []byte("\xff\xc0"))+5:][:2]
	lines := append([]byte("\xff\xdc\x00\x04"), height...)
	binary.BigEndian.PutUint16(height, inHeader)
	return slices.Insert(data, len(data)-2, lines...)
}

func TestJPEGWithItsHeightAtItsEnd(t *testing.T) {
	for _, inHeader := range []uint16{0, 134, 0xffff} {
		wantSame(t, decode(t, withHeightAtEnd(read(t, "colour/baseline.jpg"), inHeader)), decode(t, read(t, "colour/baseline.jpg")), 0)
	}
}

func TestJunkBeforeEXIFIsPassedOver(t *testing.T) {
	turned := withEXIF(".jpg", read(t, "colour/baseline.jpg"), turnRight)
	junk := slices.Concat(turned[:2], []byte("\xff\xfe\x00\x02junk\xff\x00\xff"), turned[2:])
	wantSame(t, decode(t, junk), decode(t, turned), 0)
}

func TestAProgressiveJPEGCountsItsCoefficients(t *testing.T) {
	const samples = 150 * 134 * 3
	if got := parseJPEG(read(t, "colour/baseline.jpg")).memory(); got != samples/2 {
		t.Errorf("baseline 4:2:0 needs %d bytes", got)
	}
	if got := parseJPEG(read(t, "colour/progressive.jpg")).memory(); got != 5*samples {
		t.Errorf("progressive 4:4:4 needs %d bytes", got)
	}
}

func TestHeavyDecodersTakeTurns(t *testing.T) {
	release := reserve(2 * decodingBudget)
	if decodingMemory.TryAcquire(1) {
		t.Fatal("there is room beside a decoder that needs more than the budget")
	}
	release()
	reserve(decodingBudget)()
}

func TestTIFFWithTallPixelsIsStretched(t *testing.T) {
	wantSame(t, decode(t, read(t, "other/tall-pixels.tif")), decode(t, read(t, "clean.png")), lossy)
}

func TestTIFFWithTagsOutOfOrder(t *testing.T) {
	data := read(t, "colour/lzw.tif")
	table := data[binary.LittleEndian.Uint32(data[4:])+2:]
	copy(table, slices.Concat(table[entrySize:2*entrySize], table[:entrySize]))
	wantSame(t, decode(t, data), decode(t, read(t, "clean.png")), 0)
}

func TestPages(t *testing.T) {
	for _, name := range []string{"three-pages.tif", "three-pages.pdf"} {
		want := []string{"clean.png", "grey.png", "bilevel.png"}
		seen := 0
		for page, err := range Pages(filepath.Join("testdata", "other", name)) {
			seen++
			if err != nil || page.Number != seen || page.Count != 3 {
				t.Fatalf("%s: page %d of %d: %v", name, page.Number, page.Count, err)
			}
			wantSame(t, page.Image, decode(t, read(t, want[seen-1])), 0.5)
		}
		if seen != 3 {
			t.Errorf("%s has %d pages", name, seen)
		}
	}
}

func TestABadPageIsNamedAndTheRestFollow(t *testing.T) {
	data := read(t, "other/three-pages.tif")
	clear(data[100:200]) // inside the first page's pixels
	var outcomes []string
	for _, err := range DecodePages("box.tif", data) {
		outcomes = append(outcomes, fmt.Sprintf("%.29s", fmt.Sprint(err)))
	}
	if want := []string{"box.tif, page 1: damaged TIFF", "<nil>", "<nil>"}; !slices.Equal(outcomes, want) {
		t.Errorf("got %q, want %q", outcomes, want)
	}
}

func TestNamesDoNotMatter(t *testing.T) {
	for _, name := range []string{"really a png.JPG", "pièces [1] (2).Tiff", "no extension"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, read(t, "clean.png"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err != nil || !IsPicture(path) {
			t.Errorf("%s: not taken as a picture (%v)", name, err)
		}
	}
}

// tiffOf returns a little-endian TIFF of so many equal directories, each of tag and value pairs.
func tiffOf(directories int, tags ...uint32) []byte {
	le, data := binary.LittleEndian, []byte("II*\x00")
	for range directories {
		data = le.AppendUint32(data, uint32(len(data)+4))
		data = le.AppendUint16(data, uint16(len(tags)/2))
		for pair := range slices.Chunk(tags, 2) {
			const oneLong = "\x04\x00\x01\x00\x00\x00"
			data = le.AppendUint32(append(le.AppendUint16(data, uint16(pair[0])), oneLong...), pair[1])
		}
	}
	return le.AppendUint32(data, 0)
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	wantError(t, "a.tif", read(t, "other/big.tif"), ErrUnsupported, "BigTIFF")
	wantError(t, "a.tif", read(t, "other/cmyk-jpeg.tif"), ErrUnsupported, "JPEG inside")
	wantError(t, "a.tif", tiffOf(1, tagChannels, 2), ErrUnsupported, "transparency")
	wantError(t, "a.tif", tiffOf(1, tagPhotometric, 2, tagChannels, 3, tagPlanes, 2), ErrUnsupported, "a channel at a time")
	wantError(t, "a.NEF", read(t, "colour/lzw.tif"), ErrUnsupported, "RAW")
	wantError(t, "a.tif", tiffOf(1, tagDNGVersion, 1), ErrUnsupported, "RAW")
	wantError(t, "a.jpg", []byte("\x00\x00\x00\x18ftypcrx \x00\x00\x00\x01"), ErrUnsupported, "RAW")
	wantError(t, "a.jpg", bytes.Replace(read(t, "colour/baseline.jpg"), []byte("\xff\xc0"), []byte("\xff\xc9"), 1), ErrUnsupported, "arithmetic coding")
	wantError(t, "a.png", read(t, "clean.png")[:len(read(t, "clean.png"))/2], ErrDamaged, "cut short")
	wantError(t, "a.jpg", nil, ErrNotPicture, "empty")
	wantError(t, "a.jpg", []byte("<html>Not found</html>"), ErrNotPicture, "use JPEG")
	for path, want := range map[string]string{"testdata/nothing.png": "check the name", "testdata": "testdata: "} {
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", path, err, want)
		}
	}
}

const pngHeaderEnd = 33

func TestLimitsAreRefusedFromTheHeader(t *testing.T) {
	patch := func(name, marker string, offset int, value string) []byte {
		data := read(t, name)
		copy(data[bytes.Index(data, []byte(marker))+offset:], value)
		return data
	}
	const be100k, le100k = "\x00\x01\x86\xa0", "\xa0\x86\x01\x00"
	png := read(t, "clean.png")
	for name, data := range map[string][]byte{
		"a.png":     slices.Concat(png[:8], pngChunk("IHDR", []byte(be100k+be100k+"\x08\x02\x00\x00\x00")), png[pngHeaderEnd:]),
		"a.jpg":     patch("colour/progressive.jpg", "\xff\xc2", 5, "\xff\xff\xff\xff"),
		"a.bmp":     patch("colour/palette.bmp", "BM", 18, le100k+le100k),
		"a.gif":     patch("colour/palette.gif", "GIF", 6, "\xff\xff\xff\xff"),
		"a.webp":    patch("colour/lossy.webp", "\x9d\x01\x2a", 3, "\xff\x3f\xff\x3f"),
		"a.tif":     tiffOf(1, 256, 100_000, 257, 100_000, 258, 8, 262, 1),
		"a.pdf":     pdfOf("", "100 0 0 100 0 0 cm /Im0 Do", pdfStream("/Subtype/Image/Width 100000/Height 100000/ImageMask true", "x")),
		"pages.tif": tiffOf(MaxPages+1, 256, 1),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantError(t, name, data, ErrTooLarge, "limit")
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 20<<20 {
			t.Errorf("%s: refusing it allocated %d MiB", name, used>>20)
		}
	}
	if err := checkSize(7016, 9921); err != nil {
		t.Errorf("A3 at 600 dpi: %v", err)
	}
}

func TestADecodersPanicBecomesAnError(t *testing.T) {
	f := File{name: "a.png", format: "PNG", contents: contents{pages: []pageDecoder{func() (image.Image, orientation, error) { panic("index out of range") }}}}
	if _, err := f.Page(1); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestTransparencyBecomesWhatShowsTheRestBest(t *testing.T) {
	black, white, magenta := color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}, color.RGBA{255, 0, 255, 255}
	for name, c := range map[string]struct{ left, right, want color.RGBA }{
		"black print":           {black, black, white},
		"white cards":           {white, white, black},
		"card backs":            {color.RGBA{180, 170, 150, 255}, color.RGBA{170, 160, 140, 255}, black},
		"black and white print": {black, white, magenta},
	} {
		img := image.NewNRGBA(image.Rect(0, 0, 40, 40))
		draw.Draw(img, image.Rect(10, 10, 20, 30), image.NewUniform(c.left), image.Point{}, draw.Src)
		draw.Draw(img, image.Rect(20, 10, 30, 30), image.NewUniform(c.right), image.Point{}, draw.Src)
		got := toRGBA(decode(t, encode(t, ".png", img)))
		if got.RGBAAt(2, 2) != c.want || got.RGBAAt(15, 15) != c.left {
			t.Errorf("%s: %v on %v, want %v on %v", name, got.RGBAAt(15, 15), got.RGBAAt(2, 2), c.left, c.want)
		}
	}
}

func TestSave(t *testing.T) {
	clean, dir := decode(t, read(t, "clean.png")), filepath.Join(t.TempDir(), "new")
	for _, name := range []string{"a.png", "a.JPG", "a.tif", "a.bmp"} {
		if err := Save(filepath.Join(dir, name), clean); err != nil {
			t.Fatal(err)
		}
		got, err := Load(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		wantSame(t, got, clean, lossy)
	}
	if err := Save(filepath.Join(dir, "a.doc"), clean); !errors.Is(err, ErrUnsupported) {
		t.Errorf("saving a.doc: %v", err)
	}
	if left, _ := os.ReadDir(dir); len(left) != 4 {
		t.Errorf("the folder holds %v", left)
	}
}

// FuzzDecode goes below the guard against panics, which is there for the libraries' faults and not for ours.
func FuzzDecode(f *testing.F) {
	for _, name := range fixtures(f) {
		if data := read(f, name); len(data) < 6000 {
			f.Add(data)
		}
	}
	f.Add(withEXIF(".jpg", read(f, "grey/grey.jpg"), turnRight))
	f.Add(pdfOf("/Rotate 90", "q 1 0 0 rg 90 0 0 90 0 0 cm (a\\)) Tj /Im0 Do Q", pdfStream("/Subtype/Image/Width 8/Height 2/ImageMask true", "ab")))
	f.Fuzz(func(t *testing.T, data []byte) {
		parseJPEG(slices.Clone(data))
		pngOrientation(inMemory(data))
		exifOrientation(data)
		if _, err := openTIFF(inMemory(data)); err == nil && len(data) < 8 {
			t.Error("a TIFF needs a header")
		}
		if img, err := Decode("fuzz", data); err == nil {
			checkPromise(t, img)
		} else if !strings.HasPrefix(err.Error(), "fuzz") {
			t.Errorf("the error %q does not name the file", err)
		}
	})
}

func FuzzFax(f *testing.F) {
	f.Add(read(f, "bilevel/group4.tif")[8:], uint8(faxGroup4))
	f.Add(read(f, "bilevel/group3.tif")[8:], uint8(faxGroup3))
	f.Fuzz(func(t *testing.T, data []byte, coding uint8) {
		page, block := image.NewGray(image.Rect(0, 0, 140, 40)), image.Rect(10, 0, 160, 134)
		_ = decodeFax(page, block, data, faxCoding(coding%4), 0xff)
		for i, level := range page.Pix {
			if level != 0 && i%page.Stride < block.Min.X {
				t.Fatal("it painted outside its block")
			}
		}
	})
}
