//go:build tools

package testkit

// The assembly's generators are left out of every build, so "go mod tidy" would drop what they import.
import _ "github.com/mmcloughlin/avo/build"
