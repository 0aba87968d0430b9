// Package parallel spreads independent work over all cores.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n, in no fixed order. Results stay the
// same on any number of cores if each call writes only its own slot.
// It stops early, with the context's error, when ctx is cancelled.
func For(ctx context.Context, n int, work func(i int)) error {
	return Limited(ctx, n, runtime.GOMAXPROCS(0), work)
}

// Try is For with work that may fail. It returns the error of the lowest i that has one.
func Try(ctx context.Context, n int, work func(i int) error) error {
	errs := make([]error, n)
	return cmp.Or(For(ctx, n, func(i int) { errs[i] = work(i) }), cmp.Or(errs...))
}

// Limited is For with at most the given number of calls running at once.
func Limited(ctx context.Context, n, workers int, work func(i int)) error {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(n, max(workers, 1)) {
		group.Go(func() {
			for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				work(i)
			}
		})
	}
	group.Wait()
	return ctx.Err()
}
