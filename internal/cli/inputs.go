package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzler/internal/picture"
)

// expand turns arguments into files. A folder stands for those of its files
// that keep accepts (usually picture.IsPicture), in natural order; one that has
// none is reported. Anything else is passed on, for its reader to judge.
func (c *console) expand(args []string, keep func(path string) bool) []string {
	var files []string
	for _, arg := range args {
		info, err := os.Stat(arg)
		if err != nil {
			files = append(files, matching(arg)...)
			continue
		}
		if !info.IsDir() {
			files = append(files, arg)
			continue
		}
		inside, err := picture.ListFunc(arg, keep)
		if err == nil && len(inside) == 0 {
			err = fmt.Errorf("%s: the folder has no pictures; name the folder that holds them", arg)
		}
		if err != nil {
			c.fail(err)
		}
		files = append(files, inside...)
	}
	return files
}

// matching expands a pattern such as *.jpg, which Windows' shells leave to the program.
func matching(pattern string) []string {
	matches, _ := filepath.Glob(pattern)
	if len(matches) == 0 || !strings.ContainsAny(pattern, "*?") {
		return []string{pattern}
	}
	slices.SortFunc(matches, picture.CompareNatural)
	return matches
}
