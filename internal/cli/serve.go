package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"puzzler/internal/web"
)

const (
	serveLoopback = "127.0.0.1"
	servePort     = "7799" // tried first, so that bookmarks and the camera permission last
)

type serveFlags struct {
	addr, projects string
	lan, noOpen    bool
}

func serveCommand(c *console) *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Do it all in the browser",
		Long: `Run the app for jigsaws, sudoku, SET and the generator, and print its URL.

It needs no network, and only this computer can reach it unless --lan is given.
Jigsaws are kept in the projects folder. Ctrl-C stops it.`,
		Example: "  puzzler serve\n  puzzler serve --lan\n  puzzler serve --addr 127.0.0.1:8000 --no-open",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), c) },
	}
	cmd.Flags().StringVar(&f.addr, "addr", "", "listen on `HOST:PORT` (default "+serveLoopback+":"+servePort+", or a free port)")
	cmd.Flags().BoolVar(&f.lan, "lan", false, "let a phone on this network in, through a QR code with a random token")
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "do not open the browser")
	cmd.Flags().StringVar(&f.projects, "projects", "", "keep jigsaws in `DIR` (default puzzler-projects in the home folder)")
	_ = cmd.MarkFlagDirname("projects")
	return cmd
}

func (f serveFlags) run(ctx context.Context, c *console) error {
	if f.projects == "" {
		home, _ := os.UserHomeDir() // without one, the current folder serves
		f.projects = filepath.Join(home, "puzzler-projects")
	}
	projects, err := filepath.Abs(f.projects)
	if err != nil {
		return err
	}
	listener, err := f.listen(ctx)
	if err != nil {
		return err
	}
	address, options := listener.Addr().(*net.TCPAddr), web.Options{Projects: projects}
	if f.lan {
		options.Token, options.Hosts = rand.Text(), lanAddresses(address.IP)
	}
	link := func(host string) string {
		url := "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port)) + "/"
		if f.lan {
			url += "?token=" + options.Token
		}
		return url
	}
	own := link(address.IP.String())
	if address.IP.IsUnspecified() {
		own = link(serveLoopback)
	}
	c.printf("%s\n", own)
	if f.lan {
		c.invitePhone(options.Hosts, link)
	}
	c.notef("Jigsaws are kept in %s. Ctrl-C stops the app.", projects)
	if !f.noOpen && hasDisplay() {
		c.show(own)
	}
	if err := web.New(options).Serve(ctx, listener); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (f serveFlags) listen(ctx context.Context) (net.Listener, error) {
	host, port := "", servePort
	if f.addr != "" {
		var err error
		host, port, err = net.SplitHostPort(f.addr)
		if err != nil {
			return nil, usagef("--addr %s is not a host and a port; write it like %s:8000", f.addr, serveLoopback)
		}
	}
	if !f.lan {
		host = cmp.Or(host, serveLoopback)
		if !web.IsLoopback(host) {
			return nil, usagef("--addr %s would let other computers in; add --lan, which asks them for a token", f.addr)
		}
	}
	var config net.ListenConfig
	listener, err := config.Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if err != nil && f.addr == "" {
		listener, err = config.Listen(ctx, "tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the app: %w; choose another port with --addr, or port 0 for any", err)
	}
	return listener, nil
}

// attend opens the app as the window of one command, and returns when the person has finished there.
// The URL is a result, except beside JSON lines.
func (c *console) attend(ctx context.Context, session *web.Session, asJSON bool) error {
	listener, err := serveFlags{}.listen(ctx)
	if err != nil {
		return err
	}
	server := web.New(web.Options{Session: session})
	url := "http://" + listener.Addr().String() + "/" + server.Start()
	if asJSON {
		c.notef("%s", url)
	} else {
		c.printf("%s\n", url)
	}
	if hasDisplay() {
		c.show(url)
		c.notef("Waiting for you in the browser. Press Finish there when you are done.")
	} else {
		c.notef("Open that address in a browser, and press Finish there when you are done.")
	}
	return server.Serve(ctx, listener)
}
