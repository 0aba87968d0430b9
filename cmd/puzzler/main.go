// Puzzler looks at jigsaws, sudokus and SET tables and solves them, and makes jigsaws to cut.
package main

import (
	"os"

	"puzzler/internal/cli"
)

func main() { os.Exit(cli.Main()) }
