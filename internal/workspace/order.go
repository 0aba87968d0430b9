package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

const orderName, orderFormat = "order.json", 1

// fileOrder is the content of the file that keeps a workspace's numbers. Scans that are gone stay in it, in case they come back.
type fileOrder struct {
	Format int      `json:"format"`
	Files  []string `json:"files"`
}

// readOrder returns the names of the scans in the order that is kept in an output folder, if any is.
func readOrder(out string) ([]string, error) {
	var order fileOrder
	path := filepath.Join(out, orderName)
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case err != nil:
		return nil, err
	case json.Unmarshal(data, &order) != nil:
		return nil, fmt.Errorf("%s: the file is damaged; put it back, or delete it to number the scans by their names", path)
	case order.Format > orderFormat:
		return nil, fmt.Errorf("%s: format %d is from a newer puzzler; update puzzler to go on", path, order.Format)
	}
	return order.Files, nil
}

// inKeptOrder returns the paths that an order names, as it has them, and then the rest.
func inKeptOrder(paths, order []string) []string {
	rank := func(path string) int {
		if i := slices.Index(order, filepath.Base(path)); i >= 0 {
			return i
		}
		return len(order)
	}
	return slices.SortedStableFunc(slices.Values(paths), func(a, b string) int { return rank(a) - rank(b) })
}

// extendOrder adds to the order that is kept in an output folder the scans that it lacks.
func extendOrder(out string, paths []string) error {
	names, err := readOrder(out)
	known := len(names)
	for _, path := range paths {
		if !slices.Contains(names, filepath.Base(path)) {
			names = append(names, filepath.Base(path))
		}
	}
	if err != nil || len(names) == known {
		return err
	}
	data, err := json.Marshal(fileOrder{orderFormat, names})
	if err != nil {
		return err
	}
	return safefile.WriteBytes(filepath.Join(out, orderName), data)
}

// keepOrder notes the scans that have now been numbered, if their order is to be kept.
func (w *Workspace) keepOrder() error {
	if w.opts.ReadOnly || w.opts.ByteOrder || !w.opts.KeepNumbers && !safefile.Exists(w.path(orderName)) {
		return nil
	}
	return extendOrder(w.Out, w.inputs)
}

// KeepNumbers is called before a scan is added to a folder whose pieces may have been numbered without Options.KeepNumbers.
func KeepNumbers(in string) error {
	out := DefaultOut(in)
	if !safefile.Exists(filepath.Join(out, piecesName)) || safefile.Exists(filepath.Join(out, orderName)) {
		return nil
	}
	paths, err := picture.List(in)
	if err != nil {
		return err
	}
	return extendOrder(out, paths)
}
