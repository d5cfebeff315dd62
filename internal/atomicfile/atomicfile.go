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
func Write(path string, data []byte) error {
	mode := fs.FileMode(0o644)
	if _, err := os.Lstat(path); err == nil {
		path, mode, err = existing(path)
		if err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	err = errors.Join(err, draft.Sync(), draft.Close(), os.Chmod(draft.Name(), mode))
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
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
