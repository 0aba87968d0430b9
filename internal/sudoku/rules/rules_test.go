package rules

import (
	"slices"
	"strings"
	"testing"
)

func TestCellsSpanBothWords(t *testing.T) {
	s := Of(0, 63, 64, 80)
	if got := slices.Collect(s.Without(63).All()); !slices.Equal(got, []int{0, 64, 80}) || s.Has(16) || s.Has(-1) || s.Count() != 4 {
		t.Errorf("%v", got)
	}
}

func TestPeers(t *testing.T) {
	for _, c := range []struct {
		size      int
		diagonals bool
		want      int
	}{{9, false, 20}, {9, true, 26}, {6, false, 12}, {4, false, 7}} {
		if r, err := New(c.size, "", c.diagonals); err != nil || r.Peers[0].Count() != c.want {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestBadRulesSayWhy(t *testing.T) {
	for _, c := range []struct {
		size          int
		regions, want string
	}{{3, "", "from 4 to 9"}, {5, "", "no boxes"}, {4, "1122", "have 4 cells"}, {4, "1112112233443344", `"1" has 5 cells`}} {
		if _, err := New(c.size, c.regions, false); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestMaps(t *testing.T) {
	if Boxes(6, true)[:6] != "112233" || !AreBoxes(4, "bbaabbaaccddccdd") || AreBoxes(4, "1112132233243444") {
		t.Error("boxes are not told from other regions")
	}
	if !Connected(4, "1112132233243444") || Connected(4, "2221111233334444") {
		t.Error("a region may not wrap round the grid's edge")
	}
}
