package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachIndexOnce(t *testing.T) {
	calls := make([]int, 1000)
	if err := For(t.Context(), len(calls), func(i int) { calls[i]++ }); err != nil || slices.Min(calls) != 1 || slices.Max(calls) != 1 {
		t.Errorf("error %v, calls from %d to %d", err, slices.Min(calls), slices.Max(calls))
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	if err := Limited(ctx, 1000, 1, func(int) { calls++; cancel() }); !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("error %v after %d calls", err, calls)
	}
}
