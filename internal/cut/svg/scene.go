package svg

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzler/internal/cut/svgpath"
	"puzzler/internal/geom"
)

// Drawing is what an SVG file paints.
type Drawing struct {
	// Box holds all that is painted, in the page's pixels.
	Box geom.Box
	// Subpaths are those of the visible shapes, on the page.
	Subpaths []Subpath
	// Notes tell a person what was not understood or was left out.
	Notes []string

	scene    *node
	thinnest float64 // the width on the page under which open lines are not stroked
}

// WithoutLines returns the drawing without the open lines that are under a width on the page, and whether it had any.
func (d *Drawing) WithoutLines(width float64) (*Drawing, bool) {
	bare := *d
	bare.thinnest = width
	return &bare, slices.ContainsFunc(d.Subpaths, func(sub Subpath) bool { return sub.Stroke > 0 && sub.Stroke < width && isOpen(sub.Subpath) })
}

func isOpen(sub svgpath.Subpath) bool {
	const hair = 1e-3 // of its size: exporters round their numbers
	return !sub.Closed && sub.Points[0].Dist(sub.Points[len(sub.Points)-1]) > hair*geom.Bounds(sub.Points).Size().Len()
}

// Subpath is one line of a shape.
type Subpath struct {
	svgpath.Subpath
	Stroke float64 // the width of its stroke on the page
}

// node is a shape, or a group of nodes that is seen through its clips and masks.
type node struct {
	shape    *figure
	children []*node
	through  []*node
	opacity  float64
	box      geom.Box // on the page
}

// purpose is why an element is drawn.
type purpose int

const (
	toShow purpose = iota
	toClip         // only its geometry counts
	toMask         // its brightness counts as well as its opacity
)

// scope is what an element takes from its parent.
type scope struct {
	toPage   geom.Homography
	viewport geom.Point
	style    style
	purpose  purpose
}

type builder struct {
	*document
	active                   []*element // being built, and so not to be referred to
	elements, curves, pixels int
	unread                   []string
	err                      error
}

// Read reads an SVG file.
func Read(data []byte) (*Drawing, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("it is larger than %d MiB; save the outline alone, with no pictures", MaxBytes>>20)
	}
	doc, err := parse(data)
	if err != nil {
		return nil, err
	}
	b := &builder{document: doc}
	if err := doc.cascade(b.skipped); err != nil {
		return nil, err
	}
	page, s := doc.page()
	d := &Drawing{scene: b.build(doc.root, s)}
	if b.err != nil {
		return nil, b.err
	}
	if d.scene == nil {
		return nil, errors.New(strings.Join(append([]string{"it draws no shape"}, b.unread...), "; "))
	}
	d.Notes = b.unread
	if dropBackground(d.scene, page) {
		d.Notes = append(d.Notes, "a rectangle behind the rest, which fills the page or fades, is taken as background")
	}
	d.collect(d.scene)
	d.Box = d.scene.box
	// A drawing that misses its page altogether was surely meant to be seen.
	if visible, overlaps := intersection(d.Box, page); overlaps && page != (geom.Box{}) {
		const most = 0.8 // of its box, which strokes and tips alone can push a little off the page
		if area(visible) < most*area(d.Box) {
			d.Notes = append(d.Notes, "what lies off its page is left out, as in a browser")
		}
		d.Box, d.scene = visible, group([]*node{d.scene}, 1, window(page, identity))
	}
	return d, nil
}

// page returns the root's viewport, which is empty if the file sets none, and the scope inside it.
func (d *document) page() (geom.Box, scope) {
	s := scope{toPage: identity, style: initialStyle}
	view, hasView := d.root.viewBox()
	size := d.root.point("width", "height", geom.Point{}, geom.Point{})
	if size.X <= 0 || size.Y <= 0 {
		size = view.Size()
	}
	s.viewport = cmp.Or(view.Size(), size, geom.Pt(300, 150))
	if hasView {
		s.toPage = d.root.fit(view, geom.Box{Max: size})
	}
	return geom.Box{Max: size}, s
}

