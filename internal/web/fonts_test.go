package web

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// ownFonts gives Chromium the Go fonts and no others, so that pages are laid out alike on every machine.
func ownFonts(tb testing.TB) chromedp.ExecAllocatorOption {
	tb.Helper()
	const configuration = `<fontconfig>
	<dir>%[1]s</dir><cachedir>%[1]s/cache</cachedir>
	<alias><family>monospace</family><prefer><family>Go Mono</family></prefer></alias>
	<match><edit name="family" mode="append_last"><string>Go</string></edit></match>
</fontconfig>`
	dir := tb.TempDir()
	for name, data := range map[string][]byte{
		"regular.ttf": goregular.TTF, "bold.ttf": gobold.TTF, "mono.ttf": gomono.TTF,
		"fonts.conf": fmt.Appendf(nil, configuration, html.EscapeString(dir)),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return chromedp.Env("FONTCONFIG_FILE=" + filepath.Join(dir, "fonts.conf"))
}

func TestBrowserUsesNoFontOfTheMachine(t *testing.T) {
	t.Parallel()
	b := openTab(t, start(t, Options{}).url)
	width := func(family string) float64 {
		const measure = `Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: "100px " + %s }).measureText("Where it goes").width`
		return eval[float64](b, measure, family)
	}
	page, own, mono := width("getComputedStyle(document.body).fontFamily"), width(`"Go"`), width(`"monospace"`)
	if installed := width(`"'DejaVu Sans', Go"`); page != own || installed != own || mono == own {
		t.Errorf("the page's text is %v px wide, and in Go %v, in DejaVu Sans %v, in monospace %v", page, own, installed, mono)
	}
}
