package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"puzzler/internal/describe"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/phone"
	"puzzler/jigsaw"
)

// boxFile, in the projects folder, is the box picture just as it was uploaded. No project's name starts with a dot.
const boxFile = ".box-picture"

// keptBox is the box picture of the "Where does it go?" page.
type keptBox struct {
	mu     sync.Mutex
	loaded *loadedBox
}

type loadedBox struct {
	locator *jigsaw.Locator
	shown   *photo
}

func loadBox(name string, data []byte) (*loadedBox, error) {
	img, err := picture.Decode(name, data)
	if err != nil {
		return nil, err
	}
	locator, err := jigsaw.NewBox(img, jigsaw.BoxOptions{})
	if err != nil {
		return nil, err
	}
	shown, err := photoOf(img)
	return &loadedBox{locator, shown}, err
}

// currentBox returns the box picture, or nil if there is none yet.
func (s *Server) currentBox() (*loadedBox, error) {
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	if s.box.loaded != nil || s.opts.Projects == "" {
		return s.box.loaded, nil
	}
	data, err := os.ReadFile(filepath.Join(s.opts.Projects, boxFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		s.box.loaded, err = loadBox("the kept box picture", data)
	}
	return s.box.loaded, err
}

func (s *Server) showBox(r *http.Request) (any, error) {
	return s.work(r.Context(), func() (any, error) {
		box, err := s.currentBox()
		if box == nil {
			return nil, err
		}
		return box.shown, nil
	})
}

func (s *Server) keepBox(r *http.Request) (any, error) {
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		box, err := loadBox(name, data)
		if err != nil {
			return nil, err
		}
		s.box.mu.Lock()
		defer s.box.mu.Unlock()
		if s.opts.Projects != "" {
			if err := safefile.WriteBytes(filepath.Join(s.opts.Projects, boxFile), data); err != nil {
				return nil, err
			}
		}
		s.box.loaded = box
		return box.shown, nil
	})
}

func (s *Server) locateOnBox(r *http.Request) (any, error) {
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		box, err := s.currentBox()
		if err != nil {
			return nil, err
		} else if box == nil {
			return nil, refuse(http.StatusConflict, "there is no box picture yet; add one first")
		}
		return locateUpload(r.Context(), box.locator, nil, name, data)
	})
}

// planLocator is the locator of a project's plan.
type planLocator struct {
	plan    *jigsaw.Solution
	turn    int
	locator *jigsaw.Locator
}

// locateInSolution holds the project only while it makes the locator, and not while the photo arrives.
func (s *Server) locateInSolution(r *http.Request) (any, error) {
	var in planLocator
	_, err := s.working(func(r *http.Request, p *project) (any, error) {
		plan, err := p.plan(r.Context())
		if err != nil {
			return nil, err
		}
		p.workspace.SetMirror(false)
		if turn := p.workspace.Turn(plan); p.located.plan != plan || p.located.turn != turn {
			locator, err := p.workspace.Upright(plan).Locator(r.Context())
			if err != nil {
				return nil, err
			}
			p.located = planLocator{plan, turn, locator}
		}
		in = p.located
		return nil, nil
	})(r)
	if err != nil {
		return nil, err
	}
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		return locateUpload(r.Context(), in.locator, in.plan, name, data)
	})
}

type located struct {
	Photo  *photo              `json:"photo"`
	Pieces []describe.Location `json:"pieces"`
	Mirror bool                `json:"mirror"`           // the places are on the solution as seen from its other face
	Advice string              `json:"advice,omitempty"` // if no piece was found
}

// locateUpload says where a photo's pieces go: in a solution or, if that is nil, on the box.
func locateUpload(ctx context.Context, locator *jigsaw.Locator, s *jigsaw.Solution, name string, data []byte) (any, error) {
	img, err := picture.Decode(name, data)
	if err != nil {
		return nil, err
	}
	found, err := locator.Locate(ctx, img)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	shown, err := photoOf(img)
	return located{shown, describe.Locations(found, s, true), found.Mirror, found.Advice}, err
}

func (s *Server) whereExample(r *http.Request) (any, error) {
	return s.work(r.Context(), func() (any, error) {
		example, err := phone.NewExample(r.Context())
		switch {
		case err != nil:
			return nil, err
		case r.PathValue("name") == "box":
			return jpegOf(example.Lid())
		case r.PathValue("name") == "pieces":
			return jpegOf(example.Pieces())
		}
		return nil, refuse(http.StatusNotFound, "the examples are box and pieces")
	})
}
