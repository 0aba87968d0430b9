package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// show opens a file or URL in the system's viewer, and warns if it cannot.
func (c *console) show(target string) {
	if !hasDisplay() {
		c.warnf("there is no display to show %s on", target)
		return
	}
	if err := openInViewer(target); err != nil {
		c.warnf("cannot show %s (%v); open it yourself", target, err)
	}
}

// watched reports whether a person with a display is likely to be looking, so
// that a demo may show its picture unasked.
func (c *console) watched() bool { return c.stdoutTerminal && hasDisplay() }

func hasDisplay() bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.Getenv("SSH_CONNECTION") == ""
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

func openInViewer(target string) error {
	if !strings.HasPrefix(target, "http://") && !strings.HasPrefix(target, "https://") {
		// An absolute path cannot be mistaken for an option.
		absolute, err := filepath.Abs(target)
		if err != nil {
			return err
		}
		target = absolute
	}
	program, args := "xdg-open", []string{target}
	switch runtime.GOOS {
	case "darwin":
		program = "open"
	case "windows":
		program, args = "rundll32", []string{"url.dll,FileProtocolHandler", target}
	}
	viewer := exec.Command(program, args...) //nolint:noctx // The viewer outlives the command.
	if err := viewer.Start(); err != nil {
		return err
	}
	go func() { _ = viewer.Wait() }()
	return nil
}
