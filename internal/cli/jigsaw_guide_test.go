package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"puzzler/internal/picture"
	"puzzler/internal/simulate/score"
)

// A guideLine is a line that guide --json prints.
type guideLine struct {
	Left, Right score.Piece
	Done        bool
}

// guideLines gives one session its answers, parted by commas, and returns what it printed.
func guideLines(t *testing.T, answers string) (lines []guideLine) {
	t.Helper()
	o := runWithInput(t, strings.ReplaceAll(answers, ",", "\n"), "jigsaw", "guide", "in", "out", "--json").want(t, 0)
	for line := range strings.Lines(o.stdout) {
		lines = append(lines, jigsawJSON[guideLine](t, []byte(line)))
	}
	return lines
}

func TestGuideAsJSON(t *testing.T) {
	jigsawIn(t, jigsawBox())
	lines := guideLines(t, "y,y,y,y,y,never read")
	key := score.Identify(jigsawPieces(t, "out/pieces.json"), jigsawBox().Truth)
	if len(lines) != 6 || !lines[5].Done {
		t.Fatalf("%+v", lines)
	}
	for _, q := range lines[:5] {
		if !key.Fits(q.Left, q.Right) {
			t.Errorf("%+v does not fit", q)
		}
	}
}

func TestGuideAnswers(t *testing.T) {
	jigsawIn(t, jigsawBox())
	loose := strconv.Itoa(guideLines(t, "q")[0].Right.Number)
	for _, answer := range []string{"y", "n", "b", "w " + loose, "W" + loose, "\ufeff YES \r", "y,y,y,u " + loose} {
		lines := guideLines(t, answer+",u,u,u,u,q,y")
		if first := lines[0]; reflect.DeepEqual(lines[1], first) || !reflect.DeepEqual(lines[len(lines)-1], first) {
			t.Errorf("%q, then undone: %+v", answer, lines)
		}
	}
	for _, idle := range []string{"", "s", "r", "h", "u", "u 3", "w", "w 99", "w x", "maybe", "n 3", "7"} {
		if lines := guideLines(t, idle+",q"); len(lines) != 2 || !reflect.DeepEqual(lines[0], lines[1]) {
			t.Errorf("%q: %+v", idle, lines)
		}
	}
	if lines := guideLines(t, "a"); len(lines) != 2 || !lines[1].Done {
		t.Errorf("after accepting all: %+v", lines)
	}
}

func TestGuideInTheTerminal(t *testing.T) {
	jigsawIn(t, jigsawBox())
	guide := func(answers string) outcome {
		return runWithInput(t, strings.ReplaceAll(answers, ",", "\n"), "jigsaw", "guide", "in", "out", "--terminal")
	}
	guide("y,s,r,what").want(t, 0, "[1 of 5 joins]", "a.png, ", " turn ", `"what" is not an answer`, "Every answer is saved")
	for _, name := range []string{"out/guide/pair.jpg", "out/guide/group.jpg", "out/solution.png"} {
		if _, err := picture.Load(name); err != nil {
			t.Error(err)
		}
	}
	guide("a,y,u,q").want(t, 0, "Accepted 4 sure fits", "Every piece is joined", `"y" is not an answer now`)
}

func TestAnswersBindSolve(t *testing.T) {
	jigsawIn(t, jigsawBox())
	refused := guideLines(t, "n")[0]
	runJigsaw(t, "solve in out").want(t, 0)
	pieces := jigsawPieces(t, "out/solution.json")
	a, b := pieces[refused.Left.Number-1], pieces[refused.Right.Number-1]
	if a.Group != nil && b.Group != nil && *a.Group == *b.Group && (a.Row-b.Row)*(a.Row-b.Row)+(a.Col-b.Col)*(a.Col-b.Col) == 1 {
		t.Errorf("%+v and %+v are still side by side", a, b)
	}
}

func TestCtrlCEndsAGuideThatWaits(t *testing.T) {
	jigsawIn(t, jigsawBox())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	silent, answers := io.Pipe()
	defer answers.Close()
	questions, stdout := io.Pipe()
	go func() {
		bufio.NewScanner(questions).Scan()
		interrupt()
	}()
	var stderr strings.Builder
	code := Run(ctx, []string{"jigsaw", "guide", "in", "out", "--json"}, silent, stdout, &stderr)
	outcome{code: code, stderr: stderr.String()}.want(t, exitInterrupted, "interrupted")
	runJigsaw(t, "scan in out").want(t, 0)
}

func TestAKilledGuideLosesNoAnswerAndHoldsNoLock(t *testing.T) {
	jigsawIn(t, jigsawBox())
	for session := range 2 {
		cmd, stderr := process(t, "jigsaw", "guide", "in", "out", "--json")
		answers, inErr := cmd.StdinPipe()
		stdout, outErr := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil || inErr != nil || outErr != nil {
			t.Fatal(err, inErr, outErr)
		}
		questions := bufio.NewScanner(stdout)
		questions.Scan()
		runJigsaw(t, "solve in out").want(t, exitBadInput, "out: another puzzler is working in this folder")
		for range 2 {
			fmt.Fprintln(answers, "y")
			questions.Scan() // which acknowledges the answer
		}
		if err := cmd.Process.Kill(); err != nil || cmd.Wait() == nil {
			t.Fatalf("session %d was not killed (%v): %s", session, err, stderr)
		}
		if last, resumed := jigsawJSON[guideLine](t, questions.Bytes()), guideLines(t, "q")[0]; !reflect.DeepEqual(resumed, last) {
			t.Fatalf("killed at %+v, and resumed at %+v", last, resumed)
		}
	}
	if lines := guideLines(t, "y"); !lines[1].Done {
		t.Errorf("five answers did not finish it: %+v", lines)
	}
}
