package piece

// Role says where in its puzzle a piece belongs, by its flat sides: "corner", "border" or "inner".
// It is "clump" for joined pieces, and "irregular" in a cut that has no sides.
func (p *Piece) Role() string {
	switch {
	case p.Clump:
		return "clump"
	case p.FreeForm:
		return "irregular"
	default:
		return [...]string{"inner", "border", "corner"}[min(p.Flats(), 2)]
	}
}
