package web

import (
	"net/http"
	"strconv"

	"puzzler/internal/workspace"
)

func addCorrection(r *http.Request, p *project) (any, error) {
	var correction workspace.Correction
	if err := readJSON(r, &correction); err != nil {
		return nil, err
	}
	return p.rescanBy(r, func() error { return p.workspace.Correct(r.Context(), correction) })
}

func removeCorrection(r *http.Request, p *project) (any, error) {
	id, err := strconv.Atoi(r.PathValue("id"))
	if err != nil {
		return nil, refuse(http.StatusNotFound, "%q is not a correction's number", r.PathValue("id"))
	}
	return p.rescanBy(r, func() error { return p.workspace.TakeBack(r.Context(), id) })
}

// rescanBy makes a change that finds the pieces again, and returns them.
func (p *project) rescanBy(r *http.Request, change func() error) (any, error) {
	before, warnings := p.workspace.Puzzle(), p.warnings
	p.warnings = nil
	err := change()
	if p.workspace.Puzzle() == before {
		p.warnings = warnings
	} else {
		p.guided, p.written = nil, writtenSolution{}
		p.scanned.Store(newScanned(p.workspace.Puzzle()))
	}
	if r.Context().Err() != nil {
		p.listing = "" // The journal has the change, and the next request finishes the scan.
	}
	if err != nil {
		return nil, err
	}
	return listPieces(r, p)
}
