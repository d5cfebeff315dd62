// Package atomicfile replaces a file so that a reader, or a crash, finds either the old one or the new one whole.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write makes the file, and its folder, if need be. It keeps the file's mode, and writes through a symbolic link.
// A new file gets the mode that the umask allows. If it returns an error, the file is as it was.
func Write(path string, data []byte) error {
	mode := fs.FileMode(0o666)
	_, err := os.Lstat(path)
	replacing := err == nil
	if replacing {
		if path, mode, err = existing(path); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	removeAbandonedDrafts(path) // first, since they may be what has filled the disk
	draft, err := createDraft(path, mode)
	if err != nil {
		return err
	}
	if replacing {
		err = draft.Chmod(mode) // the umask may have narrowed it
	}
	if err == nil {
		_, err = draft.Write(data)
	}
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = retryWhileInUse(func() error { return os.Rename(draft.Name(), path) })
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// Open is os.Open, but waits out the moment in which Windows refuses a file that is being replaced.
func Open(path string) (f *os.File, err error) {
	err = retryWhileInUse(func() error {
		f, err = os.Open(path)
		return err
	})
	return f, err
}

func existing(path string) (target string, mode fs.FileMode, err error) {
	target, err = filepath.EvalSymlinks(path)
	if err != nil {
		return "", 0, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", 0, err
	}
	if info.Mode()&0o200 == 0 { // a rename would go through, and defeat a version control's lock
		return "", 0, fmt.Errorf("%s is read-only: make it writable", target)
	}
	return target, info.Mode().Perm(), nil
}

// syncFolder makes a rename outlast a power cut. It reports nothing, since the
// file has been replaced by now, and Windows and some file systems cannot do it.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}
