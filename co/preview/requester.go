package preview

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// A requester is the sender of a request, which decides how much the reply may tell.
// A stranger cannot save, and is told nothing of this machine's paths or stacks.
type requester struct{ stranger bool }

// requesterOf trusts a request only if it is from this machine and names this machine. The address alone is not enough:
// another site can have its own name lead here, and its script in the viewer's browser may then read the replies.
// The name alone is not enough either, since the sender writes it.
func requesterOf(r *http.Request) requester {
	return requester{stranger: !isFromThisMachine(r) || !hasLoopbackName(r)}
}

// isFromThisMachine goes by the connection, and by what a proxy on this machine says of its own client.
func isFromThisMachine(r *http.Request) bool {
	var senders []string
	if r.RemoteAddr != "" && r.RemoteAddr != "@" { // those are a call within this process, and a Unix socket
		senders = append(senders, r.RemoteAddr)
	}
	for _, list := range slices.Concat(r.Header.Values("X-Forwarded-For"), r.Header.Values("X-Real-Ip")) {
		senders = append(senders, strings.Split(list, ",")...)
	}
	for _, match := range forwardedFor.FindAllStringSubmatch(strings.Join(r.Header.Values("Forwarded"), ","), -1) {
		senders = append(senders, match[1])
	}
	return !slices.ContainsFunc(senders, func(sender string) bool { return !isLoopback(strings.TrimSpace(sender)) })
}

// forwardedFor finds the clients in a Forwarded header, such as for="[::1]:80";proto=http.
var forwardedFor = regexp.MustCompile(`(?i)\bfor="?([^";,]*)`)

// isLoopback reads an IP address, with or without a port. Anything else is not loopback.
func isLoopback(address string) bool {
	if withPort, err := netip.ParseAddrPort(address); err == nil {
		return withPort.Addr().IsLoopback()
	}
	bare, _ := netip.ParseAddr(strings.Trim(address, "[]")) // the zero address, if it is not one
	return bare.IsLoopback()
}

func hostName(r *http.Request) string { return (&url.URL{Host: r.Host}).Hostname() }

func hasLoopbackName(r *http.Request) bool {
	return isLoopback(r.Host) || strings.EqualFold(hostName(r), "localhost")
}

// checkSender keeps other machines from saving, and other sites from doing so through the viewer's browser.
// A browser always tells the origin of a POST.
func checkSender(r *http.Request) error {
	if !isFromThisMachine(r) {
		return errors.New("the request is from another machine: only the one that runs the program can save, so copy a link and open it there")
	}
	if !hasLoopbackName(r) {
		return fmt.Errorf("the page is open as %q: to save, open it as localhost or 127.0.0.1", hostName(r))
	}
	if origin := r.Header.Get("Origin"); origin != "http://"+r.Host && origin != "https://"+r.Host {
		return errors.New("the request is not from the page: only the page itself can save")
	}
	return nil
}

// failureOf returns the text of a scene's failure.
func (to requester) failureOf(s Scene, err error) string {
	if to.stranger {
		err = errors.New("it has failed: to see why, open the page as localhost or 127.0.0.1 on the machine that runs the program")
	}
	return s.wrap(err).Error()
}

// troubleWithFile returns the text of an error in reading the sheet.
func (to requester) troubleWithFile(err error) string {
	var withPath *fs.PathError
	if to.stranger && errors.As(err, &withPath) {
		return withPath.Err.Error()
	}
	return err.Error()
}

// wait returns the text of a wait. A stranger is not told its arguments, which may hold a path.
func (to requester) wait(text string) string {
	if to.stranger {
		text, _, _ = strings.Cut(text, "(")
	}
	return text
}
