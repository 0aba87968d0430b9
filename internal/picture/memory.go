package picture

import (
	"context"
	"runtime/debug"

	"golang.org/x/sync/semaphore"
)

const (
	// decodingBudget is the memory, in bytes, that all decoders may use at once. One that needs more works alone.
	decodingBudget = 1 << 30
	// heavyDecoding is the need from which memory is handed back at once. The collector would take minutes.
	heavyDecoding = 256 << 20
)

var decodingMemory = semaphore.NewWeighted(decodingBudget)

// reserve waits until a decoder may use so many bytes. Call release when it has finished.
func reserve(bytes int64) (release func()) {
	share := min(bytes, decodingBudget)
	_ = decodingMemory.Acquire(context.Background(), share) // which fails only when its context ends
	return func() {
		if bytes >= heavyDecoding {
			debug.FreeOSMemory()
		}
		decodingMemory.Release(share)
	}
}

func pixels(width, height int) int64 { return int64(width) * int64(height) }
