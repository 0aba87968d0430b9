// Package web is the browser app: embedded pages, and the routes that they call.
// docs/app.md lists the routes.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"path"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzler/internal/workspace"
	"puzzler/sudoku"
)

//go:embed static
var static embed.FS

// Options say what a server offers, and to whom.
type Options struct {
	// Projects is the folder that keeps jigsaws. It is created with the first one.
	Projects string
	// Token, if set, must come with every request.
	Token string
	// Hosts are the addresses that requests may name, besides loopback.
	Hosts []string
	// Session, if set, makes the app the window of one command.
	Session *Session
}

// Session is a command that waits for a person.
type Session struct {
	// Pages are those that the command asked for, in order: "outlines", "corners", "guide" or "camera".
	Pages  []string `json:"pages"`
	Zoom   float64  `json:"zoom"`
	Mirror bool     `json:"mirror"`
	Hint   bool     `json:"hint"`

	// Workspace has been scanned, and belongs to the server until Serve returns.
	Workspace *workspace.Workspace `json:"-"`
	// Guided is optional. When Serve returns it is the one in force, or nil if a corner edit ended it.
	Guided *workspace.Session `json:"-"`

	Sudoku sudoku.Options `json:"-"`
	// Solved is told of each sudoku with a solution that the camera settles on, a photo shows or a correction makes.
	Solved func(sudoku.Reading) `json:"-"`
}

// Server is the app. It serves one listener, once.
type Server struct {
	opts     Options
	routes   *http.ServeMux
	workers  *semaphore.Weighted
	buffered *semaphore.Weighted // bytes of uploads in memory
	projects *projects
	box      keptBox
	cameras  cameras
	finished chan struct{}
	finish   func()
}

// New returns a server.
func New(opts Options) *Server {
	s := &Server{
		opts: opts, routes: http.NewServeMux(), projects: newProjects(opts), finished: make(chan struct{}),
		workers: semaphore.NewWeighted(mostWorkers), buffered: semaphore.NewWeighted(mostBuffered),
	}
	s.finish = sync.OnceFunc(func() { close(s.finished) })
	for pattern, route := range map[string]route{
		"GET /":                    page,
		"GET /api/app":             s.describe,
		"POST /api/done":           s.done,
		"GET /api/examples/{name}": s.example,
		"POST /api/picture":        s.showPicture,

		"POST /api/sudoku":             s.readSudoku,
		"POST /api/sudoku/hint":        s.hintSudoku,
		"POST /api/sudoku/rules":       s.changeSudokuRules,
		"POST /api/sudoku/correct":     s.correctSudoku,
		"POST /api/sudoku/camera/{id}": s.watchSudoku,
		"POST /api/set":                s.readSet,
		"POST /api/set/correct":        correctSet,
		"POST /api/generate":           s.generate,
		"GET /api/generate/figures":    s.figures,

		"GET /api/trash":         s.listTrash,
		"POST /api/trash/{id}":   s.inTrash(s.restore),
		"DELETE /api/trash/{id}": s.inTrash(deleteForGood),

		"GET /api/where/box":             s.showBox,
		"PUT /api/where/box":             s.keepBox,
		"POST /api/where":                s.locateOnBox,
		"GET /api/where/examples/{name}": s.whereExample,

		"GET /api/jigsaws":                                      s.listProjects,
		"POST /api/jigsaws":                                     s.createProject,
		"GET /api/jigsaws/{project}":                            s.inProject(describeProject),
		"PATCH /api/jigsaws/{project}":                          s.inProject(s.renameProject),
		"PUT /api/jigsaws/{project}/turn":                       s.working(setTurn),
		"DELETE /api/jigsaws/{project}":                         s.inProject(s.deleteProject),
		"PUT /api/jigsaws/{project}/scans/{file}":               s.inProject(addScan),
		"DELETE /api/jigsaws/{project}/scans/{file}":            s.inProject(s.removeScan),
		"GET /api/jigsaws/{project}/pictures/{scan}":            s.withScans(s.scanPicture),
		"POST /api/jigsaws/{project}/corrections":               s.working(addCorrection),
		"DELETE /api/jigsaws/{project}/corrections/{id}":        s.working(removeCorrection),
		"GET /api/jigsaws/{project}/pieces":                     s.working(listPieces),
		"GET /api/jigsaws/{project}/pieces/{number}/picture":    s.withScans(piecePicture),
		"PUT /api/jigsaws/{project}/pieces/{number}/corners":    s.working(setCorners),
		"GET /api/jigsaws/{project}/pieces/{number}/candidates": s.working(listCandidates),
		"GET /api/jigsaws/{project}/solution":                   s.working(showSolution),
		"GET /api/jigsaws/{project}/solution/{format}":          s.working(solutionFile),
		"POST /api/jigsaws/{project}/where":                     s.locateInSolution,
		"GET /api/jigsaws/{project}/guide":                      s.working(ask),
		"POST /api/jigsaws/{project}/guide":                     s.working(hear),
	} {
		s.routes.Handle(pattern, route)
	}
	return s
}

// Start returns what follows the address and any token in the URL of the first page.
func (s *Server) Start() string {
	switch session := s.opts.Session; {
	case session == nil:
		return ""
	case session.Workspace == nil:
		return "#/sudoku/camera"
	default:
		return "#/jigsaw/" + sessionProject + "/" + session.Pages[0]
	}
}

// Serve answers until the person finishes the session, which returns nil, or the context ends.
// Either way all work has stopped and every project is closed when it returns.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	const grace = time.Second // for replies on their way, the one to "done" among them
	requests, cancel := context.WithCancel(ctx)
	defer cancel()
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: longestStall, IdleTimeout: 4 * longestStall,
		BaseContext: func(net.Listener) context.Context { return requests },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-s.finished:
	case <-ctx.Done():
		err = ctx.Err()
	}
	cancel()
	closing, stop := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer stop()
	if server.Shutdown(closing) != nil {
		_ = server.Close() // browsers keep spare connections that never become idle
	}
	return errors.Join(err, s.projects.close())
}

func (s *Server) describe(*http.Request) (any, error) {
	return map[string]any{"session": s.opts.Session, "projects": s.opts.Projects, "limits": map[string]int64{"photo": mostPhotoBytes, "scan": mostScanBytes}}, nil
}

func (s *Server) done(*http.Request) (any, error) {
	if s.opts.Session == nil {
		return nil, refuse(http.StatusConflict, "no command is waiting; stop the app with Ctrl-C")
	}
	s.finish()
	return struct{}{}, nil
}

func page(r *http.Request) (any, error) {
	name := path.Join("static", r.URL.Path)
	if name == "static" {
		name += "/index.html"
	}
	data, err := fs.ReadFile(static, name)
	if err != nil {
		return nil, refuse(http.StatusNotFound, "there is no such page")
	}
	return file{kind: contentType(name), data: data}, nil
}

// contentType does not ask the system about scripts and styles: some Windows registries call them plain text.
func contentType(name string) string {
	switch ext := path.Ext(name); ext {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".html", ".svg", ".jpg", ".png", ".pdf", ".json":
		return mime.TypeByExtension(ext)
	}
	return "application/octet-stream"
}
