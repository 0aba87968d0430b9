package web

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/workspace"
)

const (
	scansFolder    = "scans"
	sessionProject = "current" // the name of a command's workspace in URLs
	mostOpen       = 2         // projects whose pieces stay in memory
)

// projects is the projects folder. A project is a folder in it that has scans, and its
// results lie where "puzzler jigsaw solve" would put them:
//
//	NAME/scans/
//	NAME/scans-solved/
type projects struct {
	folder  string
	session *Session

	emptying sync.Mutex // held while something leaves the trash

	mu    sync.Mutex
	known map[string]*project
}

func newProjects(opts Options) *projects {
	s := &projects{folder: opts.Projects, session: opts.Session, known: map[string]*project{}}
	if s.session != nil && s.session.Workspace != nil {
		s.known[sessionProject] = lentProject(s.session)
	}
	return s
}

// checkName accepts a name that is one visible entry of a folder, and nothing more.
func checkName(name string) error {
	const mostBytes = 200 // leaves room for what results add to it
	if name == "" || len(name) > mostBytes || name[0] == '.' || !filepath.IsLocal(name) || !utf8.ValidString(name) ||
		strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return refuse(http.StatusBadRequest, "%q cannot be a name; use a short one, with no slash and no dot at the start", name)
	}
	return nil
}

// isProject does not follow links, so that nothing outside the folder is reached.
func (s *projects) isProject(name string) bool {
	isFolder := func(path string) bool {
		info, err := os.Lstat(path)
		return err == nil && info.IsDir()
	}
	return s.folder != "" && checkName(name) == nil && isFolder(filepath.Join(s.folder, name)) && isFolder(filepath.Join(s.folder, name, scansFolder))
}

func (s *projects) find(name string) (*project, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.known[name]
	if (p == nil || !p.lent) && !s.isProject(name) {
		return nil, refuse(http.StatusNotFound, "there is no jigsaw called %q", name)
	}
	if p == nil {
		p = newProject(name, filepath.Join(s.folder, name, scansFolder))
		s.known[name] = p
	}
	p.used = time.Now()
	return p, nil
}

// tidy frees the memory and the folders of idle projects, but for the latest.
func (s *projects) tidy() {
	s.mu.Lock()
	defer s.mu.Unlock()
	latest := slices.SortedFunc(maps.Values(s.known), func(p, q *project) int { return q.used.Compare(p.used) })
	for _, p := range latest[min(mostOpen, len(latest)):] {
		if p.turn.TryAcquire(1) {
			_ = p.close() // every answer is on disk already
			p.turn.Release(1)
		}
	}
}

// close waits for the work on each project, and allows no more.
func (s *projects) close() (err error) {
	s.mu.Lock()
	all := slices.Collect(maps.Values(s.known))
	s.mu.Unlock()
	for _, p := range all {
		p.retire()
		if p.lent {
			s.session.Guided = p.guided
		}
		err = errors.Join(err, p.close())
	}
	return err
}

// create makes an empty project, adding a number to a name that is taken.
func (s *projects) create(name string) (string, error) {
	if s.folder == "" {
		return "", refuse(http.StatusConflict, `this window belongs to one command; run "puzzler serve" to keep jigsaws`)
	}
	if err := checkName(name); err != nil {
		return "", err
	}
	if err := safefile.MkdirAll(s.folder); err != nil {
		return "", err
	}
	for free, n := name, 2; ; free, n = fmt.Sprintf("%s %d", name, n), n+1 {
		err := os.Mkdir(filepath.Join(s.folder, free), 0o777)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", fmt.Errorf("cannot keep a jigsaw there: %w; choose another name, or another folder with --projects", err)
		}
		err = safefile.MkdirAll(filepath.Join(s.folder, free, scansFolder))
		safefile.SyncFolder(filepath.Join(s.folder, free))
		safefile.SyncFolder(s.folder)
		return free, err
	}
}

type projectSummary struct {
	Name    string    `json:"name"`
	Scans   int       `json:"scans"`
	Changed time.Time `json:"changed"`
}

func (s *Server) listProjects(*http.Request) (any, error) {
	entries, err := os.ReadDir(s.projects.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	list := []projectSummary{}
	for _, entry := range entries {
		if !s.projects.isProject(entry.Name()) {
			continue
		}
		in := filepath.Join(s.projects.folder, entry.Name(), scansFolder)
		summary := projectSummary{Name: entry.Name(), Scans: len(listScans(in))}
		for _, folder := range []string{in, workspace.DefaultOut(in)} {
			if info, err := os.Stat(folder); err == nil && info.ModTime().After(summary.Changed) {
				summary.Changed = info.ModTime()
			}
		}
		list = append(list, summary)
	}
	slices.SortFunc(list, func(a, b projectSummary) int {
		return cmp.Or(b.Changed.Compare(a.Changed), picture.CompareNatural(a.Name, b.Name))
	})
	return list, nil
}

// The solver cannot tell which way is up, so the seed is one that comes out upright.
var exampleJigsaw = scans.Options{Rows: 6, Cols: 8, PieceSize: 200, Seed: 5, Face: scans.Fronts, AnyAngle: true}

func (s *Server) createProject(r *http.Request) (any, error) {
	var request struct {
		Name    string `json:"name"`
		Example bool   `json:"example"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	name, err := s.projects.create(strings.TrimSpace(request.Name))
	if err != nil || !request.Example {
		return map[string]string{"name": name}, err
	}
	folder := filepath.Join(s.projects.folder, name)
	_, err = s.work(r.Context(), func() (any, error) {
		simulated, err := scans.New(r.Context(), exampleJigsaw)
		if err != nil {
			return nil, err
		}
		return nil, simulated.Write(r.Context(), folder, nil)
	})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return map[string]string{"name": name}, nil
}

var errHeld = refuse(http.StatusConflict, "a puzzler command is working on this jigsaw; finish or close that one first")

// whileClosed stops the app's own work on a project, and then changes its files, unless a command has it open.
func (s *projects) whileClosed(p *project, change func() error) error {
	if p.lent {
		return errLent
	}
	p.end()
	p.retire()
	defer p.turn.Release(1)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known[p.name] != p {
		return errGone
	}
	delete(s.known, p.name) // The next request starts afresh.
	if err := p.close(); err != nil {
		return err
	}
	if workspace.Busy(workspace.DefaultOut(p.in)) {
		return errHeld
	}
	return change()
}

func (s *Server) renameProject(r *http.Request, p *project) (any, error) {
	var request struct {
		Name string `json:"name"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	name := strings.TrimSpace(request.Name)
	if err := checkName(name); err != nil {
		return nil, err
	}
	from, to := filepath.Dir(p.in), filepath.Join(s.projects.folder, name)
	return map[string]string{"name": name}, s.projects.whileClosed(p, func() error {
		old, _ := os.Lstat(from)
		if other, err := os.Lstat(to); err == nil && !os.SameFile(old, other) { // On many disks a change of case is the same folder.
			return refuse(http.StatusConflict, "the name %q is taken; choose another", name)
		}
		if err := os.Rename(from, to); err != nil {
			return safefile.Unwritable(to, err)
		}
		safefile.SyncFolder(s.projects.folder)
		s.projects.renameInTrash(p.name, name)
		return nil
	})
}
