package cli

import (
	"cmp"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"puzzler/internal/design"
	"puzzler/internal/picture"
)

func (r *generateRequest) addFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.SortFlags = false
	f.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "-color", "-colour", 1))
	})
	f.StringArrayVarP(&r.outputs, "output", "o", []string{"puzzle.svg"}, "write `FILE`; repeat it for several formats")
	for _, s := range design.Settings {
		switch s.Kind {
		case design.Single:
			f.String(s.Name, s.Default, s.Help)
		case design.Switch:
			f.Bool(s.Name, false, s.Help)
		case design.List:
			f.StringArray(s.Name, nil, s.Help)
		}
	}
	addJSONFlag(cmd, &r.json)
	addShowFlag(cmd, &r.show)
}

// read turns the flags into a design, loading the files that they name.
func (r *generateRequest) read(cmd *cobra.Command) (err error) {
	values := url.Values{}
	for _, s := range design.Settings {
		flag := cmd.Flag(s.Name)
		values.Set(s.Name, flag.Value.String())
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values[s.Name] = list.GetSlice()
		}
	}
	// The library takes zero to mean unset, which is not what a user who types it means.
	for _, name := range []string{"pieces", "min-width", "max-aspect", "stroke-width", "thickness", "pixels", "knob-size", "zoom"} {
		if text := values.Get(name); strings.Contains(text, "0") && !strings.ContainsAny(text, "123456789") {
			return usagef("--%s must be more than 0; try --%s=%s", name, name, cmp.Or(map[string]string{"pieces": "100"}[name], cmd.Flag(name).DefValue, "1"))
		}
	}
	if values.Get("seed") == "" {
		values.Set("seed", strconv.Itoa(rand.IntN(1_000_000))) // short enough to write down
	}
	r.Design, err = design.Parse(values, &r.inputs)
	if err != nil {
		return err
	}
	for _, name := range r.outputs {
		if err := r.Files.Check(name); err != nil {
			return err
		}
	}
	return nil
}

// generateInputs reads a design's files from the disk, and remembers their names.
type generateInputs []string

func (in *generateInputs) Shape(name string) ([]byte, error) {
	const most = 256 << 20 // bytes; the readers refuse what is cut short here
	*in = append(*in, name)
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, most))
	return data, errors.Unwrap(err)
}

func (in *generateInputs) Picture(name string) (image.Image, error) {
	*in = append(*in, name)
	return picture.Load(name)
}
