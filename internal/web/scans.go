package web

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"puzzler/internal/describe"
	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/safefile"
	"puzzler/internal/workspace"
)

var errLent = refuse(http.StatusConflict, "these scans belong to the command that opened this page; change them in their folder")

type scanFile struct {
	Name    string `json:"name"`
	Bytes   int64  `json:"bytes"`
	changed int64
}

func listScans(folder string) []scanFile {
	files := []scanFile{}
	entries, _ := os.ReadDir(folder) // a folder that has gone has no scans
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !info.IsDir() && checkName(entry.Name()) == nil {
			files = append(files, scanFile{entry.Name(), info.Size(), info.ModTime().UnixNano()})
		}
	}
	slices.SortFunc(files, func(a, b scanFile) int { return picture.CompareNatural(a.Name, b.Name) })
	return files
}

func describeProject(_ *http.Request, p *project) (any, error) {
	files := []scanFile{}
	if !p.lent {
		files = listScans(p.in)
	}
	return map[string]any{"name": p.name, "files": files, "progress": p.progress.Load(), "uploading": p.uploads.Load() > 0}, nil
}

func scanName(r *http.Request, p *project) (string, error) {
	if p.lent {
		return "", errLent
	}
	return r.PathValue("file"), checkName(r.PathValue("file"))
}

// addScan keeps an upload under a hidden name until it is whole and known to be a picture. It replaces no file.
func addScan(r *http.Request, p *project) (any, error) {
	name, err := scanName(r, p)
	if err != nil {
		return nil, err
	}
	p.uploads.Add(1)
	defer p.uploads.Add(-1)
	safefile.RemoveStale(p.in, ".upload-*") // as earlier releases named them
	hidden := safefile.Temporary(p.in)
	defer os.Remove(hidden)
	var refused error
	err = safefile.Write(hidden, func(w io.Writer) error {
		refused = copyBody(w, r, mostScanBytes)
		return refused
	})
	if _, ok := errors.AsType[refusal](refused); ok {
		return nil, refused
	}
	if err == nil {
		err = checkPicture(hidden)
	}
	if err != nil {
		return nil, errors.New(strings.ReplaceAll(err.Error(), hidden, name))
	}
	name, err = p.adopt(hidden, name)
	return map[string]string{"name": name}, err
}

func checkPicture(path string) error {
	opened, err := picture.Open(path)
	if err != nil {
		return err
	}
	return opened.Close()
}

// adopt moves a file among the scans, with a number after its name if that is taken, and returns when it is on the disk.
func (p *project) adopt(path, name string) (string, error) {
	p.naming.Lock()
	defer p.naming.Unlock()
	if err := workspace.KeepNumbers(p.in); err != nil {
		return "", err
	}
	ext := filepath.Ext(name)
	for free, n := name, 2; ; free, n = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, ext), n, ext), n+1 {
		if _, err := os.Lstat(filepath.Join(p.in, free)); errors.Is(err, fs.ErrNotExist) {
			return free, safefile.Commit(path, filepath.Join(p.in, free))
		} else if err != nil {
			return "", err
		}
	}
}

func (s *Server) removeScan(r *http.Request, p *project) (any, error) {
	name, err := scanName(r, p)
	if err != nil {
		return nil, err
	}
	if info, err := os.Lstat(filepath.Join(p.in, name)); err != nil || info.IsDir() {
		return nil, refuse(http.StatusNotFound, "there is no scan called %q", name)
	}
	return s.projects.discard(p, oneScan, p.in, name)
}

// scanPicture returns the small copy of a scan that was kept with its pieces or, if asked, a sharp one from its file.
func (s *Server) scanPicture(r *http.Request, p *project, z *scanned) (file, error) {
	const sharpSide = 4096 // px: the most that every phone can draw
	index, err := strconv.Atoi(r.PathValue("scan"))
	if err != nil || index < 0 || index >= len(z.Pages) {
		return file{}, refuse(http.StatusNotFound, "scans run from 0 to %d", len(z.Pages)-1)
	}
	if !r.URL.Query().Has("sharp") {
		return file{kind: "image/jpeg", data: describe.PageJPEG(z.Pages[index])}, nil
	}
	source, path := describe.Source(z.Pages[index]), p.in
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, source.File)
	}
	result, err := s.work(r.Context(), func() (any, error) {
		opened, err := picture.Open(path)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		img, err := opened.Scan(max(source.Page, 1))
		if err != nil {
			return nil, err
		}
		return jpegOf(render.Fit(img, sharpSide))
	})
	sharp, _ := result.(file)
	return sharp, err
}
