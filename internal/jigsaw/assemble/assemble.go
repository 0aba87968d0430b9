// Package assemble holds what the two assemblers share: grid, for cuts in rows and columns, and free, for any cut.
//
// Both grow many groups at once, surest first, and merge them on their whole seam. Neither needs a border,
// dimensions or every piece: leaving an edge open competes with every fit. All evidence is in log odds, and adds up.
package assemble

import (
	"context"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/piece"
)

// Log odds.
const (
	SureLead      = 5  // about 150 to 1, over every other explanation
	LoneSeamLead  = 7  // the same for a single seam, which nothing else bears out
	ConfirmedOdds = 60 // of a seam that a person has seen fit

	WorstOdds = match.WorstOdds // of a seam whose sides cannot fit
)

// How both assemblers grow and judge.
const (
	SafeLead       = 5    // log odds at which every proposal is taken in the same round
	BoldShare      = 0.2  // of the doubtful proposals is taken when there is no better, before looking again
	Leeway         = 1    // log odds that a proposal may lose to earlier ones of its round, and still be taken
	DoubtfulWeight = 0.02 // in the fit of poses, of a seam that fits badly, which should not bend its neighbours
)

// Facts are what a person has said. They outrank all evidence.
type Facts struct {
	Joined  []layout.Join
	Refused []layout.Join
	Closed  []layout.Spot // that no scanned piece lies against
}

// Fit is a join with the log odds of its look.
type Fit struct {
	layout.Join
	Odds float64
}

// Proposal is a way to join two groups.
type Proposal struct {
	Seams []Fit   // all that it would make
	Odds  float64 // of them all together
	Lead  float64 // over the best other use of any of their edges, or over leaving them open
}

// Side is a stretch of a piece's outline that one neighbour would lie against.
type Side struct {
	Path       []geom.Point // in its scan's pixels
	Facing     float64      // radians clockwise from up, as scanned
	Kind       piece.Kind
	Candidates []Fit // in no order, each with the side's piece as A
}

// Calibration is what matching has learned of a puzzle's mating outlines, in units.
type Calibration struct {
	Gap    float64 // by which they stand apart
	Noise  float64 // by which they then differ
	Chance float64 // log odds at which a fit is as likely right as not
}

// Matches is what is known of how the pieces fit. No method changes it.
type Matches interface {
	// Pieces returns the pieces as they were matched, which may be with other corners than were first found.
	Pieces() []*piece.Piece
	Calibration() Calibration
	// Assemble returns the likeliest assembly. It tells merged, if not nil, of each merge.
	Assemble(ctx context.Context, facts Facts, merged func(Proposal)) (Board, error)
	// Board returns the assembly that holds only what some facts join.
	Board(facts Facts) Board
	// Sides divides a piece's outline, and gives each part the mates that the facts allow and the one that a plan has.
	Sides(piece int, plan *layout.Layout, facts Facts) []Side
	// Pair fits two pieces together.
	Pair(j layout.Join) layout.Pair
}

// Board is an assembly in the making. It is not safe for concurrent use.
type Board interface {
	// Obey takes in further facts.
	Obey(facts Facts)
	// Group returns the pieces joined to one, itself included. The slice must not be changed.
	Group(piece int) []int
	// Together reports whether two pieces are in one group.
	Together(p, q int) bool
	// Weigh returns the proposal to make a join, and false if that cannot be.
	Weigh(j layout.Join) (Proposal, bool)
	// Propose returns the ways to add to some pieces, greatest lead first, from candidates down to the least odds.
	Propose(pieces []int, leastOdds float64) []Proposal
	// Widen seeks more candidates among the edges that are open. The fewer they are, the further it looks.
	Widen(ctx context.Context) error
	// Layout places the pieces, and judges which are beyond doubt.
	Layout() *layout.Layout
	// Matches returns the matches, with all the candidates found so far.
	Matches() Matches
	// Confirmed counts the seams that their neighbours bear out, which false ones seldom are.
	Confirmed() int
	// Learn matches again with what those seams teach. It returns nil if they teach nothing new.
	Learn(ctx context.Context) (Matches, error)
}
