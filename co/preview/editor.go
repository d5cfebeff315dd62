package preview

import (
	"encoding/json"
	"net/http"
	"path/filepath"

	"github.com/coframe/coframe/internal/sheet"
)

// Editor is [Handler] on a sheet's file, with a Save button. The game reads that file with package tune.
//
// All the scenes share their knobs by name. The viewer's unsaved changes stand over the file's values, and those over
// the code's. The page follows changes to the file. Save merges the changes into the file as it is at that moment, keeps
// the names that no scene uses and the file's line ends, and replaces the file atomically, making it if need be.
// Editors that share a file take turns to save, by a hidden lock file beside it. The page asks before it saves
// changes that make a scene fail.
//
// Save refuses, and the viewer's work stays on the page, if the file has gone, cannot be parsed or cannot be written,
// or if someone else has changed the same value or track meanwhile. Only the page itself can save, on this machine and
// under a loopback host name such as localhost or 127.0.0.1. An empty path panics.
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
	saved, err := h.file.save(edits, expectation(r.URL.Query().Get("expect")))
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	writeJSON(w, saved.describe(requesterOf(r)))
}
