package sheet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// A file is the text that is being read.
type file []byte

func (f file) errorAt(offset int, format string, args ...any) error {
	line := 1 + bytes.Count(f[:offset], []byte("\n"))
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

// check returns an error if the text is not valid JSON in UTF-8. It also returns the "format" field, if that can be found.
func (f file) check() (format string, err error) {
	if len(bytes.TrimSpace(f)) == 0 {
		return "", f.errorAt(0, "the file is empty: write at least {}")
	}
	for i := 0; i < len(f); {
		r, size := utf8.DecodeRune(f[i:])
		if r == utf8.RuneError && size == 1 || r == 0 {
			return "", f.errorAt(i, "the text is not UTF-8: save the file in that encoding")
		}
		i += size
	}
	var root struct{ Format json.Number }
	var syntax *json.SyntaxError
	if err := json.Unmarshal(f, &root); errors.As(err, &syntax) { // the reader reports other errors, with their lines
		return "", f.explain(syntax)
	}
	return root.Format.String(), nil
}

// explain names the usual mistakes of a person who edits the file. encoding/json reports each only as a wrong character.
func (f file) explain(err *json.SyntaxError) error {
	lines := append([]byte("\n"), f...)
	for _, marker := range []string{"\n<<<<<<<", "\n=======", "\n>>>>>>>"} {
		if at := bytes.Index(lines, []byte(marker)); at >= 0 {
			return f.errorAt(at, "a merge marker: settle the conflict, and remove its markers")
		}
	}
	at := min(max(int(err.Offset)-1, 0), len(f)-1)
	for !utf8.RuneStart(f[at]) { // the offset is after the wrong character's first byte, or in Go 1.27 after its last
		at--
	}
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
