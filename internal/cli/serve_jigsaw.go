package cli

import (
	"context"

	"puzzler/internal/web"
	"puzzler/internal/workspace"
)

func (j *jigsawJob) inBrowser(ctx context.Context, session *web.Session) error {
	session.Zoom, session.Mirror = j.zoom, j.options.Mirror
	defer session.Workspace.SetMirror(j.options.Mirror) // the page may have looked at the other face
	return j.attend(ctx, session, j.json)
}

// reviewInBrowser opens the outline review or the corner editor, and returns when the person is done.
func (j *jigsawJob) reviewInBrowser(ctx context.Context, w *workspace.Workspace) error {
	session := &web.Session{Workspace: w}
	if j.verifyContours {
		session.Pages = append(session.Pages, "outlines")
	}
	if j.adjustCorners {
		session.Pages = append(session.Pages, "corners")
	}
	return j.inBrowser(ctx, session)
}

// guideInBrowser opens guided mode, and writes the solution when the person is done.
func (j *jigsawJob) guideInBrowser(ctx context.Context, w *workspace.Workspace, guided *workspace.Session) error {
	session := &web.Session{Pages: []string{"guide"}, Workspace: w, Guided: guided}
	err := j.inBrowser(ctx, session)
	if err == nil && session.Guided == nil {
		session.Guided, err = w.Guide(ctx)
	}
	if err != nil {
		return err
	}
	return j.finishGuide(ctx, w, session.Guided)
}

// finishGuide writes the solution under all the answers so far.
func (j *jigsawJob) finishGuide(ctx context.Context, w *workspace.Workspace, guided *workspace.Session) error {
	plan, err := guided.Solution(ctx)
	if err == nil {
		err = w.WriteSolution(ctx, plan)
	}
	if err != nil {
		return err
	}
	j.printf("Every answer is saved. Run the same command to go on.\nPicture:     %s\nBuild sheet: %s\n", w.SolutionPath(".png"), w.SolutionPath(".pdf"))
	if j.jigsawFlags.show {
		j.console.show(w.SolutionPath(".png"))
	}
	return nil
}
