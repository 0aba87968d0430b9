package describe_test

import (
	"testing"

	"puzzler/internal/describe"
)

func TestTurnsInWords(t *testing.T) {
	for degrees, want := range map[float64]string{
		0: "↑ no turn", 359: "↑ no turn", 93: "→ a quarter turn right", 182: "↓ a half turn", 310: "↖ a small turn left", -90: "← a quarter turn left",
	} {
		if got := describe.TurnOf(degrees).String(); got != want {
			t.Errorf("%v degrees are %q, want %q", degrees, got, want)
		}
	}
}
