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
	target, err := replace(path, data, (*os.File).Sync)
	if err == nil {
		SyncFolder(filepath.Dir(target))
	}
	return err
}

// WriteUnsynced is Write without the wait for the disk. A process that is killed leaves one file or the other whole.
// A power cut may leave the new file empty, until Sync has been called for it.
func WriteUnsynced(path string, data []byte) error {
	_, err := replace(path, data, func(*os.File) error { return nil })
	return err
}

// replace writes a draft, and renames it over the file. It returns the file's path, with any symbolic link followed.
func replace(path string, data []byte, sync func(*os.File) error) (string, error) {
	mode := fs.FileMode(0o666)
	_, err := os.Lstat(path)
	replacing := err == nil
	if replacing {
		if path, mode, err = existing(path); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	removeAbandonedDrafts(path) // first, since they may be what has filled the disk
	draft, err := createDraft(path, mode)
	if err != nil {
		return "", err
	}
	if replacing {
		err = draft.Chmod(mode) // the umask may have narrowed the mode
	}
	if err == nil {
		_, err = draft.Write(data)
	}
	if err = errors.Join(err, sync(draft), draft.Close()); err == nil {
		err = Rename(draft.Name(), path)
	}
	if err != nil {
		return "", errors.Join(err, os.Remove(draft.Name()))
	}
	return path, nil
}

// Rename is os.Rename, but waits while Windows refuses it because another program is reading one of the files.
func Rename(from, to string) error {
	return retryWhileInUse(func() error { return os.Rename(from, to) })
}

// Remove is os.Remove, and waits as Rename does. A file that does not exist is no error.
func Remove(path string) error {
	if err := retryWhileInUse(func() error { return os.Remove(path) }); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Sync returns once what has been written to the file is on the disk.
func Sync(path string) error {
	f, err := os.OpenFile(path, os.O_RDWR, 0) // Windows syncs only a file that is open for writing
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// Open is os.Open, but waits out the moment in which Windows refuses a file that is being replaced.
func Open(path string) (f *os.File, err error) {
	err = retryWhileInUse(func() error {
		f, err = os.Open(path)
		return err
	})
	return f, err
}

// existing follows symbolic links to the file that is to be replaced, and refuses one that is read-only.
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

// SyncFolder makes a rename outlast a power cut. It reports nothing, since the
// file has been replaced by now, and Windows and some file systems cannot do it.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}
