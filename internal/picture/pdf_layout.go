package picture

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"puzzler/internal/geom"
)

// A PDF page has no resolution, so one is chosen from what is on it. Densities are in pixels a point.
const (
	pointsPerInch = 72
	// printDensity gives the digits of a small printed sudoku about 20 pixels.
	printDensity = 200.0 / pointsPerInch
	// legibleDensity is the least at which a scan's own resolution also serves for print laid over it.
	legibleDensity = 99.0 / pointsPerInch
	// The long side of a typeset page stays between these, in pixels, be it a label or a poster.
	minPrintSide, maxPrintSide = 1200, 5000
	// minScanShare is the share of the area that pictures must cover to set its resolution. A logo covers less.
	minScanShare = 0.25
)

// A pageLayout says what a page holds, in points from its top left as a viewer shows it.
type pageLayout struct {
	page     geom.Box
	pictures []placedPicture
	printed  bool // it has visible text, drawings or annotations
}

type placedPicture struct {
	box     geom.Box // the part that is on the page
	density float64
}

// A framing returns the area of a page to draw, and its size in pixels.
type framing func(pageLayout) (geom.Box, image.Point)

// scanFrame is frame, but gives no room to print where pictures cover a fair share of the page.
func (l pageLayout) scanFrame() (geom.Box, image.Point) {
	l.printed = l.printed && l.scanDensity(l.page.Size().X*l.page.Size().Y) == 0
	return l.frame()
}

// frame takes in the whole page, but crops one that has nothing but pictures to them.
func (l pageLayout) frame() (geom.Box, image.Point) {
	area := l.page
	if !l.printed && len(l.pictures) > 0 {
		var corners []geom.Point
		for _, p := range l.pictures {
			corners = append(corners, p.box.Min, p.box.Max)
		}
		area = geom.Bounds(corners)
	}
	size := area.Size()
	long := max(size.X, size.Y)
	density := l.scanDensity(size.X * size.Y)
	if density == 0 || l.printed && density < legibleDensity {
		density = max(density, min(max(printDensity, minPrintSide/long), maxPrintSide/long))
	}
	side := func(points float64) int { return int(min(max(1, math.Round(points*density)), math.MaxInt32)) }
	return area, image.Pt(side(size.X), side(size.Y))
}

// scanDensity returns the finest density that pictures reach over a fair share of an area, or 0.
func (l pageLayout) scanDensity(area float64) float64 {
	covered := 0.0
	for _, p := range slices.SortedFunc(slices.Values(l.pictures), func(a, b placedPicture) int { return cmp.Compare(b.density, a.density) }) {
		covered += p.box.Size().X * p.box.Size().Y
		if covered >= minScanShare*area {
			return p.density
		}
	}
	return 0
}

// A pageSurvey fills in a layout, one object at a time.
type pageSurvey struct {
	*document
	source requests.Page
	layout pageLayout
}

func (d *document) survey(page requests.Page) (pageLayout, error) {
	size := geom.Pt(
		float64(must(d.FPDF_GetPageWidthF(&requests.FPDF_GetPageWidthF{Page: page})).PageWidth),
		float64(must(d.FPDF_GetPageHeightF(&requests.FPDF_GetPageHeightF{Page: page})).PageHeight))
	s := pageSurvey{d, page, pageLayout{page: geom.Box{Max: size}}}
	s.layout.printed = must(d.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})).Count > 0
	toView := s.viewMatrix()
	for i := range must(d.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})).Count {
		if err := s.visit(must(d.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})).PageObject, toView); err != nil {
			return pageLayout{}, err
		}
	}
	return s.layout, nil
}

// viewMatrix maps the file's coordinates to the layout's, through the page's crop box and rotation.
func (s *pageSurvey) viewMatrix() geom.Homography {
	corner := func(x, y int) geom.Point {
		p := must(s.FPDF_DeviceToPage(&requests.FPDF_DeviceToPage{Page: s.source, SizeX: 1, SizeY: 1, DeviceX: x, DeviceY: y}))
		return geom.Pt(p.PageX, p.PageY)
	}
	origin, size := corner(0, 0), s.layout.page.Size()
	right, down := corner(1, 0).Sub(origin).Mul(1/size.X), corner(0, 1).Sub(origin).Mul(1/size.Y)
	return geom.Homography{right.X, down.X, origin.X, right.Y, down.Y, origin.Y, 0, 0, 1}.Inverse()
}

