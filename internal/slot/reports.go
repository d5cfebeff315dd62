package slot

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/coframe/coframe/internal/atomicfile"
)

// keptOfEach is how many reports, and how many fall-back tapes, a folder keeps.
const keptOfEach = 5

// Files of these kinds are numbered, and not dated, so that a wrong clock cannot make the newest look oldest.
const reportKind, fallBackKind = "report", "fallback"

// reports lets a stall write one from another goroutine.
type reports struct{ writing sync.Mutex }

// WriteReport writes a copy of a tape and a text, and returns the path of the copy. Any goroutine may call it.
func (f *Folder) WriteReport(tape *Tape, text string) (path string, err error) {
	f.writing.Lock()
	defer f.writing.Unlock()
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return "", err
	}
	return f.addNumbered(reportKind, func(stem string) error {
		copied, err := os.Create(stem + ".tape")
		if err != nil {
			return err
		}
		_, err = io.Copy(copied, tape.Reader(tape.Size()))
		return errors.Join(err, copied.Close(), os.WriteFile(stem+".txt", []byte(text), 0o666))
	})
}

func (f *Folder) keepAsFallBack(path string) error {
	_, err := f.addNumbered(fallBackKind, func(stem string) error { return atomicfile.Rename(path, stem+".tape") })
	return err
}

// addNumbered has write make the next files of a kind, from their path without its extension. It then removes the oldest.
func (f *Folder) addNumbered(kind string, write func(stem string) error) (tapePath string, err error) {
	stem := func(n int) string { return f.path(fmt.Sprintf("%s-%d", kind, n)) }
	remove := func(n int) { _, _ = os.Remove(stem(n)+".tape"), os.Remove(stem(n)+".txt") } // what stays is tried again next time
	numbers, next := f.numbersOf(kind), 1
	if len(numbers) > 0 {
		next = numbers[len(numbers)-1] + 1
	}
	if err := write(stem(next)); err != nil {
		remove(next)
		return "", err
	}
	for _, n := range numbers[:max(len(numbers)+1-keptOfEach, 0)] {
		remove(n)
	}
	return stem(next) + ".tape", nil
}

// numbersOf returns the numbers of a kind's tapes, lowest first.
func (f *Folder) numbersOf(kind string) (numbers []int) {
	entries, _ := os.ReadDir(f.dir) // a folder that cannot be read fails the write that follows
	for _, entry := range entries {
		digits := strings.TrimSuffix(strings.TrimPrefix(entry.Name(), kind+"-"), ".tape")
		if n, err := strconv.Atoi(digits); err == nil && entry.Name() == fmt.Sprintf("%s-%d.tape", kind, n) {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers
}
