package cli

import (
	"context"
	"errors"

	"puzzler/internal/workspace"
)

var errNoBrowserApp = errors.New("this build has no browser app; use --terminal")

// reviewInBrowser opens the outline review or the corner editor, and returns when the person is done.
func (j *jigsawJob) reviewInBrowser(context.Context, *workspace.Workspace) error {
	return errNoBrowserApp
}

// guideInBrowser opens guided mode, and returns when the person is done.
func (j *jigsawJob) guideInBrowser(context.Context, *workspace.Workspace, *workspace.Sitting) error {
	return errNoBrowserApp
}
