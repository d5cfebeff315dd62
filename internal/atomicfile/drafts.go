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

// A draft is the new file, which has a hidden name until it is whole.

// abandonedAfter is the age at which a draft must have been left by a killed process, since no write takes so long.
const abandonedAfter = time.Minute

// createDraft does not use os.CreateTemp, whose fixed mode would hide the umask.
func createDraft(path string, mode fs.FileMode) (*os.File, error) {
	name := fmt.Sprintf(".%s.%d.tmp", filepath.Base(path), rand.Uint64())
	return os.OpenFile(filepath.Join(filepath.Dir(path), name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// removeAbandonedDrafts ignores errors, since a draft that stays is no reason to refuse a write.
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
