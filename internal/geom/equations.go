package geom

// Equations is LeastSquares for five unknowns, without allocation: it is for inner loops. The zero value is empty.
type Equations [5][6]float64

// Add asks that (a, b, c, d, e)·x be near value. The weight multiplies the squared error.
func (m *Equations) Add(a, b, c, d, e, value, weight float64) {
	w := weight * a
	m[0][0], m[0][1], m[0][2], m[0][3], m[0][4], m[0][5] = m[0][0]+w*a, m[0][1]+w*b, m[0][2]+w*c, m[0][3]+w*d, m[0][4]+w*e, m[0][5]+w*value
	w = weight * b
	m[1][1], m[1][2], m[1][3], m[1][4], m[1][5] = m[1][1]+w*b, m[1][2]+w*c, m[1][3]+w*d, m[1][4]+w*e, m[1][5]+w*value
	w = weight * c
	m[2][2], m[2][3], m[2][4], m[2][5] = m[2][2]+w*c, m[2][3]+w*d, m[2][4]+w*e, m[2][5]+w*value
	w = weight * d
	m[3][3], m[3][4], m[3][5] = m[3][3]+w*d, m[3][4]+w*e, m[3][5]+w*value
	w = weight * e
	m[4][4], m[4][5] = m[4][4]+w*e, m[4][5]+w*value
}

// Solve returns the best x, with 0 for an unknown that no equation names. It uses the equations up.
func (m *Equations) Solve() (x [5]float64) {
	for k := range x {
		m[k][k] += 1e-9
		for i := k + 1; i < len(x); i++ {
			ratio := m[k][i] / m[k][k]
			for j := i; j <= len(x); j++ {
				m[i][j] -= ratio * m[k][j]
			}
		}
	}
	for k := len(x) - 1; k >= 0; k-- {
		for j := k + 1; j < len(x); j++ {
			m[k][5] -= m[k][j] * x[j]
		}
		x[k] = m[k][5] / m[k][k]
	}
	return x
}
