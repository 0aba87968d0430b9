package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"puzzler/internal/testkit"
)

// BenchmarkSudokuList compares the processor time of the whole command, start-up
// included, with qqwing's. That is so much slower that it gets an even sample.
func BenchmarkSudokuList(b *testing.B) {
	qqwing := testkit.Program(b, "qqwing", "qqwing")
	for _, list := range []struct {
		name  string
		every int
	}{{"17clue", 5}, {"hardest11plus", 20}} {
		b.Run(list.name, func(b *testing.B) {
			path := testkit.Data(b, "sudoku", "lists", list.name+".txt")
			data, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			puzzles := strings.Fields(string(data))
			var sample []string
			for i := 0; i < len(puzzles); i += list.every {
				sample = append(sample, puzzles[i]+"\n")
			}
			peer := exec.CommandContext(b.Context(), qqwing, "--solve", "--count-solutions", "--one-line")
			peer.Stdin = strings.NewReader(strings.Join(sample, ""))
			theirs, ours := cpuSeconds(b, peer)/float64(len(sample)), 0.0
			for b.Loop() {
				ours += cpuSeconds(b, exec.CommandContext(b.Context(), "puzzler", "sudoku", "solve", "--jobs", "1", path))
			}
			ours /= float64(b.N * len(puzzles))
			b.ReportMetric(1e6*ours, "cpu-µs/puzzle")
			b.ReportMetric(theirs/ours, "x-qqwing")
		})
	}
}

func cpuSeconds(b *testing.B, command *exec.Cmd) float64 {
	b.Helper()
	if err := command.Run(); err != nil {
		b.Fatal(err)
	}
	return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}
