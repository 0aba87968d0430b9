// Package testkit holds what tests and benchmarks of several packages share.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// DataVariable is the environment variable that names the folder of real data.
const DataVariable = "PUZZLER_DATA"

// Data returns a path inside the folder of real data. Without that folder, which a stranger does not have,
// and under -short, it skips the test. Anything that the folder lacks is Missing.
func Data(tb testing.TB, elements ...string) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("real data is left out under -short")
	}
	root := os.Getenv(DataVariable)
	if root == "" {
		tb.Skip("needs the real data: set " + DataVariable + " to its folder; docs/data.md says how to get it")
	}
	path := filepath.Join(append([]string{root}, elements...)...)
	if _, err := os.Stat(path); err != nil {
		Missing(tb, path, "docs/data.md says how to get it")
	}
	return path
}

// IsLong reports whether the heavy sweeps are wanted.
func IsLong() bool { return os.Getenv("PUZZLER_LONG") == "1" && !testing.Short() }

// Long skips the test unless the heavy sweeps are wanted.
func Long(tb testing.TB) {
	tb.Helper()
	if !IsLong() {
		tb.Skip("a long test: set PUZZLER_LONG=1 to run it")
	}
}

// Program returns the path of a program, or skips the test, naming the Debian package that has it.
func Program(tb testing.TB, name, debianPackage string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, name, "install it (on Debian: apt-get install "+debianPackage+")")
	}
	return path
}

// Missing skips a test that lacks something, saying how to get it. With
// PUZZLER_NO_SKIP=1 it fails instead, so that CI skips nothing unnoticed.
func Missing(tb testing.TB, what, howToGet string) {
	tb.Helper()
	if os.Getenv("PUZZLER_NO_SKIP") == "1" {
		tb.Fatalf("needs %s: %s", what, howToGet)
	}
	tb.Skipf("needs %s: %s", what, howToGet)
}

// CPU returns the processor time, on all cores, that this process spends while work runs.
func CPU(work func()) time.Duration {
	start := CPUTime()
	work()
	return CPUTime() - start
}
