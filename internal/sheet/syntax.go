package sheet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"unicode/utf8"
)

// A node is a JSON value that knows where it stands, and keeps names that are given twice.
type node struct {
	offset int    // in the file
	name   string // in its object
	token  json.Token
	items  []node
}

var (
	beginObject = json.Delim('{')
	beginArray  = json.Delim('[')

	mergeMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)
)

// A file is the text that is being read.
type file []byte

func (f file) errorAt(offset int, format string, args ...any) error {
	line := 1 + bytes.Count(f[:offset], []byte("\n"))
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

func (f file) tree() (node, error) {
	if len(bytes.TrimSpace(f)) == 0 {
		return node{}, f.errorAt(0, "the file is empty: write at least {}")
	}
	for i := 0; i < len(f); {
		r, size := utf8.DecodeRune(f[i:])
		if r == utf8.RuneError && size == 1 || r == 0 {
			return node{}, f.errorAt(i, "the text is not UTF-8: save the file in that encoding")
		}
		i += size
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal(f, new(json.RawMessage)); errors.As(err, &syntax) {
		return node{}, f.explain(syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(f))
	decoder.UseNumber()
	return readNode(decoder), nil
}

// explain names the usual slips, which encoding/json reports only as a wrong character.
func (f file) explain(err *json.SyntaxError) error {
	if marker := mergeMarker.FindIndex(f); marker != nil {
		return f.errorAt(marker[0], "a merge marker: settle the conflict, and remove its markers")
	}
	at := min(max(int(err.Offset)-1, 0), len(f)-1)
	before := bytes.TrimSpace(f[:at])
	switch r, _ := utf8.DecodeRune(f[at:]); {
	case (r == '}' || r == ']') && bytes.HasSuffix(before, []byte(",")):
		return f.errorAt(len(bytes.TrimRight(f[:at], " \t\r\n"))-1, "a trailing comma before %c: remove it", r)
	case r == '/':
		return f.errorAt(at, "a comment, which JSON does not allow: remove it")
	case r == '\'' || r == '“' || r == '”':
		return f.errorAt(at, `the quotation mark %c: use a plain "`, r)
	case r >= utf8.RuneSelf:
		return f.errorAt(at, "the character %#U, outside quotation marks: remove it", r)
	}
	return f.errorAt(at, "not valid JSON: %v", err)
}

// readNode reads JSON that is known to be valid, so the decoder cannot fail.
func readNode(decoder *json.Decoder) node {
	token, _ := decoder.Token()
	n := node{token: token, offset: int(decoder.InputOffset())}
	if token != beginObject && token != beginArray {
		return n
	}
	for decoder.More() {
		name := ""
		if token == beginObject {
			name = readNode(decoder).token.(string)
		}
		item := readNode(decoder)
		item.name = name
		n.items = append(n.items, item)
	}
	_, _ = decoder.Token()
	return n
}

// eachField calls read for the fields of an object.
func (f file) eachField(n node, what string, read func(node) error) error {
	if n.token != beginObject {
		return f.errorAt(n.offset, "%s is not an object: write it in { }", what)
	}
	seen := make(map[string]bool, len(n.items))
	for _, field := range n.items {
		if seen[field.name] {
			return f.errorAt(field.offset, "%.80q is given twice in %s: keep one", field.name, what)
		}
		seen[field.name] = true
		if err := read(field); err != nil {
			return err
		}
	}
	return nil
}

// scalar gives parse the text of a string or a number.
func (f file) scalar(n node, parse func(text string) error) error {
	switch n.token.(type) {
	case string, json.Number:
	default:
		return f.errorAt(n.offset, "%.80q is not a number or a string: write its value, or leave it out", n.name)
	}
	text := fmt.Sprint(n.token)
	if err := parse(text); err != nil {
		return f.errorAt(n.offset, "%.80q is %.80q: %v", n.name, text, err)
	}
	return nil
}
