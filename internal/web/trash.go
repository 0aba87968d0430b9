package web

import (
	"cmp"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"puzzler/internal/safefile"
	"puzzler/internal/workspace"
)

// What is deleted waits in the projects folder, under the time of its deletion in nanoseconds:
//
//	.trash/TIME/jigsaw/NAME/scans/ and so on
//	.trash/TIME/scan/NAME/FILE
const (
	trashFolder = ".trash"
	trashKept   = 30 * 24 * time.Hour
	wholeJigsaw = "jigsaw"
	oneScan     = "scan"
)

// trashed is one deletion.
type trashed struct {
	ID      string    `json:"id"`
	Jigsaw  string    `json:"jigsaw"`
	Scan    string    `json:"scan,omitempty"` // if it is not the whole jigsaw
	Deleted time.Time `json:"deleted"`
	folder  string    // that holds the files
}

// ownFiles returns what the app keeps in a project's folder. Anything else that a person put there is not ours to move.
func ownFiles(project string) []string {
	return []string{filepath.Base(workspace.DefaultOut(filepath.Join(project, scansFolder))), "truth.json", scansFolder}
}

// moveAll moves those of some files that exist to another folder. If one fails, the others go back.
func moveAll(names []string, from, to string) error {
	if err := safefile.MkdirAll(to); err != nil {
		return err
	}
	for i, name := range names {
		if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return errors.Join(safefile.Unwritable(filepath.Join(to, name), err), moveAll(names[:i], to, from))
		}
	}
	return nil
}

// discard moves files to the trash, and returns the reply that says how to get them back.
func (s *projects) discard(p *project, kind, from string, names ...string) (any, error) {
	id := strconv.FormatInt(time.Now().UnixNano(), 10)
	return map[string]string{"trash": id}, s.whileClosed(p, func() error {
		return moveAll(names, from, filepath.Join(s.folder, trashFolder, id, kind, p.name))
	})
}

func (s *Server) deleteProject(_ *http.Request, p *project) (any, error) {
	folder := filepath.Dir(p.in)
	reply, err := s.projects.discard(p, wholeJigsaw, folder, ownFiles(folder)...)
	if err == nil {
		_ = os.Remove(folder) // which stays if it holds a person's own files
	}
	return reply, err
}

// trash lists the deletions, latest first, and ends the wait of the old ones.
func (s *projects) trash() []trashed {
	list := []trashed{}
	if s.folder == "" {
		return list
	}
	root := filepath.Join(s.folder, trashFolder)
	deletions, _ := os.ReadDir(root) // With no trash there are none.
	for _, deletion := range deletions {
		nanoseconds, err := strconv.ParseInt(deletion.Name(), 10, 64)
		if err != nil || !deletion.IsDir() {
			continue
		}
		item, folder := trashed{ID: deletion.Name(), Deleted: time.Unix(0, nanoseconds)}, filepath.Join(root, deletion.Name())
		kind := firstIn(folder)
		item.Jigsaw = firstIn(filepath.Join(folder, kind))
		item.folder = filepath.Join(folder, kind, item.Jigsaw)
		if kind == oneScan {
			item.Scan = firstIn(item.folder)
		}
		if time.Since(item.Deleted) > trashKept {
			_ = os.RemoveAll(folder) // or it is tried again next time
		} else if firstIn(item.folder) != "" {
			list = append(list, item)
		}
	}
	slices.SortFunc(list, func(a, b trashed) int { return cmp.Compare(b.ID, a.ID) })
	return list
}

// renameInTrash lets a renamed jigsaw's removed scans find their way back.
func (s *projects) renameInTrash(from, to string) {
	for _, item := range s.trash() {
		if item.Scan != "" && item.Jigsaw == from {
			_ = os.Rename(item.folder, filepath.Join(filepath.Dir(item.folder), to)) // or restoring it says what to do
		}
	}
}

// firstIn returns the first visible name in a folder, or "".
func firstIn(folder string) string {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if checkName(entry.Name()) == nil {
			return entry.Name()
		}
	}
	return ""
}

func (s *Server) listTrash(*http.Request) (any, error) { return s.projects.trash(), nil }

// inTrash runs a route on one deletion, and then drops what is left of it.
func (s *Server) inTrash(handle func(item trashed) (any, error)) route {
	return func(r *http.Request) (any, error) {
		s.projects.emptying.Lock()
		defer s.projects.emptying.Unlock()
		all := s.projects.trash()
		n := slices.IndexFunc(all, func(item trashed) bool { return item.ID == r.PathValue("id") })
		if n < 0 {
			return nil, refuse(http.StatusNotFound, "that is no longer in the trash")
		}
		reply, err := handle(all[n])
		if err != nil {
			return nil, err
		}
		return reply, os.RemoveAll(filepath.Join(s.projects.folder, trashFolder, all[n].ID))
	}
}

func deleteForGood(trashed) (any, error) { return struct{}{}, nil }

// restore puts a deletion back, with a number after its name if that has been taken since.
func (s *Server) restore(item trashed) (_ any, err error) {
	name := item.Jigsaw
	if item.Scan != "" {
		p, err := s.projects.find(name)
		if err != nil {
			return nil, refuse(http.StatusConflict, "the jigsaw %q is gone; restore it, or give it that name again, first", name)
		}
		_, err = p.adopt(filepath.Join(item.folder, item.Scan), item.Scan)
		return map[string]string{"name": name}, err
	}
	if s.projects.isProject(name) {
		name, err = s.projects.create(name)
		if err != nil {
			return nil, err
		}
		_ = os.Remove(filepath.Join(s.projects.folder, name, scansFolder)) // which is new and empty
	}
	return map[string]string{"name": name}, moveAll(ownFiles(item.folder), item.folder, filepath.Join(s.projects.folder, name))
}
