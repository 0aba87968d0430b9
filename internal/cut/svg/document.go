// Package svg finds which parts of its page an SVG file paints, as a browser would draw it.
//
// The file is parsed (document.go) and its style sheets applied (css.go). Its
// elements then become a scene of shapes and groups (scene.go, shapes.go, ink.go),
// which is painted as one plane of opacity (paint.go, stroke.go).
package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/unicode"
	recode "golang.org/x/text/transform"
)

// Limits on a file, far above what a drawing needs.
const (
	MaxBytes    = 16 << 20
	maxDepth    = 200
	maxElements = 200_000 // counting each clone's
)

// ErrNotSVG is the error for a file of another kind.
var ErrNotSVG = errors.New("it is not an SVG file; export the shape as plain SVG")

var errTooManyElements = fmt.Errorf("it has more than %d elements, with its clones; keep only the outline", maxElements)

// element is an XML element. Its tag and the names of its values are in lower case.
type element struct {
	tag      string
	values   map[string]string // attributes, overridden by the styles that apply
	children []*element
	text     strings.Builder // of a style sheet
	node     *html.Node      // the same element, for selectors to match
}

type document struct {
	namespace string
	root      *element
	all       []*element
	byID      map[string]*element
}

func parse(data []byte) (*document, error) {
	decoder := xml.NewDecoder(recode.NewReader(bytes.NewReader(data), recode.Chain(unicode.BOMOverride(recode.Nop), unicode.UTF8.NewDecoder())))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	d := &document{byID: map[string]*element{}}
	var open []*element
	for {
		token, err := decoder.Token()
		if err != nil && d.root == nil {
			return nil, ErrNotSVG
		} else if err != nil {
			return nil, fmt.Errorf("it is damaged or cut short (%w); save it again", err)
		}
		switch token := token.(type) {
		case xml.Directive:
			decoder.Entity = entities(token)
		case xml.StartElement:
			open = append(open, d.add(token, open))
			switch {
			case d.root.tag != "svg":
				return nil, ErrNotSVG
			case len(open) > maxDepth:
				return nil, fmt.Errorf("its groups are more than %d deep; ungroup the outline", maxDepth)
			case len(d.all) > maxElements:
				return nil, errTooManyElements
			}
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1].tag == "style" {
				open[len(open)-1].text.Write(token)
			}
		case xml.EndElement:
			if len(open) <= 1 {
				return d, nil
			}
			open = open[:len(open)-1]
		}
	}
}

// entities returns those that a DOCTYPE defines, as Illustrator's do for names and styles. Long ones could multiply a file's size.
func entities(doctype []byte) map[string]string {
	defined := map[string]string{}
	for _, m := range regexp.MustCompile(`<!ENTITY\s+(\S+)\s+["']([^"']{0,300})["']`).FindAllSubmatch(doctype, -1) {
		defined[string(m[1])] = string(m[2])
	}
	return defined
}

func (d *document) add(start xml.StartElement, open []*element) *element {
	e := &element{tag: strings.ToLower(start.Name.Local), values: map[string]string{}}
	if len(open) == 0 {
		d.namespace = start.Name.Space
	} else if space := start.Name.Space; space != d.namespace && space != "http://www.w3.org/2000/svg" {
		e.tag = "metadata" // an editor's own element
	}
	e.node = &html.Node{Type: html.ElementNode, Data: e.tag}
	for _, a := range start.Attr {
		if name := strings.ToLower(a.Name.Local); a.Name.Space == "" || name == "href" {
			e.values[name] = strings.TrimSpace(a.Value)
			e.node.Attr = append(e.node.Attr, html.Attribute{Key: name, Val: a.Value})
		}
	}
	if id := e.values["id"]; id != "" && d.byID[id] == nil {
		d.byID[id] = e
	}
	if len(open) == 0 {
		d.root = e
		(&html.Node{Type: html.DocumentNode}).AppendChild(e.node)
	} else {
		parent := open[len(open)-1]
		parent.children = append(parent.children, e)
		parent.node.AppendChild(e.node)
	}
	d.all = append(d.all, e)
	return e
}

// find returns the element that "#id" or "url(#id)" names, or nil.
func (d *document) find(reference string) *element {
	reference, _, _ = strings.Cut(strings.TrimPrefix(reference, "url("), ")")
	if id, ok := strings.CutPrefix(strings.Trim(reference, `"' `), "#"); ok {
		return d.byID[id]
	}
	return nil
}
