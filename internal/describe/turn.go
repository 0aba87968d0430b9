package describe

import "math"

// A Turn is an angle as a person would say it. Nobody turns a piece by 359 degrees.
type Turn struct {
	Arrow string `json:"arrow"` // where the piece's top, as it lay in its scan, must point
	Words string `json:"words"`
}

var eighthTurns = [...]Turn{
	{"↑", "no turn"}, {"↗", "a small turn right"}, {"→", "a quarter turn right"}, {"↘", "nearly a half turn right"},
	{"↓", "a half turn"}, {"↙", "nearly a half turn left"}, {"←", "a quarter turn left"}, {"↖", "a small turn left"},
}

// TurnOf rounds degrees clockwise to an eighth of a turn.
func TurnOf(degrees float64) Turn { return eighthTurns[eighths(degrees)] }

func eighths(degrees float64) int { return int(math.Round(degrees/45)) & 7 }

func (t Turn) String() string { return t.Arrow + " " + t.Words }
