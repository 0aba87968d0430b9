package assemble

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// ConjugateGradients solves the normal equations of a group's poses, which are too many for a dense solve.
// Times sets its first argument to their matrix times its second, and the diagonal is Jacobi's preconditioner.
// It stops after so many steps, or once the squared residual is within a tolerance.
func ConjugateGradients(times func(image, x []float64), right, diagonal []float64, steps int, tolerance float64) []float64 {
	x, image, scaled := make([]float64, len(right)), make([]float64, len(right)), make([]float64, len(right))
	residual := slices.Clone(right)
	direction := slices.Clone(floats.DivTo(scaled, residual, diagonal))
	for left := floats.Dot(residual, scaled); steps > 0 && left > tolerance; steps-- {
		times(image, direction)
		length := left / floats.Dot(direction, image)
		floats.AddScaled(x, length, direction)
		floats.AddScaled(residual, -length, image)
		next := floats.Dot(residual, floats.DivTo(scaled, residual, diagonal))
		floats.AddScaledTo(direction, scaled, next/left, direction)
		left = next
	}
	return x
}
