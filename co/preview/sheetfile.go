package preview

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/coframe/coframe/internal/atomicfile"
	"github.com/coframe/coframe/internal/sheet"
)

// A sheetFile is the file of an Editor.
type sheetFile struct {
	path string

	mu     sync.Mutex
	data   []byte // what latest was parsed from
	latest contents
}

// contents are a sheet's file at one time.
type contents struct {
	path    string
	version string
	values  *sheet.Values // if there is an error, the last that could be read, as a game that watches the file has
	err     error
}

// load reads the file as it is now. f may be nil.
func (f *sheetFile) load() contents {
	if f == nil {
		return contents{}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.refresh()
}

func (f *sheetFile) refresh() contents {
	data, err := sheet.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) { // the first Save makes it
		data, err = []byte("{}"), nil
	}
	if err == nil && f.data != nil && bytes.Equal(data, f.data) {
		return f.latest
	}
	f.data = data
	if err == nil {
		var values *sheet.Values
		values, err = sheet.Parse(data)
		if err == nil {
			f.latest.values = values
		}
	}
	f.latest.path, f.latest.err = f.path, err
	f.latest.version = fmt.Sprintf("%x %v", sha256.Sum256(data), err != nil)
	return f.latest
}

// A sheetReply is contents as the page needs them.
type sheetReply struct {
	Path    string            `json:"path"` // "" for a Handler
	Version string            `json:"version"`
	Values  map[string]string `json:"values"`
	Error   string            `json:"error"`
}

func (c contents) describe() sheetReply {
	reply := sheetReply{Path: c.path, Version: c.version, Values: map[string]string{}}
	for name, value := range c.values.Clone().ByName {
		reply.Values[formatKey(name)] = formatValue(name.Kind, value)
	}
	if c.err != nil {
		reply.Error = c.err.Error()
	}
	return reply
}

// An edit is an unsaved change, in a link's text. Nil means that the file has no such value.
type edit struct {
	Value *string `json:"value"`
	Base  *string `json:"base"` // what the file had when the viewer began to change it
}

// save merges the edits into the file as it is now. If it returns an error, the file is as it was.
func (f *sheetFile) save(edits map[string]edit) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := f.refresh()
	if now.err != nil {
		return fmt.Errorf("%s cannot be read, so mend it first: %w", filepath.Base(f.path), now.err)
	}
	merged := now.values.Clone()
	var conflicts []string
	for _, key := range slices.Sorted(maps.Keys(edits)) {
		if !edits[key].apply(key, merged) {
			conflicts = append(conflicts, fmt.Sprintf("%q", key))
		}
	}
	if len(conflicts) > 0 {
		return fmt.Errorf("someone else has changed %s in the file: choose whose to keep, and save again", strings.Join(conflicts, ", "))
	}
	data := merged.Format()
	if _, err := sheet.Parse(data); err != nil {
		return fmt.Errorf("the game could not read the result: %w", err)
	}
	return atomicfile.Write(f.path, data)
}

// apply reports false if someone else has changed the value to something else.
// What cannot be read has come from a link, and is ignored here as it is on the page.
func (e edit) apply(key string, values *sheet.Values) bool {
	name, known := parseKey(key)
	if !known {
		return true
	}
	theirs := textOf(values, name)
	if e.Value == nil {
		delete(values.ByName, name)
	} else if value, err := parseValue(name, *e.Value, new(notices)); err == nil {
		values.ByName[name] = value
	}
	return sameText(theirs, e.Base) || sameText(theirs, textOf(values, name))
}

func textOf(values *sheet.Values, name sheet.Name) *string {
	value, ok := values.Get(name)
	if !ok {
		return nil
	}
	text := formatValue(name.Kind, value)
	return &text
}

func sameText(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }
