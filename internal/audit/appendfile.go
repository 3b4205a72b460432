package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// diskFile is the part of os.File that tests make fail.
type diskFile interface {
	io.WriterAt
	io.Closer
	Stat() (fs.FileInfo, error)
	Sync() error
	Truncate(size int64) error
}

// appendFile is a file that grows by whole, durable writes or not at all.
type appendFile struct {
	path  string
	file  diskFile
	size  int64 // the bytes that were accepted
	dirty bool  // other bytes of ours may follow them
}

// openAppendFile opens a file and cuts off its last torn bytes.
func openAppendFile(path string, torn int) (*appendFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	// Dirty even if nothing is torn: a killed writer may not have synced it.
	f := &appendFile{path: path, file: file, size: info.Size() - int64(torn), dirty: true}
	if err := f.takeBack(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return f, nil
}

// append keeps content only if it is on disk and confirm agrees after that.
func (f *appendFile) append(content []byte, confirm func() error) error {
	size := f.size
	err := f.write(content)
	if err == nil {
		f.size, f.dirty = size+int64(len(content)), false
		err = confirm()
	}
	if err != nil {
		f.size, f.dirty = size, true
		return errors.Join(err, f.takeBack())
	}
	return nil
}

func (f *appendFile) write(content []byte) error {
	f.dirty = true
	if _, err := f.file.WriteAt(content, f.size); err != nil {
		return err
	}
	return f.file.Sync()
}

// probe tries a write without adding a line. Readers take it for a torn one.
func (f *appendFile) probe() error {
	return errors.Join(f.write(bytes.Repeat([]byte(" "), 4096)), f.takeBack())
}

// takeBack removes what was written but not accepted.
func (f *appendFile) takeBack() error {
	if !f.dirty {
		return nil
	}
	info, err := f.file.Stat()
	if err == nil && info.Size() > f.size {
		err = f.file.Truncate(f.size)
	}
	if err == nil {
		err = f.file.Sync()
	}
	f.dirty = err != nil
	return err
}

// inPlace checks that the path still leads to this file, as it was left.
func (f *appendFile) inPlace() error {
	info, err := stillAt(f.path, f.file)
	if err == nil && info.Size() != f.size {
		return fmt.Errorf("%s has %d bytes, and douane wrote %d", f.path, info.Size(), f.size)
	}
	return err
}

// stillAt guards against writing on to a file that nobody can find any more.
func stillAt(path string, open diskFile) (fs.FileInfo, error) {
	held, err := open.Stat()
	if err != nil {
		return nil, err
	}
	named, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s was removed or renamed: %w", path, err)
	}
	if !os.SameFile(held, named) {
		return nil, fmt.Errorf("%s was replaced", path)
	}
	return held, nil
}