func (d *Drawing) collect(n *node) {
	if f := n.shape; f != nil {
		for _, sub := range f.subpaths {
			sub.Points = geom.Polygon(sub.Points).Map(f.toPage.Apply)
			d.Subpaths = append(d.Subpaths, Subpath{sub, f.pen.width * magnification(f.toPage)})
		}
	}
	for _, child := range n.children {
		d.collect(child)
	}
}

func (b *builder) note(text string) {
	const most = 8
	if len(b.unread) < most && !slices.Contains(b.unread, text) {
		b.unread = append(b.unread, text)
	}
}

func (b *builder) skipped(what string) { b.note(what + " could not be read") }

// group returns the nodes as one, or nil if nothing of them shows. Nil children are dropped, and a nil clip hides all.
func group(children []*node, opacity float64, through ...*node) *node {
	children = slices.DeleteFunc(slices.Clone(children), func(n *node) bool { return n == nil })
	if len(children) == 0 || opacity == 0 || slices.Contains(through, nil) {
		return nil
	}
	n := &node{children: children, through: through, opacity: opacity, box: children[0].box}
	for _, child := range children {
		n.box = n.box.Union(child.box)
	}
	for _, clip := range through {
		var overlaps bool
		n.box, overlaps = intersection(n.box, clip.box)
		if !overlaps {
			return nil
		}
	}
	return n
}

// enter reports whether an element may be built now. If so, leave must follow.
func (b *builder) enter(e *element) bool {
	b.elements++
	if b.elements > maxElements || len(b.active) > 2*maxDepth {
		b.err = cmp.Or(b.err, errTooManyElements)
	}
	if b.err != nil || slices.Contains(b.active, e) {
		return false
	}
	b.active = append(b.active, e)
	return true
}

func (b *builder) leave() { b.active = b.active[:len(b.active)-1] }

// build returns what an element draws, or nil.
func (b *builder) build(e *element, s scope) *node {
	if e.values["display"] == "none" || !b.enter(e) {
		return nil
	}
	defer b.leave()
	s.style = s.style.with(e)
	s.toPage = b.placement(e, s).Then(s.toPage)
	content := b.content(e, s)
	if content == nil {
		return nil
	}
	opacity, through := 1.0, b.clips(e, s, func() geom.Box { return b.extent(e, s) })
	if s.purpose != toClip {
		opacity = share(s.style.resolve(e.values["opacity"]), 1)
		if mask := b.find(e.values["mask"]); mask != nil && mask.tag == "mask" {
			through = append(through, b.mask(mask, s, b.extent(e, s)))
		}
		if filter := e.values["filter"]; filter != "" && filter != "none" {
			b.note("filters, such as blurs and shadows, are ignored")
		}
	}
	if opacity == 1 && through == nil {
		return content
	}
	return group([]*node{content}, opacity, through...)
}

// placement returns the map from an element's own coordinates to its parent's.
func (b *builder) placement(e *element, s scope) geom.Homography {
	var steps []string
	for _, name := range []string{"translate", "rotate", "scale"} {
		if value := e.values[name]; value != "" && value != "none" && e.tag != "text" {
			steps = append(steps, name+"("+value+")")
		}
	}
	text := strings.Join(steps, "") + s.style.resolve(e.values["transform"])
	if text == "" {
		return identity
	}
	box := geom.Box{Max: s.viewport}
	if kind := e.values["transform-box"]; kind != "" && kind != "view-box" {
		box = b.extent(e, s)
	}
	m, ok := transform(text, box.Size())
	if !ok {
		b.skipped(fmt.Sprintf("the transform %.30q", text))
	}
	pivot := box.Min.Add(origin(e.values["transform-origin"], box.Size()))
	return shift(pivot.Mul(-1)).Then(m).Then(shift(pivot))
}

// extent returns the box round an element's geometry, in its own coordinates.
func (b *builder) extent(e *element, s scope) (box geom.Box) {
	s.toPage, s.purpose = identity, toClip
	if n := b.content(e, s); n != nil {
		box = n.box
	}
	return box
}

