package workspace

// SetMirror chooses the face that later solutions are drawn from, as Options.Mirror does.
func (w *Workspace) SetMirror(mirror bool) { w.opts.Mirror = mirror }
