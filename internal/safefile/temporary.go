package safefile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	temporaryPattern = ".puzzler-*.tmp"
	// staleAfter is how long a temporary file has lain untouched when its writer is surely gone.
	staleAfter = time.Hour
)

// swept holds the folders that this process has cleared of stale files.
var swept sync.Map

// Temporary returns an unused, hidden path in dir. Whatever a crash leaves there is removed by a later run.
func Temporary(dir string) string {
	if _, done := swept.LoadOrStore(dir, nil); !done {
		RemoveStale(dir, temporaryPattern)
	}
	return filepath.Join(dir, fmt.Sprintf(".puzzler-%016x.tmp", rand.Uint64()))
}

// RemoveStale removes the files in dir that match a pattern and have not been written for a long while.
func RemoveStale(dir, pattern string) {
	entries, _ := os.ReadDir(dir) // Tidying never fails the work in hand.
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); !matches {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleAfter {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Commit renames a finished file, and returns when its content and its new name would survive a power cut.
// It is for what a person could not make again; results are not worth the wait.
func Commit(temporary, path string) error {
	f, err := os.OpenFile(temporary, os.O_WRONLY, 0)
	if err == nil {
		err = errors.Join(f.Sync(), f.Close())
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return Unwritable(path, err)
	}
	SyncFolder(filepath.Dir(path))
	return nil
}

// SyncFolder puts the names in a folder on the disk. Windows and some network disks have no way to ask for that.
func SyncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}
