//go:build !windows

package cli

import "io"

// enableColour reports whether a stream takes colour codes.
func enableColour(stream io.Writer) bool { return isTerminal(stream) }
