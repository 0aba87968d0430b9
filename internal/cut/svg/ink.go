package svg

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // pictures embedded in the file
	_ "image/png"
	"maps"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"puzzler/internal/geom"
)

// ink gives a paint's tone and opacity at a point of the shape's own plane. The tone is 1, except in a mask.
type ink func(at geom.Point) (tone, opacity float64)

func solid(tone, opacity float64) ink {
	return func(geom.Point) (float64, float64) { return tone, opacity }
}

func (s scope) tone(red, green, blue float64) float64 {
	if s.purpose != toMask {
		return 1
	}
	return 0.2125*red + 0.7154*green + 0.0721*blue
}

// ink returns the paint of the fill or the stroke, or nil if there is none.
func (b *builder) ink(property string, s scope, extent geom.Box) ink {
	value, opacity := s.style.get(property), share(s.style.get(property+"-opacity"), 1)
	if strings.HasPrefix(value, "url(") && opacity > 0 {
		if server := b.find(value); server != nil && server.tag == "pattern" {
			b.note("patterns are taken as solid")
			return solid(1, opacity)
		} else if server != nil {
			return b.gradient(server, s, extent, opacity)
		}
		_, fallback, _ := strings.Cut(value, ")")
		if strings.TrimSpace(fallback) == "" {
			b.note(fmt.Sprintf("the paint %.30q is not in the file", value))
		}
		value = cmp.Or(strings.TrimSpace(fallback), "none")
	}
	tone, alpha := b.colour(value, s)
	if alpha*opacity == 0 {
		return nil
	}
	return solid(tone, alpha*opacity)
}

func (b *builder) colour(text string, s scope) (tone, opacity float64) {
	text = strings.ToLower(s.style.resolve(text))
	if text == "currentcolor" {
		text = strings.ToLower(s.style.get("color"))
	}
	name, list, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	parts := append(strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", /", r) }), "", "", "", "")
	digits := strings.TrimPrefix(strings.SplitN(text, " ", 2)[0], "#") // an ICC colour may follow
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	levels, err := hex.DecodeString(digits)
	if c, named := colornames.Map[text]; named {
		levels, err = []byte{c.R, c.G, c.B}, nil
	}
	switch {
	case text == "none" || text == "transparent":
		return 0, 0
	case err == nil && len(levels) >= 3:
		return s.tone(float64(levels[0])/255, float64(levels[1])/255, float64(levels[2])/255), float64(append(levels, 255)[3]) / 255
	case name == "rgb" || name == "rgba":
		return s.tone(measure(parts[0], 255, 0)/255, measure(parts[1], 255, 0)/255, measure(parts[2], 255, 0)/255), share(parts[3], 1)
	case name == "hsl" || name == "hsla":
		lightness := share(parts[2], 0)
		return s.tone(lightness, lightness, lightness), share(parts[3], 1)
	case s.purpose == toMask:
		b.skipped(fmt.Sprintf("the colour %.30q", text))
	}
	return 1, 1
}

type stop struct{ offset, tone, opacity float64 }

// gradient returns a gradient's paint. One that fades out, as a shadow does, is no part of a silhouette there.
func (b *builder) gradient(server *element, s scope, extent geom.Box, opacity float64) ink {
	g, stops := b.template(server, s)
	if len(stops) == 0 {
		return nil
	}
	whole, toShape := geom.Pt(1, 1), onto(extent)
	if g.values["gradientunits"] == "userSpaceOnUse" {
		whole, toShape = s.viewport, identity
	}
	own, _ := transform(g.values["gradienttransform"], whole)
	toGradient := own.Then(toShape).Inverse()
	from, to := g.point("x1", "y1", whole, geom.Point{}), g.point("x2", "y2", whole, geom.Pt(whole.X, 0))
	centre, radius := g.point("cx", "cy", whole, whole.Mul(0.5)), g.point("r", "r", whole, whole.Mul(0.5)).X
	return func(at geom.Point) (float64, float64) {
		at = toGradient.Apply(at)
		offset := at.Dist(centre) / radius
		if server.tag == "lineargradient" {
			offset = at.Sub(from).Dot(to.Sub(from)) / from.Dist2(to)
		}
		next := slices.IndexFunc(stops, func(s stop) bool { return s.offset > offset })
		if next <= 0 {
			end := stops[(next+len(stops))%len(stops)]
			return end.tone, end.opacity * opacity
		}
		low, high := stops[next-1], stops[next]
		part := (offset - low.offset) / (high.offset - low.offset)
		return low.tone + part*(high.tone-low.tone), (low.opacity + part*(high.opacity-low.opacity)) * opacity
	}
}

// template returns a gradient with the values and stops that it takes from those it refers to.
func (b *builder) template(server *element, s scope) (*element, []stop) {
	const mostHops, mostStops = 8, 256
	g := &element{values: map[string]string{}}
	var stops []stop
	for hop := 0; server != nil && hop < mostHops; hop, server = hop+1, b.find(server.values["href"]) {
		values := maps.Clone(server.values)
		maps.Copy(values, g.values)
		g.values = values
		if len(stops) > 0 {
			continue
		}
		for _, e := range server.children[:min(len(server.children), mostStops)] {
			if e.tag == "stop" {
				tone, opacity := b.colour(cmp.Or(e.values["stop-color"], "black"), s)
				stops = append(stops, stop{share(e.values["offset"], 0), tone, opacity * share(e.values["stop-opacity"], 1)})
			}
		}
	}
	return g, stops
}

// image draws an embedded picture. Nothing outside the file is ever fetched.
func (b *builder) image(e *element, s scope) *node {
	const mostPixels = 100e6 // in all of a file's pictures
	_, encoded, _ := strings.Cut(e.values["href"], ";base64,")
	data, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	b.pixels += header.Width*header.Height + len(data)
	var img image.Image
	if err == nil && b.pixels < mostPixels {
		img, _, err = image.Decode(bytes.NewReader(data))
	}
	if img == nil || err != nil {
		b.note("a picture is left out, since only embedded PNG and JPEG can be read")
		return nil
	}
	view := geom.Box{Max: geom.Pt(float64(header.Width), float64(header.Height))}
	corner := e.point("x", "y", s.viewport, geom.Point{})
	port := geom.Box{Min: corner, Max: corner.Add(e.point("width", "height", s.viewport, view.Max))}
	n := window(view, e.fit(view, port).Then(s.toPage))
	if n != nil && s.purpose != toClip {
		n.shape.fill = func(at geom.Point) (float64, float64) {
			c := color.NRGBAModel.Convert(img.At(min(max(int(at.X), 0), header.Width-1), min(max(int(at.Y), 0), header.Height-1))).(color.NRGBA)
			return s.tone(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255), float64(c.A) / 255
		}
	}
	return group([]*node{n}, 1, window(port, s.toPage))
}
