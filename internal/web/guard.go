package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const contentPolicy = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// ServeHTTP answers the app's own pages, and refuses everyone else.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	switch {
	case !s.isOwnHost(r.Host):
		replyError(w, r, refuse(http.StatusForbidden, "puzzler does not answer to that name; open the address that it printed"))
	case isForeign(r):
		replyError(w, r, refuse(http.StatusForbidden, "other sites may not use puzzler; open the address that it printed"))
	case !s.admit(w, r):
		replyError(w, r, refuse(http.StatusUnauthorized, "this address needs its token; scan the QR code that puzzler printed, or open the whole link"))
	default:
		r.Body = &timedBody{r.Body, http.NewResponseController(w)}
		s.routes.ServeHTTP(w, r)
	}
}

// isOwnHost keeps out a site whose name has been pointed at this machine. Any port passes, for the sake of tunnels.
func (s *Server) isOwnHost(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	return IsLoopback(host) || slices.Contains(s.opts.Hosts, host)
}

// IsLoopback reports whether a host, without its port, can only be this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// isForeign reports a request that another site made. Such a site may link to the first page, and no more.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && (r.Method != http.MethodGet || r.URL.Path != "/")
}

// admit checks the token, and turns one in the URL into a cookie for the requests that follow.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) bool {
	if s.opts.Token == "" {
		return true
	}
	matches := func(token string) bool { return subtle.ConstantTimeCompare([]byte(token), []byte(s.opts.Token)) == 1 }
	// Cookies know no ports, so two servers on one machine need two names.
	name := fmt.Sprintf("puzzler-%.4x", sha256.Sum256([]byte(r.Host)))
	if matches(r.URL.Query().Get("token")) {
		http.SetCookie(w, &http.Cookie{Name: name, Value: s.opts.Token, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
		return true
	}
	cookie, err := r.Cookie(name)
	return err == nil && matches(cookie.Value)
}
