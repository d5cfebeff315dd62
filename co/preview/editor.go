package preview

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/sheet"
)

// Editor is [Handler] on a sheet's file, with a Save button. The game reads that file with package tune.
//
// All the scenes share their knobs by name. The viewer's unsaved changes stand over the file's values, and those over
// the code's. The page follows changes to the file. Save merges the changes into the file as it is at that moment, keeps
// the names that no scene uses, and replaces the file atomically, making it if need be.
//
// Save refuses, and the viewer's work stays on the page, if the file cannot be parsed or written, or if someone else has
// changed the same value or track meanwhile. Only the page itself can save, and only under a loopback host name such as
// localhost or 127.0.0.1. An empty path panics.
func Editor(path string, scenes ...Scene) http.Handler {
	if path == "" {
		panic("preview.Editor: the path is empty: pass the sheet's file, or use preview.Handler")
	}
	if absolute, err := filepath.Abs(path); err == nil { // so that it stays the same file if the program changes folder
		path = absolute
	}
	h := newHandler(scenes)
	h.file = &sheetFile{path: path}
	return h
}

func (h *handler) serveSave(w http.ResponseWriter, r *http.Request) {
	if err := checkSender(r); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	var edits map[string]edit
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, sheet.MaxSize)).Decode(&edits); err != nil {
		http.Error(w, "the request is malformed: "+err.Error(), http.StatusBadRequest)
		return
	}
	if err := h.file.save(edits); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	writeJSON(w, h.file.load().describe())
}

// checkSender keeps other sites from saving through the viewer's browser. A browser always tells the origin of a POST.
// The host's name is checked too, since a site can have its own name lead to this machine, and is then the same origin.
func checkSender(r *http.Request) error {
	name := (&url.URL{Host: r.Host}).Hostname()
	address, _ := netip.ParseAddr(name) // the zero address, if it is not one
	if !address.IsLoopback() && !strings.EqualFold(name, "localhost") {
		return fmt.Errorf("the page is open as %q: to save, open it as localhost or 127.0.0.1", name)
	}
	if origin := r.Header.Get("Origin"); origin != "http://"+r.Host && origin != "https://"+r.Host {
		return errors.New("the request is not from the page: only the page itself can save")
	}
	return nil
}

// usedKeys returns what any scene reads from its sheet, with and without its actions.
// It is nil if a scene fails, since that one might have read anything.
func (h *handler) usedKeys(ctx context.Context) []string {
	used := map[string]bool{}
	for _, scene := range h.scenes {
		for _, withActions := range []bool{false, true} {
			read := newReadings()
			r := h.takeOf(scene, link{}).newReplay(ctx, read)
			read.now = r.player.Now
			if err := r.run(func() error { return r.visitAll(withActions) }); err != nil && !withActions {
				return nil
			}
			for _, one := range read.all() {
				used[formatKey(one.Name)] = true
			}
			if len(r.stage.actions) == 0 {
				break
			}
		}
	}
	return append([]string{}, slices.Sorted(maps.Keys(used))...)
}

// visitAll plays the scene, and draws its ends.
func (r *replay) visitAll(withActions bool) error {
	if withActions {
		for i, a := range r.stage.actions {
			r.placed = append(r.placed, placement{i + 1, a.name})
		}
	}
	if _, err := r.draw(); err != nil {
		return err
	}
	if err := r.playToEnd(func() {}); err != nil {
		return err
	}
	_, err := r.draw()
	return err
}
