package audit

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// faultyDisk fails as told. A failed write leaves half of its bytes.
type faultyDisk struct {
	diskFile
	write, sync, truncate error
	beforeSync            func()
}

func (d *faultyDisk) WriteAt(content []byte, offset int64) (int, error) {
	if d.write != nil {
		content = content[:len(content)/2]
	}
	n, err := d.diskFile.WriteAt(content, offset)
	return n, errors.Join(err, d.write)
}

func (d *faultyDisk) Sync() error {
	if d.beforeSync != nil {
		d.beforeSync()
	}
	return errors.Join(d.sync, d.diskFile.Sync())
}

func (d *faultyDisk) Truncate(size int64) error {
	if d.truncate != nil {
		return d.truncate
	}
	return d.diskFile.Truncate(size)
}

// inject puts a disk under a file, and returns the way to take it out.
func inject(f *appendFile, disk faultyDisk) (undo func()) {
	disk.diskFile, f.file = f.file, &disk
	return func() { f.file = disk.diskFile }
}

func TestDiskFaultsFailTheBatchAndPass(t *testing.T) {
	for name, disk := range map[string]faultyDisk{
		"full":        {write: syscall.ENOSPC},
		"fsync":       {sync: syscall.EIO},
		"no truncate": {write: syscall.EIO, truncate: syscall.EIO},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			l := openLog(t, dir)
			appendMany(t, l, 2)
			undo := inject(l.writer.segment, disk)
			wantError(t, appendOne(t, l), "cannot be written")
			var receipts []*Receipt
			for range 20 {
				receipts = append(receipts, l.Append(Decision, "", nil))
			}
			for _, receipt := range receipts {
				wantError(t, receipt.Wait(t.Context()), "cannot be written")
			}
			wantError(t, l.Healthy(), "cannot be written")
			verified(t, dir, 2)
			undo()
			must(t, l.Healthy())
			appendMany(t, l, 1)
			must(t, l.Close())
			verified(t, dir, 3)
		})
	}
}

func TestNoRecordsWhileACheckpointIsOwed(t *testing.T) {
	dir := t.TempDir()
	l := openLog(t, dir)
	appendMany(t, l, 1)
	undo := inject(l.writer.history, faultyDisk{write: syscall.ENOSPC})
	wantError(t, l.writer.checkpoint(), "no space")
	wantError(t, appendOne(t, l), "no space")
	undo()
	appendMany(t, l, 1)
	if report := verified(t, dir, 2); report.Checkpoints != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestMovedFilesFailUntilPutBack(t *testing.T) {
	for _, name := range []string{segmentFile(1), historyFile, logFolder, "."} {
		t.Run(name, func(t *testing.T) {
			dir, aside := filepath.Join(t.TempDir(), "state"), filepath.Join(t.TempDir(), "aside")
			l, path := openLog(t, dir), filepath.Join(dir, name)
			appendMany(t, l, 1)
			must(t, l.writer.checkpoint())
			must(t, os.Rename(path, aside))
			wantError(t, l.Healthy(), "removed or renamed")
			wantError(t, appendOne(t, l), "removed or renamed")
			must(t, os.WriteFile(path, nil, 0o600))
			wantError(t, appendOne(t, l), "cannot be written")
			must(t, os.Remove(path))
			must(t, os.Rename(aside, path))
			appendMany(t, l, 1)
			verified(t, dir, 2)
		})
	}
}

func TestFileMovedDuringAWriteFailsThatBatch(t *testing.T) {
	dir := t.TempDir()
	l, path := openLog(t, dir), filepath.Join(dir, segmentFile(1))
	undo := inject(l.writer.segment, faultyDisk{beforeSync: func() { _ = os.Rename(path, path+".aside") }})
	wantError(t, appendOne(t, l), "removed or renamed")
	undo()
	must(t, os.Rename(path+".aside", path))
	verified(t, dir, 0)
}

func TestOnlyAWholeCopyIsAdopted(t *testing.T) {
	dir := t.TempDir()
	l, folder := openLog(t, dir), filepath.Join(dir, logFolder)
	appendMany(t, l, 1)
	outdated := copyOf(t, folder)
	appendMany(t, l, 1)
	whole := copyOf(t, folder)

	must(t, os.RemoveAll(folder))
	must(t, os.Rename(outdated, folder))
	wantError(t, appendOne(t, l), "was replaced")
	wantError(t, appendOne(t, l), "does not end at record 2")

	must(t, os.RemoveAll(folder))
	must(t, os.Rename(whole, folder))
	appendMany(t, l, 1)
	verified(t, dir, 3)
	_, err := Open(dir)
	wantError(t, err, "another douane is writing")
}

func TestEmptiedSegmentIsNotWrittenTo(t *testing.T) {
	dir := t.TempDir()
	l := openLog(t, dir)
	appendMany(t, l, 2)
	writeLines(t, dir, segmentFile(1))
	for range 2 {
		wantError(t, appendOne(t, l), "has 0 bytes")
	}
}

func TestWaitersShareAnFsyncAndTheQueueIsBounded(t *testing.T) {
	dir := t.TempDir()
	l := openLog(t, dir)
	syncs, stalled, resume := 0, make(chan struct{}), make(chan struct{})
	inject(l.writer.segment, faultyDisk{beforeSync: func() {
		if syncs++; syncs == 1 {
			close(stalled)
			<-resume
		}
	}})
	receipts := []*Receipt{l.Append(Decision, "", nil)}
	<-stalled
	for range 50 {
		receipts = append(receipts, l.Append(Decision, "", nil))
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	unsynced := receipts[0].Wait(ended)
	l.mu.Lock()
	l.queuedBytes += maxQueueBytes - 100_000
	l.mu.Unlock()
	large := []byte(`"` + strings.Repeat("x", 90_000) + `"`)
	overflow := l.Append(Decision, "", large).Wait(ended)
	close(resume)

	if !errors.Is(unsynced, context.Canceled) || !errors.Is(overflow, errQueueFull) {
		t.Errorf("got %v before the fsync, and %v past the bound", unsynced, overflow)
	}
	for _, receipt := range receipts {
		must(t, receipt.Wait(t.Context()))
	}
	if syncs != 2 {
		t.Errorf("got %d fsyncs, want 2", syncs)
	}
	must(t, l.Append(Decision, "", large).Wait(t.Context()))
	verified(t, dir, 52)
}
