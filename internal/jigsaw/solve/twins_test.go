package solve

import (
	"testing"

	"puzzler/internal/jigsaw/art"
)

func TestTwinsAreSettledOnlyByPlacesThatFit(t *testing.T) {
	near, far := art.Misfit{Variance: 1, Shown: true, Small: true}, art.Misfit{Variance: 50, Shown: true}
	for name, c := range map[string]struct {
		way, other [2]art.Misfit
		want       bool
	}{
		"both fit":               {[2]art.Misfit{near, near}, [2]art.Misfit{far, far}, true},
		"either way fits":        {[2]art.Misfit{near, near}, [2]art.Misfit{near, near}, false},
		"one fits neither place": {[2]art.Misfit{near, far}, [2]art.Misfit{far, far}, false},
		"a place is not shown":   {[2]art.Misfit{near, near}, [2]art.Misfit{far, {Variance: 50}}, false},
	} {
		if got := clearlyFit(c.way, c.other); got != c.want {
			t.Errorf("%s: settled is %v", name, got)
		}
	}
}