func (s *pageSurvey) matrix(object references.FPDF_PAGEOBJECT) geom.Homography {
	m := must(s.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})).Matrix
	return geom.Homography{float64(m.A), float64(m.C), float64(m.E), float64(m.B), float64(m.D), float64(m.F), 0, 0, 1}
}

func (s *pageSurvey) visit(object references.FPDF_PAGEOBJECT, toView geom.Homography) error {
	switch must(s.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})).Type {
	case enums.FPDF_PAGEOBJ_IMAGE:
		return s.visitPicture(object, s.matrix(object).Then(toView))
	case enums.FPDF_PAGEOBJ_FORM:
		toView = s.matrix(object).Then(toView)
		for i := range must(s.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: object})).Count {
			if err := s.visit(must(s.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)})).PageObject, toView); err != nil {
				return err
			}
		}
	case enums.FPDF_PAGEOBJ_TEXT: // A scanner's recognised text is invisible.
		s.layout.printed = s.layout.printed ||
			must(s.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: object})).TextRenderMode != enums.FPDF_TEXTRENDERMODE_INVISIBLE
	default:
		s.layout.printed = true
	}
	return nil
}

// visitPicture takes the map from the picture's unit square to the layout.
func (s *pageSurvey) visitPicture(object references.FPDF_PAGEOBJECT, place geom.Homography) error {
	origin, right, up := place.Apply(geom.Pt(0, 0)), place.Apply(geom.Pt(1, 0)), place.Apply(geom.Pt(0, 1))
	box, page := geom.Bounds([]geom.Point{origin, right, up, place.Apply(geom.Pt(1, 1))}), s.layout.page.Max
	box = geom.Box{Min: geom.Pt(max(box.Min.X, 0), max(box.Min.Y, 0)), Max: geom.Pt(min(box.Max.X, page.X), min(box.Max.Y, page.Y))}
	if visible := box.Size().X > 0 && box.Size().Y > 0; !visible {
		return nil
	}
	size := must(s.FPDFImageObj_GetImagePixelSize(&requests.FPDFImageObj_GetImagePixelSize{ImageObject: object}))
	if err := checkSize(int(size.Width), int(size.Height)); err != nil {
		return err
	}
	if err := s.mendJPEG(object, image.Pt(int(size.Width), int(size.Height))); err != nil {
		return err
	}
	// The renderer would leave out, without a word, a picture that it cannot decode.
	if must(s.FPDFImageObj_GetImageMetadata(&requests.FPDFImageObj_GetImageMetadata{ImageObject: object, Page: s.source})).ImageMetadata.BitsPerPixel == 0 {
		return errors.New("a picture on the page cannot be decoded")
	}
	density := max(float64(size.Width)/right.Sub(origin).Len(), float64(size.Height)/up.Sub(origin).Len())
	s.layout.pictures = append(s.layout.pictures, placedPicture{box, density})
	return nil
}

// mendJPEG replaces two kinds that scanners write: one with its height at its end, which the renderer
// would garble, and one padded past its stated size, which it would squeeze.
func (s *pageSurvey) mendJPEG(object references.FPDF_PAGEOBJECT, stated image.Point) error {
	filters := must(s.FPDFImageObj_GetImageFilterCount(&requests.FPDFImageObj_GetImageFilterCount{ImageObject: object})).Count
	if filters == 0 || must(s.FPDFImageObj_GetImageFilter(&requests.FPDFImageObj_GetImageFilter{ImageObject: object, Index: filters - 1})).ImageFilter != "DCTDecode" {
		return nil
	}
	file := parseJPEG(must(s.FPDFImageObj_GetImageDataDecoded(&requests.FPDFImageObj_GetImageDataDecoded{ImageObject: object})).Data)
	if file.refusal != "" {
		return unsupported("a PDF that holds "+file.refusal, adviceExport)
	}
	padded := file.isPaddedFrom(stated)
	if padded {
		file.setSize(stated)
	}
	if padded || file.heightAtEnd {
		must(s.FPDFImageObj_LoadJpegFileInline(&requests.FPDFImageObj_LoadJpegFileInline{ImageObject: object, FileData: file.data}))
	}
	return nil
}
