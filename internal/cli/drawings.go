package cli

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

// drawings is what -o and --show mean to a command that draws on its inputs.
// It is nil when no picture is wanted, and is not safe for concurrent use.
type drawings struct {
	output  string
	oneFile bool // output names a picture, not a folder
	show    bool
	names   *safefile.Names
	first   string
}

func newDrawings(output string, show bool, inputs []string) (*drawings, error) {
	if output == "" && !show {
		return nil, nil
	}
	d := &drawings{output: output, show: show, names: safefile.NewNames(inputs...)}
	var err error
	switch ext := strings.ToLower(filepath.Ext(output)); {
	case output == "":
		d.output, err = scratchFolder()
	case ext != ".png" && ext != ".jpg" && ext != ".jpeg":
		err = safefile.MkdirAll(output)
	case len(inputs) > 1:
		err = usagef("-o names one picture, but there are several inputs; name a folder")
	default:
		d.oneFile, err = true, safefile.CheckNotInput(output, inputs...)
	}
	return d, err
}

// scratchFolder is left for the system to clear, since a viewer outlives the command.
func scratchFolder() (string, error) {
	dir, err := os.MkdirTemp("", "puzzler-")
	if err != nil {
		return "", fmt.Errorf("%w; name a folder to write to", err)
	}
	return dir, nil
}

// save writes what was drawn on a source, as NAME-kind.jpg or a PNG for a PNG, and returns where.
func (d *drawings) save(from source, kind string, drawn image.Image) (string, error) {
	path := d.output
	if !d.oneFile {
		ext := ".jpg"
		if strings.EqualFold(filepath.Ext(from.File), ".png") {
			ext = ".png"
		}
		path = filepath.Join(d.output, from.stem()+"-"+kind+ext)
	}
	path = d.names.Claim(path)
	if err := picture.Save(path, drawn); err != nil {
		return "", err
	}
	d.first = cmp.Or(d.first, path)
	return path, nil
}

// showFirst opens one picture if --show was given: a batch must not open a window for each.
func (c *console) showFirst(d *drawings) {
	if d != nil && d.show && d.first != "" {
		c.show(d.first)
	}
}
