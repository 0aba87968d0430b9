package web

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/workspace"
	"puzzler/jigsaw"
)

// project is one jigsaw. Each stage is worked out when a page first asks for it.
type project struct {
	name string
	in   string    // its scans
	lent bool      // by a command, which has scanned it and will close it
	used time.Time // guarded by projects.mu

	life context.Context // ends, and stops all work, when the project is moved or deleted
	end  context.CancelFunc

	naming   sync.Mutex   // held while an upload takes its name
	uploads  atomic.Int32 // scans on their way in
	progress atomic.Pointer[progress]
	scanned  atomic.Pointer[scanned] // lets pictures be served while the solver runs

	turn      *semaphore.Weighted // guards the rest
	workspace *workspace.Workspace
	listing   string // of the files that were scanned
	warnings  []string
	unread    []string // why some files gave no scan
	guided    *workspace.Session
	written   writtenSolution
	located   planLocator
}

type progress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// scanned is the pieces, with a name that changes whenever a number might mean another piece.
type scanned struct {
	*jigsaw.Puzzle
	revision string
}

func newScanned(z *jigsaw.Puzzle) *scanned {
	hash := sha256.New()
	for _, page := range z.Pages {
		fmt.Fprintln(hash, describe.Source(page).Hash, describe.Source(page).Page)
	}
	for _, p := range z.Pieces {
		fmt.Fprintln(hash, p.Number, p.Page, p.Center)
	}
	return &scanned{z, fmt.Sprintf("%.6x", hash.Sum(nil))}
}

// check refuses a page that was drawn from other scans.
func (z *scanned) check(r *http.Request) error {
	if v := r.URL.Query().Get("v"); v != "" && v != z.revision {
		return refuse(http.StatusConflict, "the scans have changed since this page was drawn; reload it")
	}
	return nil
}

func newProject(name, in string) *project {
	life, end := context.WithCancel(context.Background())
	return &project{name: name, in: in, life: life, end: end, turn: semaphore.NewWeighted(1)}
}

func lentProject(session *Session) *project {
	in := session.Workspace.In
	if abs, err := filepath.Abs(in); err == nil {
		in = abs
	}
	p := newProject(filepath.Base(in), in)
	p.lent, p.workspace, p.guided = true, session.Workspace, session.Guided
	p.scanned.Store(newScanned(p.workspace.Puzzle()))
	return p
}

// scan brings the pieces up to date with the files.
func (p *project) scan(ctx context.Context) error {
	if p.lent {
		return nil
	}
	files := listScans(p.in)
	listing := fmt.Sprint(files)
	if p.workspace != nil && listing == p.listing {
		return nil
	}
	if err := p.close(); err != nil {
		return err
	}
	if len(files) == 0 {
		return errors.New("there are no scans yet; add some first")
	}
	w, err := workspace.Open(p.in, "", workspace.Options{
		KeepNumbers: true,
		Progress:    func(stage string, done, total int) { p.progress.Store(&progress{stage, done, total}) },
		Warn:        func(text string) { p.warnings = append(p.warnings, text) },
		Fail: func(err error) {
			p.warnings, p.unread = append(p.warnings, err.Error()), append(p.unread, p.plain(err.Error()))
		},
	})
	if err != nil {
		return err
	}
	z, err := w.Scan(ctx)
	if err != nil {
		return errors.Join(err, w.Close())
	}
	p.workspace, p.listing = w, listing
	p.scanned.Store(newScanned(z))
	return nil
}

// guidedSession solves the puzzle, if that has not been done since its pieces changed.
func (p *project) guidedSession(ctx context.Context) (_ *workspace.Session, err error) {
	if p.guided == nil {
		p.guided, err = p.workspace.Guide(ctx)
	}
	return p.guided, err
}

// retire takes the project's turn for good.
func (p *project) retire() { _ = p.turn.Acquire(context.Background(), 1) }

func (p *project) close() (err error) {
	if p.lent {
		return nil
	}
	if p.workspace != nil {
		err = p.workspace.Close()
	}
	p.workspace, p.warnings, p.unread, p.guided, p.written = nil, nil, nil, nil, writtenSolution{}
	p.located = planLocator{}
	p.scanned.Store(nil)
	return err
}

// plain rewords a message for someone who has a page before them, and no terminal.
func (p *project) plain(text string) string {
	return strings.NewReplacer(p.in+string(filepath.Separator), "", p.in+": ", "", "with --adjust-corners", "under Corners", report.MayBeTheBox, "").Replace(text)
}

type projectRoute func(r *http.Request, p *project) (any, error)

func (s *Server) inProject(handle projectRoute) route {
	return func(r *http.Request) (any, error) {
		p, err := s.projects.find(r.PathValue("project"))
		if err != nil {
			return nil, err
		}
		result, err := handle(r, p)
		if err != nil {
			err = rewordedError{err, p.plain(err.Error())}
		}
		return result, err
	}
}

// rewordedError is an error in other words. It keeps its kind, and so its status.
type rewordedError struct {
	cause error
	words string
}

func (e rewordedError) Error() string { return e.words }
func (e rewordedError) Unwrap() error { return e.cause }

var errGone = refuse(http.StatusConflict, "this jigsaw has just been renamed or deleted")

// working runs a route with the project scanned, and to itself.
func (s *Server) working(handle projectRoute) route {
	return s.inProject(func(r *http.Request, p *project) (_ any, err error) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(p.life, cancel)()
		defer func() {
			if err != nil && p.life.Err() != nil {
				err = errGone
			}
		}()
		r = r.WithContext(ctx)
		if err := p.turn.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer p.turn.Release(1)
		if p.life.Err() != nil {
			return nil, errGone
		}
		defer p.progress.Store(nil)
		s.projects.tidy()
		return s.work(r.Context(), func() (any, error) {
			if err := p.scan(r.Context()); err != nil {
				return nil, err
			}
			if err := p.scanned.Load().check(r); err != nil {
				return nil, err
			}
			return handle(r, p)
		})
	})
}

// withScans runs a route that only looks at the pieces, without waiting for other work on them.
func (s *Server) withScans(handle func(r *http.Request, p *project, z *scanned) (file, error)) route {
	scan := s.working(func(_ *http.Request, p *project) (any, error) { return p.scanned.Load(), nil })
	return s.inProject(func(r *http.Request, p *project) (any, error) {
		z := p.scanned.Load()
		if z == nil {
			result, err := scan(r)
			if err != nil {
				return nil, err
			}
			z = result.(*scanned)
		}
		if err := z.check(r); err != nil {
			return nil, err
		}
		f, err := handle(r, p, z)
		f.steady = r.URL.Query().Get("v") != ""
		return f, err
	})
}
