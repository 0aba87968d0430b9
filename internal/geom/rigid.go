package geom

// Rigid turns about the origin, then shifts. Turn is the unit vector of the angle.
type Rigid struct{ Turn, Shift Point }

// NewRigid returns the motion that turns by angle and then shifts.
func NewRigid(angle float64, shift Point) Rigid { return Rigid{Polar(angle), shift} }

// Apply moves p.
func (r Rigid) Apply(p Point) Point { return p.Turn(r.Turn).Add(r.Shift) }

// Angle returns the turn, from -π to π.
func (r Rigid) Angle() float64 { return r.Turn.Angle() }

// Then returns the motion that does r first and next second.
func (r Rigid) Then(next Rigid) Rigid { return Rigid{r.Turn.Turn(next.Turn), next.Apply(r.Shift)} }

// Inverse returns the motion that undoes r.
func (r Rigid) Inverse() Rigid {
	back := Point{r.Turn.X, -r.Turn.Y}
	return Rigid{back, r.Shift.Turn(back).Mul(-1)}
}

// FitRigid returns the motion that takes each from[i] nearest to to[i], by least squares (Procrustes analysis).
func FitRigid(from, to []Point) Rigid {
	a, b := Mean(from), Mean(to)
	var sum Point
	for i := range from {
		p, q := from[i].Sub(a), to[i].Sub(b)
		sum = sum.Add(Point{p.Dot(q), p.Cross(q)})
	}
	turn := sum.Unit()
	if turn == (Point{}) {
		turn.X = 1
	}
	return Rigid{turn, b.Sub(a.Turn(turn))}
}
