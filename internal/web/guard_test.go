package web

import (
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestForeignHostIsRefused(t *testing.T) {
	a := start(t, Options{Hosts: []string{"192.0.2.7"}})
	for _, host := range []string{"evil.example", "evil.example:7799", "localhost.evil.example", "127.0.0.1.evil.example", "192.0.2.8:7799", "0.0.0.0"} {
		for _, path := range []string{"/", "/app.js", "/api/jigsaws"} {
			a.do("GET", path, nil, "Host", host).want(http.StatusForbidden, "does not answer to that name")
		}
	}
	for _, host := range []string{"localhost:9000", "LOCALHOST", "127.0.0.1:7799", "[::1]:7799", "192.0.2.7:7799"} {
		a.do("GET", "/", nil, "Host", host).want(http.StatusOK, "<title>Puzzler")
	}
}

func TestForeignOriginIsRefused(t *testing.T) {
	a := start(t, Options{})
	create := map[string]string{"name": "horse"}
	for _, origin := range []string{"http://evil.example", "null", "http://127.0.0.1:1", a.url + ".evil.example"} {
		a.do("POST", "/api/jigsaws", create, "Origin", origin).want(http.StatusForbidden, "other sites")
		a.do("GET", "/api/jigsaws", nil, "Origin", origin).want(http.StatusForbidden)
	}
	// An image or a link on another site sends no Origin.
	a.do("GET", "/api/jigsaws", nil, "Sec-Fetch-Site", "cross-site").want(http.StatusForbidden)
	a.do("GET", "/api/jigsaws", nil, "Sec-Fetch-Site", "same-site").want(http.StatusForbidden)
	a.do("GET", "/", nil, "Sec-Fetch-Site", "cross-site").want(http.StatusOK)
	if _, err := os.Stat(a.opts.Projects); err == nil {
		t.Error("a refused request made the projects folder")
	}
	a.do("POST", "/api/jigsaws", create, "Origin", a.url, "Sec-Fetch-Site", "same-origin").want(http.StatusOK)
}

func TestNothingIsServedWithoutTheToken(t *testing.T) {
	a := start(t, Options{Token: "SECRET"})
	for _, path := range []string{"/", "/app.js", "/icon.svg", "/api/app", "/api/jigsaws", "/nothing", "/?token=", "/?token=SECRE", "/?token=secret"} {
		refused := a.do("GET", path, nil).want(http.StatusUnauthorized, "needs its token")
		if len(refused.Cookies()) > 0 {
			t.Errorf("%s set a cookie", path)
		}
	}
	a.do("POST", "/api/sudoku", []byte(exampleGrid())).want(http.StatusUnauthorized)

	cookies := a.do("GET", "/?token=SECRET", nil).want(http.StatusOK).Cookies()
	if len(cookies) != 1 || !cookies[0].HttpOnly {
		t.Fatalf("cookies %v, want one that scripts cannot read", cookies)
	}
	a.do("GET", "/api/jigsaws", nil, "Cookie", cookies[0].Name+"=SECRET").want(http.StatusOK)
	a.do("GET", "/api/jigsaws", nil, "Cookie", cookies[0].Name+"=GUESS").want(http.StatusUnauthorized)
	a.do("GET", "/?token=SECRET", nil, "Host", "evil.example").want(http.StatusForbidden)
}

func TestEveryReplyHasThePolicy(t *testing.T) {
	a := start(t, Options{})
	for path, kind := range map[string]string{"/": "text/html", "/app.js": "text/javascript", "/base.css": "text/css", "/api/app": "application/json", "/lib": "text/plain"} {
		header := a.do("GET", path, nil).Header
		policy := header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'self';") || strings.Contains(policy, "unsafe") || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s has headers %v", path, header)
		}
		if !strings.HasPrefix(header.Get("Content-Type"), kind) {
			t.Errorf("%s is %s, want %s", path, header.Get("Content-Type"), kind)
		}
	}
}
