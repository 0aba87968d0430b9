package nn

// tensor is an image of many channels with a border of zeros one pixel wide. It may hold only its latest rows.
type tensor struct {
	width, height, channels int
	rows                    [][]float32 // a ring
	blank                   []float32   // stands for the rows above and below
	done                    int         // rows computed so far
}

func newTensor(width, height, channels, kept int) *tensor {
	t := &tensor{width: width, height: height, channels: channels, blank: make([]float32, (width+2)*channels)}
	for range min(kept, height) {
		t.rows = append(t.rows, make([]float32, len(t.blank)))
	}
	return t
}

// bordered returns a row with its border.
func (t *tensor) bordered(y int) []float32 {
	if y < 0 || y >= t.height {
		return t.blank
	}
	return t.rows[y%len(t.rows)]
}

func (t *tensor) row(y int) []float32 { return t.bordered(y)[t.channels:][:t.width*t.channels] }

// eachProduct visits the terms of row y of a filter's output: a view of the input, and where the matrix that
// it is multiplied by starts. Neighbouring pixels lie side by side in memory, so no patches are gathered.
func (f filter) eachProduct(in *tensor, y int, visit func(pixels matrix, start int)) {
	count, rows, columns := f.shape()
	switch f.resampling {
	case keeps:
		for k := range count {
			visit(matrix{in.bordered(y + k - 1), in.width, rows, f.inputs, 1}, k*rows*columns)
		}
	case halves:
		for k := range count {
			visit(rowMajor(in.row(2*y+k), in.width/2, rows), k*rows*columns)
		}
	case doubles:
		visit(rowMajor(in.row(y/2), in.width, rows), y%2*rows*columns)
	}
}

// addTo adds row y of the filter's output, without biases, to sums.
func (f filter) addTo(sums []float32, in *tensor, y int, matrices []float32) {
	_, _, columns := f.shape()
	f.eachProduct(in, y, func(pixels matrix, start int) { mulAdd(sums, pixels, matrices[start:], columns) })
}

// lastRead returns the last row of its input that row y of a filter's output depends on.
func (f filter) lastRead(y int) int {
	switch f.resampling {
	case halves:
		return 2*y + 1
	case doubles:
		return y / 2
	default:
		return y + 1
	}
}

// pass computes a UNet's tensors row by row, as they are asked for.
type pass struct {
	net     *UNet
	tensors []*tensor
	read    func(y int, row []float32) // fills a row of the picture
}

// newPass makes room for a picture. Unless it is to keep every row, that grows only with the width.
func (n *UNet) newPass(width, height int, keepAll bool) *pass {
	const window = 4 // rows that a filter reads, and the one being written
	roundUp := func(v int) int { return (v + n.Stride() - 1) / n.Stride() * n.Stride() }
	width, height = roundUp(width), roundUp(height)
	kept := make([]int, len(n.filters)+1)
	for i := range kept {
		kept[i] = window
		if keepAll {
			kept[i] = height
		}
	}
	for i, f := range n.filters {
		// A skipped tensor waits while the coarser levels read ahead.
		for y := 0; f.skip > 0 && y < n.Stride(); y++ {
			ahead := y
			for k := i; k >= f.skip; k-- {
				ahead = n.filters[k].lastRead(ahead)
			}
			kept[f.skip] = max(kept[f.skip], ahead-y+window)
		}
	}
	p := &pass{net: n, tensors: []*tensor{newTensor(width, height, n.Inputs, kept[0])}}
	for i, f := range n.filters {
		p.tensors = append(p.tensors, newTensor(width>>f.halvings, height>>f.halvings, f.outputs, kept[i+1]))
	}
	return p
}

// advance computes tensor i down to row last.
func (p *pass) advance(i, last int) {
	t := p.tensors[i]
	for ; t.done <= min(last, t.height-1); t.done++ {
		y, row := t.done, t.row(t.done)
		if i == 0 {
			clear(row)
			p.read(y, row)
			continue
		}
		f := p.net.filters[i-1]
		p.advance(i-1, f.lastRead(y))
		matrices, biases := f.split(p.net.weights)
		repeat(row, biases)
		if f.skip > 0 {
			accumulate(row, p.tensors[f.skip].row(y))
		}
		f.addTo(row, p.tensors[i-1], y, matrices)
		if i < len(p.net.filters) {
			rectify(row, row, row)
		}
	}
}

// Map runs the net over a picture, from the top. It calls read to fill each row, which starts as zeros, with Inputs
// values a pixel, and write with each row of the answer, which has Outputs values a pixel. It stops if write returns false.
func (n *UNet) Map(width, height int, read func(y int, row []float32), write func(y int, logOdds []float32) bool) {
	p := n.newPass(width, height, false)
	p.read = func(y int, row []float32) {
		if y < height {
			read(y, row[:width*n.Inputs])
		}
	}
	last, pair := len(n.filters), 2*n.Outputs
	answer := make([]float32, p.tensors[0].width*n.Outputs)
	for y := range height {
		p.advance(last, y/2)
		folded := p.tensors[last].row(y / 2)[y%2*pair:]
		for at := 0; at < len(answer); at += pair {
			copy(answer[at:at+pair], folded[2*at:])
		}
		if !write(y, answer[:width*n.Outputs]) {
			return
		}
	}
}

// repeat fills dst with copies of a pattern.
func repeat(dst, pattern []float32) {
	for filled := copy(dst, pattern); filled < len(dst); {
		filled += copy(dst[filled:], dst[:filled])
	}
}

func accumulate(dst, src []float32) {
	for i, v := range src[:len(dst)] {
		dst[i] += v
	}
}
