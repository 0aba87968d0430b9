package web

import (
	"encoding/base64"
	"image"
	"net/http"

	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/simulate/tables"
)

// photo is an upload in a form that every browser can show: upright, small, and JPEG.
type photo struct {
	URL    string `json:"url"`
	Width  int    `json:"width"` // of the original, which positions refer to
	Height int    `json:"height"`
}

func photoOf(img image.Image) (*photo, error) {
	const side = 1800 // px
	small, err := jpegOf(render.Fit(img, side))
	return &photo{"data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(small.data), img.Bounds().Dx(), img.Bounds().Dy()}, err
}

func (s *Server) showPicture(r *http.Request) (any, error) {
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		img, err := picture.Decode(name, data)
		if err != nil {
			return nil, err
		}
		return photoOf(img)
	})
}

func (s *Server) example(r *http.Request) (any, error) {
	return s.work(r.Context(), func() (any, error) {
		switch r.PathValue("name") {
		case "sudoku":
			return jpegOf(pages.Example())
		case "set":
			return jpegOf(tables.Example().Image)
		}
		return nil, refuse(http.StatusNotFound, "the examples are sudoku and set")
	})
}
