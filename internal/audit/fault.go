package audit

import (
	"errors"
	"fmt"
)

// attempt runs an operation on files that are sound, and remembers its failure.
func (w *writer) attempt(operation func() error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	var err error
	switch {
	case errors.Is(w.fault, errClosed):
		return w.fault
	case w.fault != nil:
		err = w.mend()
	default:
		err = w.inPlace()
	}
	if err == nil {
		err = operation()
	}
	w.fault = nil
	if err != nil {
		w.fault = fmt.Errorf("the audit log cannot be written: %w", err)
	}
	return w.fault
}

// inPlace checks that what is written now will be found later.
func (w *writer) inPlace() error {
	if _, err := stillAt(w.state.path(logFolder), w.folder); err != nil {
		return err
	}
	if err := w.segment.inPlace(); err != nil {
		return err
	}
	return w.history.inPlace()
}

// mend returns nil once the last fault is gone and has left nothing behind.
func (w *writer) mend() error {
	err := errors.Join(w.segment.takeBack(), w.history.takeBack())
	if moved := w.inPlace(); moved != nil {
		if w.segment.dirty || w.history.dirty {
			return errors.Join(err, moved)
		}
		if err := w.adoptCopy(); err != nil {
			return fmt.Errorf("%w; what is there now cannot be continued: %w", moved, err)
		}
	} else if err != nil {
		return err
	}
	if w.checkpointOwed {
		if err := w.sign(); err != nil {
			return err
		}
	}
	return w.segment.probe()
}

// adoptCopy goes on in files that were put back as copies, provided that they
// end exactly where this writer stopped.
func (w *writer) adoptCopy() error {
	found, err := w.state.readTail(w.key)
	if err != nil {
		return err
	}
	if found.end != w.end || found.signed != w.signed {
		return fmt.Errorf("it does not end at record %d and checkpoint %d as written", w.end.seq, w.signed.number)
	}
	if _, err := stillAt(w.state.path(logFolder), w.folder); err != nil {
		folder, err := lockFolder(w.state.path(logFolder))
		if err != nil {
			return err
		}
		w.folder.Close()
		w.folder = folder
		// Another writer may have used the copy before the lock was ours.
		return w.adoptCopy()
	}
	return w.resume(found)
}
