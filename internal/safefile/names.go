package safefile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Names hands out output paths that clash neither with the inputs of a run nor
// with each other. It is not safe for concurrent use.
type Names struct {
	inputs []os.FileInfo
	taken  map[string]bool
}

// NewNames returns Names that keep clear of inputs.
func NewNames(inputs ...string) *Names {
	n := &Names{taken: map[string]bool{}}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil {
			n.inputs = append(n.inputs, info)
		}
	}
	return n
}

// Claim returns path if it is free, or else the first free one of
// name-2.ext, name-3.ext and so on. Outputs of earlier runs count as free.
func (n *Names) Claim(path string) string {
	ext := filepath.Ext(path)
	stem := strings.TrimSuffix(path, ext)
	for i := 2; ; i++ {
		key := strings.ToLower(filepath.Clean(path)) // Many disks ignore case.
		if !n.taken[key] && !n.isInput(path) {
			n.taken[key] = true
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, i, ext)
	}
}

func (n *Names) isInput(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(n.inputs, func(input os.FileInfo) bool { return os.SameFile(input, info) })
}

// CheckNotInput returns an error if output is one of inputs under any name:
// another spelling of the path, a link, or another case on a disk that ignores it.
func CheckNotInput(output string, inputs ...string) error {
	out, err := os.Stat(output)
	if err != nil {
		return nil //nolint:nilerr // What does not exist is nobody's input.
	}
	for _, input := range inputs {
		if in, err := os.Stat(input); err == nil && os.SameFile(in, out) {
			return fmt.Errorf("%s: writing there would overwrite the input %s; choose another output", output, input)
		}
	}
	return nil
}
