package audit

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/mod/sumdb/note"
)

// historyReader hands Verify the checkpoints in order. It keeps its own first
// problem for later, since a bad record is the more useful finding.
type historyReader struct {
	key   note.Verifier
	head  checkpoint
	file  *os.File
	lines *bufio.Reader

	due     *checkpoint // nil after the last sound one
	passed  uint64
	problem *Problem
	err     error
}

func openHistory(state stateFolder) (*historyReader, error) {
	h := &historyReader{}
	var err error
	if h.key, err = state.publicKey(); err != nil {
		h.fail(publicKeyFile, 0, err)
		return h, h.err
	}
	if h.head, err = state.readHead(h.key); err != nil {
		h.fail(headFile, 0, err)
	}
	file, size, err := openWithSize(state.path(historyFile))
	if err != nil {
		h.fail(historyFile, 0, err)
		return h, h.err
	}
	h.file, h.lines = file, bufio.NewReader(io.LimitReader(file, size))
	h.readNext()
	return h, nil
}

// pass moves on from a checkpoint that matched its record.
func (h *historyReader) pass() {
	h.passed++
	h.readNext()
}

func (h *historyReader) readNext() {
	h.due = nil
	number := h.passed + 1
	var next checkpoint
	line, err := readLine(h.lines, nil)
	if err == nil {
		next, err = parseHistoryLine(line, h.key)
	}
	switch {
	case errors.Is(err, io.EOF) && number > h.head.number:
	case errors.Is(err, io.EOF), err == nil && next.number != number:
		h.fail(historyFile, int(number), errors.New("the checkpoint that belongs here was removed or moved"))
	case err != nil:
		h.fail(historyFile, int(number), err)
	case number == h.head.number && next != h.head:
		h.fail(headFile, 0, errors.New("it is the head of another history"))
	default:
		h.due = &next
	}
}

// signedRecords is how many records the log is known to have had.
func (h *historyReader) signedRecords() uint64 {
	if h.due != nil {
		return max(h.head.records, h.due.records)
	}
	return h.head.records
}

func (h *historyReader) fail(name string, line int, err error) {
	if h.problem != nil || h.err != nil {
		return
	}
	_, unread := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		h.problem = &Problem{File: name, Why: "the file was removed"}
	case unread:
		h.err = err
	default:
		h.problem = &Problem{File: name, Line: line, Why: err.Error()}
	}
}

func (h *historyReader) close() {
	if h.file != nil {
		h.file.Close()
	}
}
