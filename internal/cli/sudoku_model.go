package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"puzzler/internal/nn"
	"puzzler/internal/safefile"
)

func addSudokuModelFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "model", "", "read digits with the model in `FILE`, from \"sudoku train\"")
}

// loadSudokuModel returns nil, which stands for the built-in model, if there is no path.
func loadSudokuModel[Model any](path string, decode func([]byte) (*Model, error)) (*Model, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, safefile.Unreadable(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(nn.MaxFileSize)))
	if err != nil {
		return nil, safefile.Unreadable(path, err)
	}
	model, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}
