package preview

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// A requester is the sender of a request, which decides how much the reply may tell.
//
// Another site can have its own name lead to this machine, and its script may then read the replies. So a request
// that comes over loopback under any other name is a stranger's, and is told nothing of this machine's paths or stacks.
type requester struct{ stranger bool }

func requesterOf(r *http.Request) requester {
	from, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero address, if it is not one
	return requester{stranger: from.Addr().IsLoopback() && !hasLoopbackName(r)}
}

func hostName(r *http.Request) string { return (&url.URL{Host: r.Host}).Hostname() }

func hasLoopbackName(r *http.Request) bool {
	address, _ := netip.ParseAddr(hostName(r)) // as above
	return address.IsLoopback() || strings.EqualFold(hostName(r), "localhost")
}

// checkSender keeps other sites from saving through the viewer's browser. A browser always tells the origin of a POST.
func checkSender(r *http.Request) error {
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
		err = errors.New("it has failed: to see why, open the page as localhost or 127.0.0.1")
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

// wait returns the text of a wait, whose arguments may hold a path.
func (to requester) wait(text string) string {
	if to.stranger {
		text, _, _ = strings.Cut(text, "(")
	}
	return text
}

type audience = requester

var audienceOf = requesterOf
