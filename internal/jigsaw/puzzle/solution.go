package puzzle

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// Solution is a puzzle with its pieces in place.
type Solution struct {
	*Puzzle    // with the corners that were used
	Placements []Placement
	Groups     []Group // largest first
	Table      *match.Table
	Board      *assemble.Board
}

// Placement is where one piece goes.
type Placement struct {
	Group    int // -1 for a piece that fits nowhere
	Row, Col int
	Angle    float64         // degrees clockwise that turn the piece as scanned into place
	ToGroup  geom.Homography // from its scan's pixels to its group's plane, in piece sizes
	Sure     bool
	Twin     int // a piece that could lie here as well, or -1
}

// Group is pieces that are joined.
type Group struct {
	Pieces     []int
	Rows, Cols int
	Holes      []image.Point // column and row of each empty cell that its pieces surround
}

// Solved reports that one group holds every piece, and all are sure.
func (s *Solution) Solved() bool {
	return len(s.Groups) == 1 && len(s.Groups[0].Pieces) == len(s.Pieces) && s.Sure() == len(s.Pieces)
}

// Sure counts the pieces whose place is beyond doubt.
func (s *Solution) Sure() int { return len(s.Select(func(p Placement) bool { return p.Sure })) }

// Select returns the pieces whose placement passes a test.
func (s *Solution) Select(test func(Placement) bool) []int {
	var pieces []int
	for i, p := range s.Placements {
		if test(p) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// Grid returns a group's pieces row by row, with -1 in empty cells.
func (s *Solution) Grid(group int) [][]int {
	g := s.Groups[group]
	grid := make([][]int, g.Rows)
	for row := range grid {
		grid[row] = slices.Repeat([]int{-1}, g.Cols)
	}
	for _, i := range g.Pieces {
		grid[s.Placements[i].Row][s.Placements[i].Col] = i
	}
	return grid
}

// Arrange returns the solution that a board holds, such as the one a person has built so far.
func (s *Solution) Arrange(board *assemble.Board) *Solution { return s.arrange(s.Table, board) }

func (z *Puzzle) arrange(table *match.Table, board *assemble.Board) *Solution {
	used := *z
	used.Pieces = table.Pieces
	s := &Solution{Puzzle: &used, Placements: make([]Placement, len(z.Pieces)), Table: table, Board: board}
	verdict := board.Judge()
	for i, p := range used.Pieces {
		upright := geom.NewRigid(-p.Corners.Tilt(), geom.Point{})
		s.Placements[i] = Placement{Group: -1, Sure: verdict.Sure[i], Twin: verdict.Twin[i]}
		s.pose(i, upright)
		if members := board.Group(i); len(members) > 1 && members[0] == i {
			s.Groups = append(s.Groups, Group{Pieces: slices.Sorted(slices.Values(members))})
		}
	}
	slices.SortStableFunc(s.Groups, func(a, b Group) int { return len(b.Pieces) - len(a.Pieces) })
	for group := range s.Groups {
		s.layOut(group)
	}
	return s
}

func (s *Solution) pose(index int, onTable geom.Rigid) {
	p := &s.Placements[index]
	p.ToGroup = s.Table.Lens.Views[s.Pieces[index].Scan].ToTable.Then(onTable.Homography())
	p.Angle = Clockwise(onTable.Angle())
}

// Clockwise returns an angle in degrees from 0 up to 360, to a tenth.
func Clockwise(radians float64) float64 {
	return math.Mod(math.Round(10*geom.Degrees(geom.WrapAngle(radians)))+3600, 3600) / 10
}

// layOut gives a group's pieces their rows, columns and poses.
func (s *Solution) layOut(group int) {
	g := &s.Groups[group]
	// Most people scan pieces the same way up, so that way up is the likeliest for the picture.
	var votes [4]int
	for _, i := range g.Pieces {
		votes[(4-s.Board.Place(i).Turn)&3]++
	}
	whole := assemble.Place{Turn: slices.Index(votes[:], slices.Max(votes[:]))}
	var box image.Rectangle
	turns := make([]int, len(g.Pieces))
	for _, i := range g.Pieces {
		cell := s.Board.Place(i).Then(whole).Cell
		box = box.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
	}
	for n, i := range g.Pieces {
		place, p := s.Board.Place(i).Then(whole), &s.Placements[i]
		p.Group, p.Row, p.Col, turns[n] = group, place.Cell.Y-box.Min.Y, place.Cell.X-box.Min.X, place.Turn
	}
	g.Rows, g.Cols = box.Dy(), box.Dx()
	for n, pose := range s.fitPoses(g.Pieces, turns) {
		s.pose(g.Pieces[n], pose)
	}
	g.Holes = s.holes(group)
}

// holes returns the empty cells that cannot be reached from outside the group. The puzzle's border is a wall too.
func (s *Solution) holes(group int) []image.Point {
	grid, g := s.Grid(group), s.Groups[group]
	box := image.Rect(0, 0, g.Cols, g.Rows)
	steps := [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
	var walled [4]bool
	for _, i := range g.Pieces {
		p := s.Placements[i]
		turn := int(math.Round((geom.Radians(p.Angle) + s.Pieces[i].Corners.Tilt()) / (math.Pi / 2)))
		for way, step := range steps {
			walled[way] = walled[way] || !image.Pt(p.Col, p.Row).Add(step).In(box) && s.Table.Flatness(match.SideOf(i, way-turn)) > 0.5
		}
	}
	outside := map[image.Point]bool{}
	var flood func(cell image.Point)
	flood = func(cell image.Point) {
		if cell.In(box) && grid[cell.Y][cell.X] < 0 && !outside[cell] {
			outside[cell] = true
			for _, step := range steps {
				flood(cell.Add(step))
			}
		}
	}
	var holes []image.Point
	for n := range g.Rows * g.Cols {
		cell := image.Pt(n%g.Cols, n/g.Cols)
		for way, step := range steps {
			if !walled[way] && !cell.Add(step).In(box) {
				flood(cell)
			}
		}
		if grid[cell.Y][cell.X] < 0 {
			holes = append(holes, cell)
		}
	}
	return slices.DeleteFunc(holes, func(cell image.Point) bool { return outside[cell] })
}
