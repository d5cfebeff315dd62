package atomicfile

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// A draft is the new file, under a hidden name until it is whole. One
// that is older than this was left by a killed process, and no save is at work on it.
const abandonedAfter = time.Minute

// createDraft does not use os.CreateTemp, whose fixed mode would hide the umask.
func createDraft(path string, mode fs.FileMode) (*os.File, error) {
	name := fmt.Sprintf(".%s.%d.tmp", filepath.Base(path), rand.Uint64())
	return os.OpenFile(filepath.Join(filepath.Dir(path), name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// removeAbandonedDrafts does what it can: one that stays is no reason to refuse a save.
func removeAbandonedDrafts(path string) {
	isDraft := regexp.MustCompile(`^\.(.*)\.\d+\.tmp$`)
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		match := isDraft.FindStringSubmatch(entry.Name())
		if match == nil || match[1] != filepath.Base(path) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
