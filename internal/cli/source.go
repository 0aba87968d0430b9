package cli

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Statuses of an input that gave no answer.
const (
	statusNotFound = "not-found"
	statusError    = "error"
)

// A source names one input, and starts each of its lines of --json.
type source struct {
	File string `json:"file"`
	Page int    `json:"page,omitempty"` // from 1, or 0 unless the file has several
}

// pageOf names a page of a file that has count of them.
func pageOf(file string, number, count int) source {
	if count <= 1 {
		number = 0
	}
	return source{File: file, Page: number}
}

func (s source) String() string {
	if s.Page > 0 {
		return fmt.Sprintf("%s, page %d", s.File, s.Page)
	}
	return s.File
}

// stem starts the name of each file that is made from the source.
func (s source) stem() string {
	stem := strings.TrimSuffix(filepath.Base(s.File), filepath.Ext(s.File))
	if s.File == "-" {
		stem = "stdin"
	}
	if s.Page > 0 {
		stem += fmt.Sprint("-page-", s.Page)
	}
	return stem
}