func (b *builder) content(e *element, s scope) *node {
	switch e.tag {
	case "svg":
		if e != b.root {
			return b.viewport(e, e.point("width", "height", s.viewport, s.viewport), s)
		}
		return b.children(e, s)
	case "g", "a":
		return b.children(e, s)
	case "switch":
		for _, child := range e.children {
			language, asks := child.values["systemlanguage"]
			if _, needs := child.values["requiredextensions"]; !needs && child.tag != "foreignobject" && (!asks || strings.Contains(language, "en")) {
				return b.build(child, s)
			}
		}
	case "use":
		return b.clone(e, s)
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image":
		if visibility := s.style.get("visibility"); visibility != "hidden" && visibility != "collapse" {
			return b.shape(e, s)
		}
	case "text":
		b.note("text is left out unless it is converted to paths")
	case "foreignobject", "script", "animate", "animatetransform", "animatemotion", "set":
		b.note("a <" + e.tag + "> is ignored")
	case "defs", "symbol", "clippath", "mask", "marker", "pattern", "filter", "lineargradient", "radialgradient", "style", "title", "desc", "metadata", "view", "font":
	default:
		b.skipped(fmt.Sprintf("a <%.30s>", e.tag))
	}
	return nil
}

func (b *builder) children(e *element, s scope) *node {
	nodes := make([]*node, len(e.children))
	for i, child := range e.children {
		nodes[i] = b.build(child, s)
	}
	return group(nodes, 1)
}

// viewport draws a nested svg or a symbol, at the given size.
func (b *builder) viewport(e *element, size geom.Point, s scope) *node {
	corner := e.point("x", "y", s.viewport, geom.Point{})
	port := geom.Box{Min: corner, Max: corner.Add(size)}
	var through []*node
	if overflow := e.values["overflow"]; overflow != "visible" && overflow != "auto" {
		through = append(through, window(port, s.toPage))
	}
	if view, ok := e.viewBox(); ok {
		s.toPage, s.viewport = e.fit(view, port).Then(s.toPage), view.Size()
	} else {
		s.toPage, s.viewport = shift(corner).Then(s.toPage), size
	}
	return group([]*node{b.children(e, s)}, 1, through...)
}

func (b *builder) clone(use *element, s scope) *node {
	original := b.find(use.values["href"])
	if original == nil {
		b.note(fmt.Sprintf("the original of the clone %.30q is not in the file", use.values["href"]))
		return nil
	}
	s.toPage = shift(use.point("x", "y", s.viewport, geom.Point{})).Then(s.toPage)
	if original.tag != "symbol" && original.tag != "svg" {
		return b.build(original, s)
	}
	if !b.enter(original) {
		return nil
	}
	defer b.leave()
	s.style = s.style.with(original)
	return b.viewport(original, use.point("width", "height", s.viewport, original.point("width", "height", s.viewport, s.viewport)), s)
}

// clips returns an element's clip, if it has one.
func (b *builder) clips(e *element, s scope, extent func() geom.Box) []*node {
	reference := e.values["clip-path"]
	clip := b.find(reference)
	if clip == nil || clip.tag != "clippath" || !b.enter(clip) {
		if reference != "" && reference != "none" {
			b.skipped(fmt.Sprintf("the clip %.30q", reference))
		}
		return nil
	}
	defer b.leave()
	outer := b.clips(clip, s, extent)
	s.style, s.purpose = initialStyle.with(clip), toClip
	s.toPage = b.placement(clip, s).Then(s.toPage)
	if clip.values["clippathunits"] == "objectBoundingBox" {
		s.toPage = onto(extent()).Then(s.toPage)
	}
	return append(outer, b.children(clip, s))
}

func (b *builder) mask(mask *element, s scope, extent geom.Box) *node {
	if !b.enter(mask) {
		return nil
	}
	defer b.leave()
	whole, toPage := geom.Pt(1, 1), onto(extent).Then(s.toPage)
	if mask.values["maskunits"] == "userSpaceOnUse" {
		whole, toPage = s.viewport, s.toPage
	}
	corner := mask.point("x", "y", whole, whole.Mul(-0.1))
	area := window(geom.Box{Min: corner, Max: corner.Add(mask.point("width", "height", whole, whole.Mul(1.2)))}, toPage)
	s.style, s.purpose = initialStyle.with(mask), toMask
	if mask.values["mask-type"] == "alpha" {
		s.purpose = toShow
	}
	if mask.values["maskcontentunits"] == "objectBoundingBox" {
		s.toPage = onto(extent).Then(s.toPage)
	}
	return group([]*node{b.children(mask, s)}, 1, area)
}
