package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/cut"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/tabletop"
)

type jigsawDemo struct {
	name, about string
	puzzle      scans.Options
}

const tableDemo = "table"

// A solution lies the way up that most pieces were scanned, and with these seeds that is upright.
var jigsawDemos = []jigsawDemo{
	{"picture", "70 printed pieces, scanned on black", scans.Options{Rows: 7, Cols: 10, PieceSize: 200, Seed: 4, Face: scans.Fronts, AnyAngle: true}},
	{"backs", "150 plain backs, solved by shape alone", scans.Options{Rows: 10, Cols: 15, PieceSize: 200, Seed: 2}},
	{"photo", "48 printed pieces in phone photos", scans.Options{Rows: 6, Cols: 8, PieceSize: 200, Seed: 3, Face: scans.Fronts, AnyAngle: true, Photo: true}},
	{tableDemo, "a phone photo of a half-done puzzle on an untidy table", scans.Options{Rows: 7, Cols: 10, Seed: 9}},
	{"missing", "96 printed pieces, a few of them lost", scans.Options{Rows: 8, Cols: 12, PieceSize: 200, Seed: 4, Face: scans.Fronts, Missing: 0.05}},
	{"irregular", "80 printed pieces in no rows or columns", scans.Options{Rows: 8, Cols: 10, PieceSize: 160, Seed: 4, Style: cut.Voronoi, Subdivide: 1, Face: scans.Fronts, Background: scans.Paper, AnyAngle: true}},
	{whereDemoName, "where six pieces go, from a photo of the lid", scans.Options{}},
}

func jigsawDemoList() string {
	var list strings.Builder
	for _, demo := range jigsawDemos {
		fmt.Fprintf(&list, "\n  %-10s %s", demo.name, demo.about)
	}
	return list.String()
}

func jigsawDemoCommand(c *console) *cobra.Command {
	job := &jigsawJob{console: c}
	cmd := &cobra.Command{
		Use:   "demo [NAME [OUT]]",
		Short: "Solve a built-in simulated puzzle",
		Long:  "Render scans of a simulated puzzle and solve them like any others. Scans and results go to\nOUT, or to a new temporary folder. NAME is one of these, the first by default:\n" + jigsawDemoList(),
		Args:  cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{cmp.Or(job.demoName, jigsawDemos[0].name)}
			}
			return job.demo(cmd, jigsawSolve, args[0], args[1:])
		},
	}
	for _, demo := range jigsawDemos {
		cmd.ValidArgs = append(cmd.ValidArgs, demo.name+"\t"+demo.about)
	}
	job.addFlags(cmd)
	job.addModeFlags(cmd)
	return cmd
}

// demo renders a demo's scans into the folder given, or a temporary one, and works on them.
func (j *jigsawJob) demo(cmd *cobra.Command, mode jigsawMode, name string, folder []string) error {
	chosen := slices.IndexFunc(jigsawDemos, func(d jigsawDemo) bool { return d.name == name })
	if chosen < 0 {
		return fmt.Errorf("there is no demo %q; choose one of:%s", name, jigsawDemoList())
	}
	if len(folder) == 0 {
		temp, err := os.MkdirTemp("", "puzzler-demo-")
		if err != nil {
			return fmt.Errorf("%w; name a folder for the demo to write to", err)
		}
		folder = []string{temp}
	}
	j.jigsawFlags.show = j.jigsawFlags.show || j.watched()
	if name == whereDemoName {
		return whereDemo(cmd, j, folder[0])
	}
	if err := j.render(cmd.Context(), jigsawDemos[chosen], folder[0]); err != nil {
		return err
	}
	in := filepath.Join(folder[0], "scans")
	j.notef("Simulated scans: %s", in)
	return j.runOn(cmd, mode, []string{in, folder[0]})
}

// render writes a demo's pictures to the scans folder within another.
func (j *jigsawJob) render(ctx context.Context, demo jigsawDemo, folder string) error {
	if demo.name != tableDemo {
		simulated, err := scans.New(ctx, demo.puzzle)
		if err != nil {
			return err
		}
		return simulated.Write(ctx, folder, func(done, total int) { j.progress("rendering scans", done, total) })
	}
	const joined = 0.45 // of the pieces: about the border
	table, err := tabletop.HalfDone(ctx, demo.puzzle.Seed, demo.puzzle.Rows, demo.puzzle.Cols, joined)
	if err != nil {
		return err
	}
	photo := tabletop.Render(table)
	return scans.WritePhoto(folder, photo.Image, photo.Truth(table, "table.jpg"))
}
