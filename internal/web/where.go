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

	"puzzler/internal/jigsaw/locate"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/phone"
)

// boxFile, in the projects folder, is the box picture just as it was uploaded. No project's name starts with a dot.
const boxFile = ".box-picture"

// keptBox is the box picture of the "Where does it go?" page.
type keptBox struct {
	mu     sync.Mutex
	loaded *loadedBox
}

type loadedBox struct {
	*locate.Box
	shown *photo
}

func loadBox(name string, data []byte) (*loadedBox, error) {
	img, err := picture.Decode(name, data)
	if err != nil {
		return nil, err
	}
	shown, err := photoOf(img)
	return &loadedBox{locate.OnBox(img, 0), shown}, err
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
		return locateUpload(r.Context(), box.Box, name, data)
	})
}

// solvedMap is the map of a project's plan.
type solvedMap struct {
	plan *solve.Solution
	turn int
	in   *locate.Solved
}

// locateInSolution holds the project only while it makes the map, and not while the photo arrives.
func (s *Server) locateInSolution(r *http.Request) (any, error) {
	in, err := s.working(func(r *http.Request, p *project) (any, error) {
		plan, err := p.plan(r.Context())
		if err != nil {
			return nil, err
		}
		p.workspace.SetMirror(false)
		if turn := p.workspace.Turn(plan); p.located.plan != plan || p.located.turn != turn {
			in, err := locate.InSolution(r.Context(), plan, p.workspace.Upright(plan))
			if err != nil {
				return nil, err
			}
			p.located = solvedMap{plan, turn, in}
		}
		return p.located.in, nil
	})(r)
	if err != nil {
		return nil, err
	}
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		return locateUpload(r.Context(), in.(*locate.Solved), name, data)
	})
}

type located struct {
	Photo  *photo             `json:"photo"`
	Pieces []locate.PieceJSON `json:"pieces"`
	Mirror bool               `json:"mirror"`           // the places are on the solution as seen from its other face
	Advice string             `json:"advice,omitempty"` // if no piece was found
}

func locateUpload(ctx context.Context, in locate.Map, name string, data []byte) (any, error) {
	img, err := picture.Decode(name, data)
	if err != nil {
		return nil, err
	}
	scan, err := locate.Find(ctx, img)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	result, err := in.Locate(ctx, scan)
	if err != nil {
		return nil, err
	}
	result = result.AsPhotographed()
	reply := located{Pieces: result.JSON(true), Mirror: result.Mirrored()}
	if !result.Found() {
		reply.Advice = result.Advice()
	}
	reply.Photo, err = photoOf(img)
	return reply, err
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
