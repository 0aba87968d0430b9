package svg

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	lexer "github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

type declaration struct {
	name, value string
	important   bool
}

type rule struct {
	selector     cascadia.Sel
	declarations []declaration
}

// cascade gives each element the values of the style sheets and of its own style attribute.
func (d *document) cascade(skipped func(what string)) error {
	const mostMatches = 50e6 // a few seconds' work
	var rules []rule
	for _, e := range d.all {
		if e.tag == "style" {
			rules = append(rules, readSheet(e.text.String(), skipped)...)
		}
	}
	if len(rules)*len(d.all) > mostMatches {
		return errors.New("it has too many styles and shapes; keep only the outline")
	}
	slices.SortStableFunc(rules, func(a, b rule) int {
		first, second := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(first[:], second[:])
	})
	for _, e := range d.all {
		var applying []declaration
		for _, r := range rules {
			if r.selector.Match(e.node) {
				applying = append(applying, r.declarations...)
			}
		}
		if style := e.values["style"]; style != "" {
			applying = append(applying, readDeclarations(css.NewParser(lexer.NewInputString(style), true))...)
		}
		for _, important := range []bool{false, true} {
			for _, declared := range applying {
				if declared.important == important {
					e.values[declared.name] = declared.value
				}
			}
		}
	}
	return nil
}

func readSheet(text string, skipped func(what string)) (rules []rule) {
	parser := css.NewParser(lexer.NewInputString(text), false)
	var conditions []bool // for each open at-rule, whether it holds
	for {
		kind, _, name := parser.Next()
		switch kind {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return rules
			}
		case css.AtRuleGrammar:
			if string(name) == "@import" {
				skipped("a style sheet in another file")
			}
		case css.BeginAtRuleGrammar:
			holds := string(name) == "@media" && slices.Contains([]string{"screen", "all", "only screen"}, joined(parser))
			if !holds && string(name) != "@font-face" {
				skipped("the style rules under " + string(name))
			}
			conditions = append(conditions, holds)
		case css.EndAtRuleGrammar:
			conditions = conditions[:max(len(conditions)-1, 0)]
		case css.BeginRulesetGrammar:
			text := joined(parser)
			declarations := readDeclarations(parser)
			if slices.Contains(conditions, false) {
				continue
			}
			selectors, err := cascadia.ParseGroupWithPseudoElements(text)
			if err != nil {
				skipped("a style selector")
			}
			for _, selector := range selectors {
				rules = append(rules, rule{selector, declarations})
			}
		}
	}
}

func readDeclarations(parser *css.Parser) (declarations []declaration) {
	for {
		switch kind, _, name := parser.Next(); {
		case kind == css.DeclarationGrammar || kind == css.CustomPropertyGrammar:
			value, important := strings.CutSuffix(joined(parser), "!important")
			declarations = append(declarations, declaration{string(name), strings.TrimSpace(value), important})
		case kind == css.EndRulesetGrammar || kind == css.ErrorGrammar && !parser.HasParseError():
			return declarations
		}
	}
}

func joined(parser *css.Parser) string {
	var text []byte
	for _, token := range parser.Values() {
		text = append(text, token.Data...)
	}
	return strings.TrimSpace(string(text))
}

// style is the values that an element hands down to its children. It is never changed once made.
type style map[string]string

var initialStyle = style{"fill": "black", "stroke": "none", "color": "black", "stroke-width": "1", "stroke-miterlimit": "4"}

func inherits(name string) bool {
	for _, prefix := range []string{"fill", "stroke", "marker", "--"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return name == "color" || name == "visibility" || name == "clip-rule"
}

// with returns the style of a child element.
func (s style) with(e *element) style {
	var own style
	for name, value := range e.values {
		if inherits(name) && value != "" && value != "inherit" {
			if own == nil {
				own = maps.Clone(s)
			}
			own[name] = value
		}
	}
	if own == nil {
		return s
	}
	return own
}

var variable = regexp.MustCompile(`^var\(\s*(--[\w-]+)\s*,?(.*)\)$`)

// resolve returns a value, or what it stands for if it is a CSS variable.
func (s style) resolve(value string) string {
	const mostHops = 8 // variables can name each other in a circle
	for hop := 0; hop < mostHops && strings.HasPrefix(value, "var("); hop++ {
		m := variable.FindStringSubmatch(value)
		if m == nil {
			break
		}
		value = strings.TrimSpace(m[2])
		if defined, ok := s[m[1]]; ok {
			value = defined
		}
	}
	return value
}

func (s style) get(name string) string { return s.resolve(s[name]) }
