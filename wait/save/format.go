package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

const format = 1

// A file is a Progress as JSON. Players keep these, so the package comment gives the format, and stored samples pin it.
// A new field must be left out when it is empty, so that a save which does not need it keeps its bytes.
type file struct {
	Format int  `json:"format"`
	Over   bool `json:"over,omitempty"`
	record
	Check string `json:"check,omitempty"`
}

func write(script *progress.Script) ([]byte, error) {
	root, err := store(&script.Root, script.Ranks(), 0)
	if err != nil {
		return nil, err
	}
	f := file{Format: format, Over: script.Over, record: root}
	if f.Check, err = f.checksum(); err != nil {
		return nil, err
	}
	return json.Marshal(f)
}

// checksum returns the CRC of the file's content. It is not of the text, so it survives indenting and reordering.
// Without a checksum, one wrong digit could pay a reward twice.
func (f file) checksum() (string, error) {
	f.Check = ""
	content, err := json.Marshal(f)
	return crc(content), err
}

func crc(content []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(content)) }

// intact reports whether f, which was read from data, matches its checksum.
func (f file) intact(data []byte) bool {
	if check, err := f.checksum(); err == nil && check == f.Check {
		return true
	}
	// Older saves have the escape \ufffd for each byte of a value that was not UTF-8. That is written
	// differently once it has been read, so only the text itself matches.
	var text bytes.Buffer
	return json.Compact(&text, data) == nil && crc(bytes.Replace(text.Bytes(), []byte(`,"check":"`+f.Check+`"`), nil, 1)) == f.Check
}

func load(data []byte) (*progress.Script, error) {
	damaged := func(cause error) error {
		return fmt.Errorf("the save is damaged: %w: load another", instr.ShortError{Err: cause})
	}
	var header struct{ Format int }
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, damaged(err)
	}
	if header.Format > format {
		return nil, fmt.Errorf("the save is of format %d, which is later than this program reads: update the program", header.Format)
	}
	var f file
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&f); err != nil {
		return nil, damaged(err)
	}
	if f.Format != format || !f.intact(data) {
		return nil, damaged(errors.New("its checksum does not match"))
	}
	root, err := f.restore()
	if err != nil {
		return nil, damaged(err)
	}
	return &progress.Script{Root: *root, Over: f.Over}, nil
}
