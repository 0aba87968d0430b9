package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"puzzler/internal/workspace"
	"puzzler/jigsaw"
)

// guideFace is how a guided session looks: the terminal, or JSON lines.
type guideFace interface {
	ask(q *jigsaw.Question) error
	showGroup(ctx context.Context, piece int, turns bool) error
	done()
}

const guideHelp = `y    they fit
n    they do not
b    that side of the left piece meets the part that was already finished
w N  work on the group of piece N
u    undo the last step; "u N" takes back every answer about piece N
a    accept all sure fits, and ask only the doubtful ones
s    show the group's numbers, and r its turns
h    show this help
q    stop; every answer is already saved`

// slip is a mistake in an answer, after which the session goes on.
type slip struct{ error }

func (j *jigsawJob) guide(ctx context.Context, w *workspace.Workspace, workOn bool) error {
	guided, err := w.Guide(ctx)
	if err != nil {
		return err
	}
	if err := j.keepTurn(w, guided.Plan); err != nil {
		return err
	}
	if workOn {
		if _, err := guided.Obey(ctx, workspace.Command{Say: "work-on", Number: j.workOn}); err != nil {
			return err
		}
	}
	switch {
	case j.json:
		return j.converse(ctx, guided, jsonFace{j.console, guided})
	case !j.terminal:
		return j.guideInBrowser(ctx, w, guided)
	}
	j.printf("\n%s\n", guideHelp)
	if err := j.converse(ctx, guided, &terminalFace{job: j, workspace: w, guided: guided}); err != nil {
		return err
	}
	return j.finishGuide(ctx, w, guided)
}

// converse asks until no plausible fit is left, the person stops, or the input ends.
func (j *jigsawJob) converse(ctx context.Context, guided *workspace.Session, face guideFace) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines := readLines(ctx, j.stdin)
	for {
		q, err := guided.Next(ctx)
		switch {
		case err != nil:
			return err
		case q != nil:
			if err := face.ask(q); err != nil {
				return err
			}
		case j.json:
			face.done()
			return nil
		default:
			face.done() // a person may still want to undo, or to see a group
		}
		var line string
		var ok bool
		select {
		case line, ok = <-lines:
		case <-ctx.Done():
			return ctx.Err()
		}
		word, rest := splitAnswer(line)
		if !ok || word == "q" || word == "quit" {
			return nil
		}
		err = j.obey(ctx, guided, face, q, word, rest)
		if _, ok := errors.AsType[slip](err); ok || errors.Is(err, jigsaw.ErrNoAnswer) {
			j.notef("%v", err)
		} else if err != nil {
			return err
		}
	}
}

// splitAnswer returns an answer's word and what follows it, with or without a space before a number.
func splitAnswer(line string) (word, rest string) {
	line = strings.ToLower(strings.Trim(line, "\ufeff \t\r"))
	end := strings.IndexAny(line+" ", " \t0123456789")
	return line[:end], strings.TrimSpace(line[end:])
}

// obey carries out one answer to a question, which is nil if none is left.
func (j *jigsawJob) obey(ctx context.Context, guided *workspace.Session, face guideFace, q *jigsaw.Question, word, rest string) error {
	switch {
	case word == "" && rest == "":
		return nil
	case word == "s" || word == "r":
		piece := guided.Progress().Focus
		if q != nil {
			piece = q.Left.Piece
		}
		return face.showGroup(ctx, piece, word == "r")
	case word == "h" || word == "?":
		j.notef("%s", guideHelp)
		return nil
	}
	command, err := commandOf(guided.Plan.Puzzle(), q, word, rest)
	if err != nil {
		return slip{err}
	}
	news, err := guided.Obey(ctx, command)
	if err == nil && news != "" {
		j.notef("%s", news)
	}
	return err
}

// commandOf spells out what was typed.
func commandOf(z *jigsaw.Puzzle, q *jigsaw.Question, word, rest string) (workspace.Command, error) {
	replies := map[string]string{"y": "yes", "yes": "yes", "n": "no", "no": "no", "b": "boundary"}
	ofPiece := map[string]string{"w": "work-on", "u": "take-out"}
	switch {
	case replies[word] != "" && rest == "" && q != nil:
		return workspace.Command{Say: replies[word], Question: workspace.QuestionID(q)}, nil
	case word == "a":
		return workspace.Command{Say: "accept"}, nil
	case word == "u" && rest == "":
		return workspace.Command{Say: "undo"}, nil
	case ofPiece[word] != "":
		number, err := strconv.Atoi(rest)
		if err != nil {
			return workspace.Command{}, fmt.Errorf("give a piece's number, as in %q", word+" 12")
		}
		_, err = z.Index(number)
		return workspace.Command{Say: ofPiece[word], Number: number}, err
	}
	return workspace.Command{}, fmt.Errorf("%q is not an answer now; h lists them", strings.TrimSpace(word+" "+rest))
}

// readLines reads in the background, so that Ctrl-C need not wait for a line. It closes the channel at the end of the input.
func readLines(ctx context.Context, r io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(r); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}
