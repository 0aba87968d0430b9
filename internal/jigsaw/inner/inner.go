// Package inner is the one way from a value of the public jigsaw package to the stages' value behind it. It is for
// what a library should not freeze: the cache, the journal, and pictures and figures of how the stages saw things.
//
// A public type embeds a Handle under an unexported name. Only this package can call its method, and no other
// module can import this package, so nothing of it is part of the API.
package inner

import (
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/solve"
)

// Handle holds the value behind a public one.
type Handle[T any] struct{ value T }

func (h *Handle[T]) held() *T { return &h.value }

// Of returns the value behind a public one.
func Of[T any](public interface{ held() *T }) T { return *public.held() }

// Set replaces it.
func Set[T any](public interface{ held() *T }, value T) { *public.held() = value }

// Solving is behind a solve's options: what the last run has left, and who watches this one.
type Solving struct {
	solve.Options
	Answers []guide.Answer // that bind the solution
	Saved   *solve.Saved   // if not nil, that very solution, so that it is only restored
}
