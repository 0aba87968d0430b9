package sudoku

import (
	"context"
	"errors"
	"image"
	"slices"
)

const (
	trackerMemory = 12 // frames with a grid
	// Frames that must read alike. Doubtful ones count for half, and so do
	// those of a board with a mistake, which a misreading could also explain.
	framesToAgree = 3
	// Between grids whose cells differ by less than this ratio, the first stays chosen from frame to frame.
	plainlyLarger = 1.2
	passesInFrame = 4 // the next frame is a better bet than a longer search of this one
)

// Tracker reads the frames of a video or camera until several agree on a valid
// board. The zero value is ready to use. It is not safe for concurrent use.
type Tracker struct {
	Options   Options
	recent    []Reading
	best      Sighting
	bestFrame image.Image
}

// Sighting is what a Tracker knows after a frame.
type Sighting struct {
	// Reading is the largest grid in this frame, or nil if there is none.
	Reading *Reading `json:"reading"`
	// Agreement runs from 0 to 1 as frames read the same board.
	Agreement float64 `json:"agreement"`
	// Steady says that enough of them have, and that the board has a solution or is Unsupported.
	Steady bool `json:"steady"`
}

// Add reads the next frame. A frame without a grid is not an error.
func (t *Tracker) Add(ctx context.Context, frame image.Image) (Sighting, error) {
	readings, err := read(ctx, frame, t.Options, passesInFrame)
	if errors.Is(err, ErrNotFound) {
		return Sighting{}, nil
	}
	if err != nil {
		return Sighting{}, err
	}
	now := readings[0]
	for _, r := range readings {
		if r.mesh().Pitch() > plainlyLarger*now.mesh().Pitch() {
			now = r
		}
	}
	t.recent = append(t.recent[max(0, len(t.recent)+1-trackerMemory):], now)
	votes := 0.0
	for _, r := range t.recent {
		if r.Grid != now.Grid || r.Rules != now.Rules || !r.HasSolution() && r.Status != Unsupported {
			continue
		}
		// A cell that any of these frames was sure of needs no checking.
		now.Doubtful = slices.DeleteFunc(slices.Clone(now.Doubtful), func(cell int) bool { return !slices.Contains(r.Doubtful, cell) })
		votes += 0.5
		if r.Status == Solved && len(r.Doubtful) == 0 {
			votes += 0.5
		}
	}
	sighting := Sighting{&now, min(1, votes/framesToAgree), votes >= framesToAgree && (now.HasSolution() || now.Status == Unsupported)}
	if sighting.betters(t.best) {
		t.best, t.bestFrame = sighting, frame
	}
	return sighting, nil
}

// Best returns the frame so far that most others agreed with, and of those the
// one with the fewest doubts. Its Reading is nil if no frame had a grid. The
// Tracker keeps that frame, and not a copy.
func (t *Tracker) Best() (image.Image, Sighting) { return t.bestFrame, t.best }

func (s Sighting) betters(other Sighting) bool {
	return other.Reading == nil || s.Agreement > other.Agreement ||
		s.Agreement == other.Agreement && len(s.Reading.Doubtful) < len(other.Reading.Doubtful)
}
