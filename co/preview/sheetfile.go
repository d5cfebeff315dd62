package preview

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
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

	saving sync.Mutex // is held through a save, so that this Editor's saves do not poll the lock file for each other

	mu     sync.Mutex // guards the rest
	data   []byte     // the bytes that latest was parsed from
	latest contents
}

// contents are a sheet's file at one time.
type contents struct {
	path    string
	digest  [sha256.Size]byte
	mode    fs.FileMode
	values  *sheet.Values // if it is missing or wrong, the last that could be read, as a game that watches the file has
	crlf    bool          // the file that had those values ends its lines as Windows does
	missing bool
	err     error
}

// load reads the file as it is now. It parses it only if its bytes have changed. f may be nil.
func (f *sheetFile) load() contents {
	if f == nil {
		return contents{}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	data, err := sheet.ReadFile(f.path)
	if err != nil || f.data == nil || !bytes.Equal(data, f.data) {
		f.data, f.latest.digest = data, sha256.Sum256(data)
		f.latest.update(data, err)
	}
	f.latest.path = f.path
	if info, err := os.Stat(f.path); err == nil {
		f.latest.mode = info.Mode()
	}
	return f.latest
}

// update sets the contents from the result of reading the file.
func (c *contents) update(data []byte, err error) {
	c.missing, c.err = errors.Is(err, fs.ErrNotExist), nil
	if c.missing {
		return
	}
	var values *sheet.Values
	if err == nil {
		values, err = sheet.Parse(data)
	}
	if err != nil {
		c.err = err
		return
	}
	c.values, c.crlf = values, 2*bytes.Count(data, []byte("\r")) > bytes.Count(data, []byte("\n"))
}

// version changes whenever the file does, and when it is locked or unlocked.
func (c contents) version() string {
	return fmt.Sprintf("%x %v %v %v", c.digest, c.mode, c.missing, c.err != nil)
}

// A sheetReply is contents as the page needs them.
type sheetReply struct {
	Path    string            `json:"path"` // "" for a Handler
	Version string            `json:"version"`
	Values  map[string]string `json:"values"` // nil if this program has never read the file
	Missing bool              `json:"missing"`
	Error   string            `json:"error"`
}

func (c contents) describe(to requester) sheetReply {
	reply := sheetReply{Path: c.path, Version: c.version(), Missing: c.missing}
	if c.values != nil {
		reply.Values = formatValues(c.values.ByName)
	}
	if to.stranger && c.path != "" {
		reply.Path = filepath.Base(c.path)
	}
	if c.err != nil {
		reply.Error = to.troubleWithFile(c.err)
	}
	return reply
}

// An expectation is whether the page believes that the file is there.
type expectation string

const (
	expectFile   expectation = "file"
	expectNoFile expectation = "none"
)

// hasGone reports whether a save would make a new file in place of one that has been moved away.
func (c contents) hasGone(expect expectation) bool {
	return c.missing && expect != expectNoFile && (expect == expectFile || c.values != nil)
}

// An edit is an unsaved change to one value. Its texts are spelled as in a link, and nil stands for no value in the file.
type edit struct {
	Value *string `json:"value"`
	Base  *string `json:"base"` // what the file had when the viewer began to change it
}

// save merges the edits into the file as it is now, and returns the result. If it returns an error, the file is as it was.
func (f *sheetFile) save(edits map[string]edit, expect expectation) (contents, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	if err := f.load().checkSavable(expect); err != nil { // before the lock, which would make a folder that has gone anew
		return contents{}, err
	}
	unlock, err := lockSheet(f.path)
	if err != nil {
		return contents{}, err
	}
	defer unlock()
	data, err := f.load().merged(edits, expect)
	if err != nil {
		return contents{}, err
	}
	if err := atomicfile.Write(f.path, data); err != nil {
		return contents{}, err
	}
	return f.load(), nil
}

func (c contents) checkSavable(expect expectation) error {
	if c.err != nil {
		return fmt.Errorf("%s cannot be read, so mend it first: %w", filepath.Base(c.path), c.err)
	}
	if c.hasGone(expect) {
		return fmt.Errorf("%s has gone: put it back first", filepath.Base(c.path))
	}
	return nil
}

// merged returns the bytes of the file with the edits in it.
func (c contents) merged(edits map[string]edit, expect expectation) ([]byte, error) {
	if err := c.checkSavable(expect); err != nil {
		return nil, err
	}
	if c.missing {
		c.values = nil
	}
	merged := c.values.Clone()
	var conflicts []string
	for _, key := range slices.Sorted(maps.Keys(edits)) {
		if !edits[key].apply(key, merged) {
			conflicts = append(conflicts, fmt.Sprintf("%q", key))
		}
	}
	if len(conflicts) > 0 {
		return nil, fmt.Errorf("someone else has changed %s in the file: choose whose to keep, and save again", strings.Join(conflicts, ", "))
	}
	data := merged.Format()
	if c.crlf {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	if _, err := sheet.Parse(data); err != nil {
		return nil, fmt.Errorf("the game could not read the result: %w", err)
	}
	return data, nil
}

// apply makes the edit in values. It reports false if they had neither the edit's base nor its new value, which is a clash.
// A key or a text that cannot be read has come from a link. It is ignored here, as it is on the page.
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
