package silhouette

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/cut/svg"
	"puzzler/internal/geom"
	"puzzler/internal/testkit"
)

func page(body string) string {
	if strings.HasPrefix(body, "<!") || strings.HasPrefix(body, "<svg xmlns") {
		return body
	}
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="200" height="200" viewBox="0 0 100 100">` + body + `</svg>`
}

const (
	star   = `d="M50 5L76 90L5 36H95L24 90Z"`
	zigzag = `d="M10 80L30 20L50 70L60 25L90 60" fill="none" stroke="red" stroke-width="9"`
)

// features each show one thing that SVG can do.
var features = map[string]string{
	"unclosed":     `<path d="M50 5L95 90L5 90"/><polyline points="0,0 30,0 0,30"/>`,
	"nonzero":      `<path ` + star + `/>`,
	"evenodd":      `<g fill-rule="evenodd"><path ` + star + `/></g>`,
	"mitres":       `<path ` + zigzag + ` stroke-linecap="square"/>`,
	"round joins":  `<path ` + zigzag + ` stroke-linecap="round" stroke-linejoin="round"/>`,
	"mitre limit":  `<path ` + zigzag + ` stroke-miterlimit="2.8"/>`,
	"closed line":  `<g transform="scale(1 .5) skewX(10)"><rect x="10" y="30" width="50" height="120" fill="none" stroke="blue" stroke-width="12"/></g>`,
	"fixed stroke": `<line x2="8" y2="8" transform="scale(10)" stroke="red" stroke-width="14" vector-effect="non-scaling-stroke"/>`,
	"units":        `<ellipse cx="50%" cy="0.5in" rx="10mm" ry="20%"/><rect width="2em" height="20pt" ry="8"/>`,
	"classes":      `<style><![CDATA[/* a */ .a,.b{display:none} g>.b{display:inline} #c{fill:none!important} circle:last-child{visibility:hidden}]]></style><g class="a"><rect width="90" height="90"/></g><g><rect class="b" width="40" height="70"/></g><rect id="c" style="fill:red" width="99" height="30"/><circle cx="70" cy="70" r="20"/>`,
	"media":        `<style>@media print{rect{display:none}} @media screen{circle{display:none}} :root{--ink:none} path{fill:var(--ink, red)}</style><rect width="30" height="60"/><circle cx="70" cy="70" r="20"/><path ` + star + `/>`,
	"visibility":   `<g visibility="hidden"><rect width="90" height="30"/><circle visibility="visible" cx="50" cy="60" r="25"/></g>`,
	"CSS moves":    `<rect x="30" y="40" width="40" height="20" style="transform:rotate(.1turn) translateX(10%);transform-origin:center"/><rect width="20" height="10" style="transform-box:fill-box;transform-origin:right bottom;transform:scale(.5,-2)"/>`,
	"CSS geometry": `<circle style="cx:30px;cy:30px;r:20px"/><path style="d:path('M50 50H95V95Z')"/>`,
	"clones":       `<defs><rect id="r" width="30" height="12"/></defs><use xlink:href="#r" x="10" y="10"/><g id="g"><use href="#r" transform="rotate(45)" x="50" stroke="red" stroke-width="6"/></g><use href="#g" x="30" y="20"/>`,
	"symbol":       `<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol><use href="#s" x="10" y="20" width="80" height="50"/>`,
	"viewports":    `<svg x="5" y="5" width="40" height="80" viewBox="0 0 10 10" preserveAspectRatio="xMaxYMin slice"><circle cx="5" cy="5" r="5"/></svg><svg x="50" width="40" height="90" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax"><circle cx="5" cy="5" r="5"/></svg>`,
	"stretched":    `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" viewBox="10 0 50 100" preserveAspectRatio="none"><circle cx="30" cy="50" r="25"/></svg>`,
	"clip":         `<clipPath id="c" transform="translate(5)"><path ` + star + ` clip-rule="evenodd" fill="none"/></clipPath><g transform="scale(.9)" clip-path="url(#c)"><circle cx="50" cy="50" r="38"/></g>`,
	"clip of clip": `<clipPath id="a"><rect width="60" height="100"/></clipPath><clipPath id="b" clip-path="url(#a)" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath><rect x="10" y="20" width="80" height="50" style="clip-path:url('#b')"/>`,
	"mask":         `<mask id="m"><rect width="100" height="100" fill="#fff"/><circle cx="70" cy="40" r="25" fill="rgb(10%,10%,10%)"/></mask><circle cx="50" cy="50" r="40" mask="url(#m)"/>`,
	"opacity":      `<circle cx="30" cy="30" r="25" fill="#0003"/><g opacity=".4"><rect y="60" width="50" height="30"/><rect y="60" width="50" height="30"/></g><circle cx="70" cy="50" r="25" fill-opacity=".8"/><rect width="20" height="20" fill="transparent"/>`,
	"gradients":    `<linearGradient id="l"><stop offset="0"/><stop offset="100%" stop-opacity="0"/></linearGradient><radialGradient id="r" href="#l" gradientUnits="userSpaceOnUse" cx="50" cy="35" r="50" gradientTransform="scale(1 2)"/><rect width="90" height="15" fill="url(#l)"/><rect y="20" width="90" height="75" fill="url(#r)"/>`,
	"switch":       `<switch><foreignObject requiredExtensions="http://ns.adobe.com/AdobeIllustrator/10.0/"/><circle cx="30" cy="30" r="20"/><rect width="90" height="90"/></switch>`,
	"entities":     `<!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY st0 "fill:none;">]><svg xmlns="&ns_svg;" width="200" height="200"><rect style="&st0;" width="150" height="150"/><circle cx="90" cy="90" r="50"/></svg>`,
	"picture":      `<image x="10" y="20" width="80" height="60" href="` + embedded() + `"/>`,
}

// embedded returns a triangle on a transparent square.
func embedded() string {
	img := image.NewNRGBA(image.Rect(0, 0, 200, 200))
	for y := range 200 {
		for x := range y {
			img.Set(x, y, color.White)
		}
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		panic(err)
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes())
}

func TestPaintIsWhatChromiumDraws(t *testing.T) {
	testkit.Long(t)
	const side, columns = 200, 6
	folder, names := t.TempDir(), slices.Sorted(maps.Keys(features))
	var html strings.Builder
	for i, name := range names {
		fmt.Fprintf(&html, `<img style="position:absolute;left:%dpx;top:%dpx" src="data:image/svg+xml;base64,%s">`, i%columns*side, i/columns*side, base64.StdEncoding.EncodeToString([]byte(page(features[name]))))
	}
	if err := os.WriteFile(filepath.Join(folder, "all.html"), []byte(html.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(testkit.Program(t, "chromium", "chromium"), "--headless", "--no-sandbox", "--disable-background-networking", "--user-data-dir="+folder,
		"--default-background-color=00000000", "--window-size=1300,1400", "--screenshot=all.png", "all.html")
	command.Dir = folder
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	data, _ := os.ReadFile(filepath.Join(folder, "all.png"))
	shot, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		drawing, err := svg.Read([]byte(page(features[name])))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		ours, _ := drawing.Paint(image.Pt(side, side), geom.Scaling(1, geom.Point{}))
		painted, wrong := 0, 0
		for k, level := range ours.Pix {
			_, _, _, alpha := shot.At(i%columns*side+k%side, i/columns*side+k/side).RGBA()
			painted += int(alpha >> 15)
			if d := int(alpha>>8) - int(level); d > 64 || d < -64 {
				wrong++
			}
		}
		if painted < 1000 || wrong > painted/100 {
			t.Errorf("%s: %d pixels differ, of %d", name, wrong, painted)
		}
	}
}
