package picture

// A bitReader reads big-endian fields. Past the end they are zero.
type bitReader struct {
	data []byte
	at   int // in bits
}

func (r *bitReader) overrun() bool { return r.at > 8*len(r.data) }
func (r *bitReader) skip(n int)    { r.at += n }
func (r *bitReader) flag() bool    { return r.bits(1) == 1 }

func (r *bitReader) bits(n int) (value int) {
	for range n {
		value <<= 1
		if r.at < 8*len(r.data) {
			value |= int(r.data[r.at/8] >> (7 - r.at%8) & 1)
		}
		r.at++
	}
	return value
}
