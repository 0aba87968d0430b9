package geom

import "gonum.org/v1/gonum/mat"

// LeastSquares gathers linear equations in a few unknowns and solves their normal equations by Cholesky's method.
type LeastSquares struct {
	normal []float64 // upper triangle of AᵀA, in row order
	right  []float64 // Aᵀb
}

// NewLeastSquares returns an empty system.
func NewLeastSquares(unknowns int) *LeastSquares {
	return &LeastSquares{make([]float64, unknowns*unknowns), make([]float64, unknowns)}
}

// Add asks that row·x be near value. The weight multiplies the squared error.
func (s *LeastSquares) Add(row []float64, value, weight float64) {
	n := len(s.right)
	for i, a := range row {
		a *= weight
		if a == 0 {
			continue
		}
		s.right[i] += a * value
		sums := s.normal[i*n:][:len(row)]
		for j := i; j < len(row); j++ {
			sums[j] += a * row[j]
		}
	}
}

// Damp asks that unknown i be near zero.
func (s *LeastSquares) Damp(i int, weight float64) { s.normal[i*len(s.right)+i] += weight }

// Solve returns the best x, and false if the equations do not fix it.
func (s *LeastSquares) Solve() ([]float64, bool) {
	n := len(s.right)
	var factors mat.Cholesky
	if !factors.Factorize(mat.NewSymDense(n, s.normal)) {
		return nil, false
	}
	x := make([]float64, n)
	err := factors.SolveVecTo(mat.NewVecDense(n, x), mat.NewVecDense(n, s.right))
	return x, err == nil
}
