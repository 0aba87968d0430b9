package cli

import (
	"net"
	"slices"
	"strings"

	"rsc.io/qr"
)

// lanAddresses returns the addresses at which other devices can reach a listener, the likeliest first.
func lanAddresses(listening net.IP) (hosts []string) {
	if !listening.IsUnspecified() {
		return []string{listening.String()}
	}
	interfaces, _ := net.Interfaces() // with none, the caller warns
	for _, face := range interfaces {
		addrs, _ := face.Addrs()
		for _, addr := range addrs {
			if ip, ok := addr.(*net.IPNet); ok && face.Flags&net.FlagRunning != 0 && ip.IP.To4() != nil && ip.IP.IsGlobalUnicast() {
				hosts = append(hosts, ip.IP.String())
			}
		}
	}
	// Home routers hand out 192.168 or 10; containers and VPNs mostly use the rest.
	rank := func(host string) int {
		return slices.IndexFunc([]string{"192.168.", "10.", ""}, func(prefix string) bool { return strings.HasPrefix(host, prefix) })
	}
	slices.SortStableFunc(hosts, func(a, b string) int { return rank(a) - rank(b) })
	return hosts
}

func (c *console) invitePhone(hosts []string, link func(host string) string) {
	if len(hosts) == 0 {
		c.warnf("this computer is on no network, so no phone can reach it")
		return
	}
	if code, err := qr.Encode(link(hosts[0]), qr.L); err == nil {
		c.notef("\n%s", qrText(code, enableColour(c.stderr)))
	}
	c.notef("On a phone on the same network, scan the code or open %s", link(hosts[0]))
	for _, host := range hosts[1:] {
		c.notef("  or %s", link(host))
	}
}

// qrText draws a code two rows to a line. In colour it is black on white whatever the terminal's theme.
func qrText(code *qr.Code, colour bool) string {
	const margin = 4 // modules, as the standard asks
	var text strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		line := ""
		for x := -margin; x < code.Size+margin; x++ {
			line += map[[2]bool]string{{false, false}: " ", {true, false}: "▀", {false, true}: "▄", {true, true}: "█"}[[2]bool{code.Black(x, y), code.Black(x, y+1)}]
		}
		if colour {
			line = "\x1b[30;107m" + line + "\x1b[0m"
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}
