package picture

import (
	"bytes"
	"os/exec"
	"testing"
)

// The libraries have no call that picks their embedded decoder, so heic.go and avif.go clear a variable of theirs
// through go:linkname. If an upgrade renamed it, that would still link, and do nothing.
func TestTheDecodersStillHeedTheVariableThatWeClear(t *testing.T) {
	for _, library := range []string{"github.com/gen2brain/heic", "github.com/gen2brain/avif"} {
		source, err := exec.Command("go", "doc", "-src", library, "Decode").CombinedOutput()
		if err != nil || !bytes.Contains(source, []byte("if dynamic {")) {
			t.Errorf("%s no longer picks its decoder by the variable \"dynamic\": %v\n%s", library, err, source)
		}
	}
}
