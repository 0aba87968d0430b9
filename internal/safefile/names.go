package safefile

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Names hands out output paths that clash neither with the inputs of a run nor
// with each other. It is not safe for concurrent use.
type Names struct {
	inputs []string
	taken  map[string]bool
}

// NewNames returns Names that keep clear of inputs.
func NewNames(inputs ...string) *Names {
	return &Names{inputs: inputs, taken: map[string]bool{}}
}

// Claim returns path if it is free, or else the first free one of
// name-2.ext, name-3.ext and so on. Outputs of earlier runs count as free.
func (n *Names) Claim(path string) string {
	ext := filepath.Ext(path)
	stem := strings.TrimSuffix(path, ext)
	for i := 2; ; i++ {
		key := strings.ToLower(filepath.Clean(path)) // Many disks ignore case.
		if !n.taken[key] && CheckNotInput(path, n.inputs...) == nil {
			n.taken[key] = true
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, i, ext)
	}
}
