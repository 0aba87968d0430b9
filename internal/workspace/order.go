package workspace

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"puzzler/internal/safefile"
)

const orderName, orderFormat = "order.json", 1

// fileOrder is the content of the file that keeps a workspace's numbers.
type fileOrder struct {
	Format int      `json:"format"`
	Files  []string `json:"files"`
}

// keptOrder returns the names of the scans that have been numbered, if their order is kept.
func (w *Workspace) keptOrder() []string {
	var order fileOrder
	data, _ := os.ReadFile(w.path(orderName)) // without it, files go by name
	if json.Unmarshal(data, &order) != nil {
		return nil
	}
	return order.Files
}

// putNewInputsLast keeps the numbers of the scans whose order is kept.
func (w *Workspace) putNewInputsLast() {
	names := w.keptOrder()
	rank := func(path string) uint { return uint(slices.Index(names, filepath.Base(path))) }
	slices.SortStableFunc(w.inputs, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
}

// keepOrder writes the order of the scans, if that was asked for now or before.
func (w *Workspace) keepOrder() error {
	names, kept := make([]string, len(w.inputs)), w.keptOrder()
	for i, path := range w.inputs {
		names[i] = filepath.Base(path)
	}
	if w.opts.ReadOnly || w.opts.ByteOrder || !w.opts.KeepNumbers && kept == nil || slices.Equal(names, kept) {
		return nil
	}
	data, err := json.Marshal(fileOrder{orderFormat, names})
	if err != nil {
		return err
	}
	return safefile.WriteBytes(w.path(orderName), data)
}
