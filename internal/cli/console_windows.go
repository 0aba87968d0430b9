package cli

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// enableColour reports whether a stream takes colour codes. A Windows console prints them as text until it is put in VT mode.
func enableColour(stream io.Writer) bool {
	f, ok := stream.(*os.File)
	if !ok {
		return false
	}
	var mode uint32
	if err := windows.GetConsoleMode(windows.Handle(f.Fd()), &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(windows.Handle(f.Fd()), mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
