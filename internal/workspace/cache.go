package workspace

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/safefile"
)

const cacheFolder = ".cache"

// build tells this program from any other version, which might find something else in the same pixels.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return rand.Text()
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// hashFile returns the name that a file's content goes by, in the cache and in the journal.
func hashFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, f); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), nil
}

// cacheKey names what some values lead to.
func cacheKey(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %+v", build(), values))
	return hex.EncodeToString(sum[:16])
}

// recall reads a cache entry, and reports false if it is absent, stale or damaged.
func (w *Workspace) recall(key string, value any) bool {
	data, err := os.ReadFile(w.path(cacheFolder, key))
	if err != nil || len(data) < sha256.Size {
		return false
	}
	sum := sha256.Sum256(data[sha256.Size:])
	return bytes.Equal(sum[:], data[:sha256.Size]) && gob.NewDecoder(bytes.NewReader(data[sha256.Size:])).Decode(value) == nil
}

// remember writes a cache entry. If it cannot, the work is merely done again next time.
func (w *Workspace) remember(key string, value any) {
	var body bytes.Buffer
	if !w.opts.ReadOnly && gob.NewEncoder(&body).Encode(value) == nil {
		sum := sha256.Sum256(body.Bytes())
		_ = safefile.WriteBytes(w.path(cacheFolder, key), append(sum[:], body.Bytes()...))
	}
}

// cachedPage is the cache entry of one page of a file.
type cachedPage struct {
	Scan  *puzzle.Scan
	Pages int // in the file
}

// forgetAllBut removes the cache entries of scans that are gone, or were read with other flags.
func (w *Workspace) forgetAllBut(keep map[string]bool) {
	entries, _ := os.ReadDir(w.path(cacheFolder))
	for _, entry := range entries {
		if _, err := hex.DecodeString(entry.Name()); err == nil && len(entry.Name()) == 32 && !keep[entry.Name()] && !w.opts.ReadOnly {
			_ = os.Remove(filepath.Join(w.path(cacheFolder), entry.Name()))
		}
	}
}
