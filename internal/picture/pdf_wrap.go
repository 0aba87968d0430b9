package picture

import (
	"fmt"
	"image"
)

// decodeWrapped wraps a JPEG in a PDF to reach PDFium's decoder, libjpeg-turbo, which reads kinds that Go's does not.
func (f *jpegFile) decodeWrapped() (image.Image, error) {
	// Adobe's programs store CMYK inverted, and all others have followed.
	colours := map[int]string{1: "DeviceGray", 3: "DeviceRGB", 4: "DeviceCMYK/Decode[1 0 1 0 1 0 1 0]"}[len(f.sampling)]
	w, h := f.size.X, f.size.Y
	d, err := openDocument(inMemory(onePagePDF(
		fmt.Sprintf("/MediaBox[0 0 %d %d]/Resources<</XObject<</Im %d 0 R>>>>", w, h, firstPDFResource),
		fmt.Sprintf("%d 0 0 %d 0 0 cm /Im Do", w, h),
		pdfStream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/Filter/DCTDecode/ColorSpace/%s", w, h, colours), string(f.data)))))
	if err != nil {
		return nil, err
	}
	defer d.Close()
	return d.draw(0, pageLayout.frame)
}

func pdfStream(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// firstPDFResource is the object number that onePagePDF gives to its first resource.
const firstPDFResource = 5

func onePagePDF(pageEntries, content string, resources ...string) []byte {
	objects := append([]string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R" + pageEntries + ">>",
		pdfStream("", content),
	}, resources...)
	file, table := []byte("%PDF-1.4\n"), []byte("0000000000 65535 f \n")
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, len(file))
}
