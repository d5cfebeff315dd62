package sheet

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// A reader goes through a file that is known to be valid JSON, so its decoder cannot fail.
// It builds no tree, so a large file that is wrong is refused at its first mistake.
type reader struct {
	file
	decoder *json.Decoder
}

// A node is the first token of a JSON value, with its place in the file.
type node struct {
	offset int    // of the end of the token, in bytes
	name   string // of its field, if the value is in an object
	token  json.Token
}

const (
	beginObject = json.Delim('{')
	beginArray  = json.Delim('[')
)

func newReader(f file) reader {
	r := reader{f, json.NewDecoder(bytes.NewReader(f))}
	r.decoder.UseNumber()
	return r
}

func (r reader) next() node {
	token, _ := r.decoder.Token()
	return node{token: token, offset: int(r.decoder.InputOffset())}
}

// eachItem calls read for each item of the list that has just begun. read must consume the whole item, or return an error.
func (r reader) eachItem(read func(node) error) error {
	for r.decoder.More() {
		if err := read(r.next()); err != nil {
			return err
		}
	}
	r.next() // the closing bracket
	return nil
}

// eachField is eachItem for the fields of an object.
func (r reader) eachField(n node, what string, read func(node) error) error {
	if n.token != beginObject {
		return r.errorAt(n.offset, "%s is not an object: write it in { }", what)
	}
	seen := map[string]bool{}
	return r.eachItem(func(name node) error {
		field := r.next()
		field.name = name.token.(string)
		if seen[field.name] {
			return r.errorAt(field.offset, "%.80q is given twice in %s: keep one", field.name, what)
		}
		seen[field.name] = true
		return read(field)
	})
}

// findField passes over the fields of the object that has just begun, up to the one of the given name.
func (r reader) findField(name string) (node, bool) {
	for r.decoder.More() {
		if r.next().token == name {
			field := r.next()
			field.name = name
			return field, true
		}
		_ = r.decoder.Decode(new(json.RawMessage))
	}
	return node{}, false
}

// scalar gives parse the text of a string or a number.
func (r reader) scalar(n node, parse func(text string) error) error {
	switch n.token.(type) {
	case string, json.Number:
	default:
		return r.errorAt(n.offset, "%.80q is not a number or a string: write its value, or leave it out", n.name)
	}
	text := fmt.Sprint(n.token)
	if err := parse(text); err != nil {
		return r.errorAt(n.offset, "%.80q is %.80q: %v", n.name, text, err)
	}
	return nil
}
