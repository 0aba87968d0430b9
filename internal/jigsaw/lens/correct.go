package lens

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"puzzler/internal/geom"
)

// The unknowns of a correction: the stretch that all scans share, the swells on each background, and a block for each scan that has its own.
const (
	sharedTerms = 2 // stretch, in two directions
	ownTerms    = 6 // swell, scale, two of stretch and two of perspective
	poseTerms   = 3 // how one seam's sides lie against each other, which is eliminated
	sideTerms   = swellTerms + ownTerms
	seamTerms   = poseTerms + sharedTerms + 2*sideTerms

	leastPieces = 3   // in a scan that gets its own terms
	mostBlocks  = 250 // scans that do, to keep the solve quick
)

// How large each term is expected to be.
var (
	sharedSigmas = [sharedTerms]float64{0.01, 0.01}
	swellSigmas  = [swellTerms]float64{0.03, 0.005, 0.005, 0.005, 0.005, 0.01, 0.01, 0.01}
	ownSigmas    = [ownTerms]float64{0.003, 0.03, 0.006, 0.006, 0.02, 0.02}
)

// Touch is one point of a side, on the table, and its outward normal.
type Touch struct{ At, Normal geom.Point }

// Contact is a pair of points that should coincide, each in its own scan's part of the table.
type Contact struct {
	A, B   Touch
	Apart  float64 // how far they stand apart along the normal
	Weight float64 // one over the variance of that
}

// Correction gathers mating sides and finds the lens under which they meet best.
type Correction struct {
	lens   *Lens
	block  []int // first unknown of each scan's own terms, or 0 for none
	normal *mat.SymDense
	right  *mat.VecDense
}

// Correct starts a correction of the lens.
func (l *Lens) Correct() *Correction {
	c := &Correction{lens: l, block: make([]int, len(l.Views))}
	sigmas := slices.Clone(sharedSigmas[:])
	for range l.swells {
		sigmas = append(sigmas, swellSigmas[:]...)
	}
	for i, v := range l.Views {
		if v.pieces >= leastPieces && len(sigmas) < mostBlocks*ownTerms {
			c.block[i], sigmas = len(sigmas), append(sigmas, ownSigmas[:]...)
		}
	}
	c.normal, c.right = mat.NewSymDense(len(sigmas), nil), mat.NewVecDense(len(sigmas), nil)
	for i, sigma := range sigmas {
		c.normal.SetSym(i, i, 1/(sigma*sigma))
	}
	return c
}

// Add takes in the contacts along one seam, between pieces of scans a and b.
func (c *Correction) Add(a, b int, contacts []Contact) {
	const last = seamTerms // the column of the right-hand side
	var sums [seamTerms][seamTerms + 1]float64
	toScanA, toScanB := c.lens.Views[a].ToTable.Inverse(), c.lens.Views[b].ToTable.Inverse()
	for _, contact := range contacts {
		var row [seamTerms + 1]float64
		n := contact.A.Normal
		row[0], row[1], row[2], row[last] = n.X, n.Y, contact.A.At.Sub(contacts[0].A.At).Cross(n), contact.Apart
		c.lens.Views[a].slopes(contact.A, toScanA, row[poseTerms:], row[poseTerms+sharedTerms:])
		c.lens.Views[b].slopes(contact.B, toScanB, row[poseTerms:], row[poseTerms+sharedTerms+sideTerms:])
		for i := range sums {
			weighted := contact.Weight * row[i]
			for j := i; j < len(row); j++ {
				sums[i][j] += weighted * row[j]
			}
		}
	}
	for i := range sums {
		for j := range i {
			sums[i][j] = sums[j][i]
		}
	}
	for k := range poseTerms {
		for i := k + 1; i < seamTerms; i++ {
			ratio := sums[i][k] / (sums[k][k] + 1e-6)
			for j := k; j <= last; j++ {
				sums[i][j] -= ratio * sums[k][j]
			}
		}
	}
	unknowns := c.unknowns(a, b)
	for i, u := range unknowns {
		if u < 0 {
			continue
		}
		c.right.SetVec(u, c.right.AtVec(u)+sums[poseTerms+i][last])
		for j, w := range unknowns {
			if w >= u {
				c.normal.SetSym(u, w, c.normal.At(u, w)+sums[poseTerms+i][poseTerms+j])
			}
		}
	}
}

// unknowns returns the unknown behind each term of a seam, or -1 where there is none.
func (c *Correction) unknowns(a, b int) []int {
	var out []int
	for k := range sharedTerms {
		out = append(out, k)
	}
	for _, scan := range []int{a, b} {
		for k := range swellTerms {
			out = append(out, sharedTerms+c.lens.Views[scan].setting*swellTerms+k)
		}
		for k := range ownTerms {
			if first := c.block[scan]; first == 0 {
				out = append(out, -1)
			} else {
				out = append(out, first+k)
			}
		}
	}
	return out
}

// slopes adds how far each term moves a point outward.
func (v *View) slopes(t Touch, toScan geom.Homography, shared, own []float64) {
	swells := v.swellBasis(toScan.Apply(t.At), t.Normal)
	copy(own, swells[:])
	wider, sheared := t.Normal.X*t.At.X-t.Normal.Y*t.At.Y, t.Normal.X*t.At.Y+t.Normal.Y*t.At.X
	shared[0], shared[1] = shared[0]+wider, shared[1]+sheared
	outward, across := t.Normal.Dot(t.At), t.At.Mul(v.pixels/v.radius)
	copy(own[swellTerms:], []float64{1, outward, wider, sheared, outward * across.X, outward * across.Y})
}

// Lens returns the corrected lens. It ends the correction.
func (c *Correction) Lens() *Lens {
	// Shrinking everything would close every gap, so the scans' scales are held to their mean.
	const held = 1e8
	for _, u := range c.block {
		for _, w := range c.block {
			if u > 0 && w >= u {
				c.normal.SetSym(u+1, w+1, c.normal.At(u+1, w+1)+held)
			}
		}
	}
	var factors mat.Cholesky
	var solution mat.VecDense
	if !factors.Factorize(c.normal) || factors.SolveVecTo(&solution, c.right) != nil || math.IsNaN(mat.Sum(&solution)) {
		return c.lens
	}
	x := solution.RawVector().Data
	out := &Lens{Views: slices.Clone(c.lens.Views), swells: slices.Clone(c.lens.swells)}
	for n, change := range x[sharedTerms:][:len(out.swells)*swellTerms] {
		out.swells[n/swellTerms][n%swellTerms] += change
	}
	for i := range out.Views {
		v, own := &out.Views[i], make([]float64, ownTerms)
		if c.block[i] > 0 {
			own = x[c.block[i]:]
		}
		scale, wider, sheared := 1+own[1], x[0]+own[2], x[1]+own[3]
		lean := geom.Pt(own[4], own[5]).Mul(-v.pixels / v.radius)
		v.ToTable = v.ToTable.Then(geom.Homography{scale + wider, sheared, 0, sheared, scale - wider, 0, lean.X, lean.Y, 1})
		v.swell, v.pixels = v.swell+own[0], v.pixels/scale
	}
	return out
}
