// Package scanstest makes untidy boxes of simulated jigsaw pieces for tests: parts, mixtures and rescans.
package scanstest

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/internal/simulate/scans"
)

// Box is some pictures of loose pieces, with the answer. Its methods leave it unchanged.
type Box struct {
	Pages []Page
	Truth scans.Truth
}

// Page is one picture.
type Page struct {
	Name     string
	Image    image.Image
	Outlines []geom.Polygon // in the order of the truth
}

// New renders a puzzle. It panics if the options are wrong.
func New(options scans.Options) Box {
	p, err := scans.New(context.Background(), options)
	if err != nil {
		panic(err)
	}
	box := Box{Truth: p.Truth()}
	for i := range p.Count() {
		box.Pages = append(box.Pages, Page{p.Name(i), p.Page(i), p.Outlines(i)})
	}
	return box
}

// Only returns the box with just some of its pieces, which must lie apart on a dark background.
func (b Box) Only(keep func(scans.Piece) bool) Box {
	part, pieces := Box{Truth: b.Truth}, b.Truth.Pieces
	part.Truth.Pieces = nil
	for _, page := range b.Pages {
		img := image.NewRGBA(page.Image.Bounds())
		draw.Draw(img, img.Rect, page.Image, image.Point{}, draw.Src)
		var kept []geom.Polygon
		for i, outline := range page.Outlines {
			if keep(pieces[i]) {
				kept, part.Truth.Pieces = append(kept, outline), append(part.Truth.Pieces, pieces[i])
			} else {
				erase(img, geom.Bounds(outline).Grow(0.04*b.Truth.PieceSize))
			}
		}
		pieces = pieces[len(page.Outlines):]
		if len(kept) > 0 {
			part.Pages = append(part.Pages, Page{page.Name, img, kept})
		}
	}
	return part
}

// erase covers an area with grain from the page's bare bottom margin.
func erase(img *image.RGBA, area geom.Box) {
	rng := rand.New(rand.NewPCG(1, 2))
	var ground [9]color.RGBA
	for i := range ground {
		ground[i] = img.RGBAAt(img.Rect.Dx()*(i+1)/(len(ground)+1), img.Rect.Dy()-4)
	}
	slices.SortFunc(ground[:], func(a, b color.RGBA) int { return int(a.G) - int(b.G) }) // the palest may be dust
	for y := int(area.Min.Y); y <= int(area.Max.Y); y++ {
		for x := int(area.Min.X); x <= int(area.Max.X); x++ {
			img.SetRGBA(x, y, ground[rng.IntN(len(ground)-2)])
		}
	}
}

// Named returns the box with its files renamed.
func (b Box) Named(name func(old string) string) Box {
	b.Pages, b.Truth.Pieces = slices.Clone(b.Pages), slices.Clone(b.Truth.Pieces)
	for i := range b.Pages {
		b.Pages[i].Name = name(b.Pages[i].Name)
	}
	for i := range b.Truth.Pieces {
		b.Truth.Pieces[i].File = name(b.Truth.Pieces[i].File)
	}
	return b
}

// As returns a box of one page with that page renamed.
func (b Box) As(name string) Box { return b.Named(func(string) string { return name }) }

// Scaled returns the box as scanned at another resolution.
func (b Box) Scaled(factor float64) Box {
	b.Pages, b.Truth.Pieces = slices.Clone(b.Pages), slices.Clone(b.Truth.Pieces)
	for i, page := range b.Pages {
		size := page.Image.Bounds().Size()
		b.Pages[i] = Page{Name: page.Name, Image: render.Resize(page.Image, int(factor*float64(size.X)+0.5), int(factor*float64(size.Y)+0.5))}
		for _, outline := range page.Outlines {
			b.Pages[i].Outlines = append(b.Pages[i].Outlines, outline.Map(geom.Scaling(factor, geom.Point{}).Apply))
		}
	}
	for i := range b.Truth.Pieces {
		b.Truth.Pieces[i].X *= factor
		b.Truth.Pieces[i].Y *= factor
	}
	b.Truth.PieceSize *= factor
	return b
}

// Viewed returns what a further picture of some size shows of a box's one page, given the map from that page to it.
// Its truth keeps the pieces that are in view.
func (b Box) Viewed(name string, size image.Point, toView geom.Homography) Box {
	img, pieces := b.Pages[0].Image, b.Truth.Pieces
	view := raster.Split(img, img.Bounds(), 1).Warp(size.X, size.Y, toView.Inverse().Apply)
	b.Pages, b.Truth.Pieces = []Page{{Name: name, Image: view.Image()}}, nil
	for _, p := range pieces {
		at := toView.Apply(geom.Pt(p.X, p.Y))
		p.Angle -= geom.Degrees(toView.Apply(geom.Pt(p.X+1, p.Y)).Sub(at).Angle())
		p.File, p.X, p.Y = name, at.X, at.Y
		if image.Pt(int(at.X), int(at.Y)).In(image.Rectangle{Max: size}) {
			b.Truth.Pieces = append(b.Truth.Pieces, p)
		}
	}
	return b
}

// UpsideDown returns a box of one page with that page turned by half a turn, and renamed.
func (b Box) UpsideDown(name string) Box {
	size := b.Pages[0].Image.Bounds().Size()
	return b.Viewed(name, size, geom.Scaling(-1, geom.Pt(float64(size.X-1), float64(size.Y-1))))
}

// With returns the box with further pages of the same puzzle.
func (b Box) With(more Box) Box {
	b.Pages, b.Truth.Pieces = slices.Concat(b.Pages, more.Pages), slices.Concat(b.Truth.Pieces, more.Truth.Pieces)
	return b
}

// WithForeign returns the box with the pages of another puzzle, none of whose pieces belongs beside its own.
func (b Box) WithForeign(other Box) Box {
	other = other.Named(func(old string) string { return "other-" + old })
	for i := range other.Truth.Pieces {
		other.Truth.Pieces[i].Row += b.Truth.Rows + 1
	}
	return b.With(other)
}

// Write saves the pages in a folder, and returns it.
func (b Box) Write(tb testing.TB, folder string) string {
	tb.Helper()
	for _, page := range b.Pages {
		if err := picture.Save(filepath.Join(folder, page.Name), page.Image); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}
