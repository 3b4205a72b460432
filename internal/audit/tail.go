package audit

import (
	"fmt"
	"slices"

	"golang.org/x/mod/sumdb/note"
)

// tail is where a log on disk ends.
type tail struct {
	head, signed checkpoint // signed is ahead of head after a crash between the two
	end          link
	segment      int
	// The bytes after the last newline of each file.
	segmentTorn, historyTorn int
}

// readTail checks the log from its last checkpoint on, so that the next
// checkpoint cannot vouch for a cut or rewritten chain. It writes nothing.
func (s stateFolder) readTail(key note.Verifier) (tail, error) {
	head, err := s.readHead(key)
	if err != nil {
		return tail{}, fmt.Errorf("%s: %w", headFile, err)
	}
	t := tail{head: head, signed: head, end: chainStart, segment: 1}
	if err := t.readHistory(s, key); err != nil {
		return tail{}, fmt.Errorf("%s: %w", historyFile, err)
	}
	err = t.readRecords(s)
	return t, err
}

func (t *tail) readHistory(s stateFolder, key note.Verifier) error {
	var last checkpoint
	for line, err := range linesBackward(s.path(historyFile)) {
		if err != nil {
			return err
		}
		if !isWhole(line) {
			t.historyTorn = len(line)
			continue
		}
		if last, err = parseHistoryLine(line, key); err != nil {
			return err
		}
		t.signed = last
		break
	}
	if last.number < t.head.number {
		return fmt.Errorf("it ends at checkpoint %d of %d", last.number, t.head.number)
	}
	return nil
}

func (t *tail) readRecords(s stateFolder) error {
	segments, err := s.segments()
	if err != nil {
		return err
	}
	if len(segments) > 0 {
		t.segment = segments[len(segments)-1]
	}
	// Walking backward, the next line must be the record that this describes.
	wanted := chainStart
walk:
	for _, number := range slices.Backward(segments) {
		for line, err := range linesBackward(s.path(segmentFile(number))) {
			if err == nil && !isWhole(line) && number == t.segment {
				t.segmentTorn = len(line)
				if err = checkTorn(line); err == nil {
					continue
				}
			}
			var record Record
			if err == nil {
				record, err = parseRecord(line)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", segmentFile(number), err)
			}
			if t.end == chainStart {
				t.end, wanted = record.link(), record.link()
			}
			if record.Seq != wanted.seq || record.Hash != wanted.hash {
				return fmt.Errorf("the chain breaks at record %d", wanted.seq)
			}
			if record.Seq <= t.signed.records {
				break walk
			}
			wanted = link{seq: record.Seq - 1, hash: record.Prev}
		}
	}
	if t.end.seq < t.signed.records {
		return fmt.Errorf("it is shorter than its checkpoint: %d records of %d", t.end.seq, t.signed.records)
	}
	if wanted.seq != t.signed.records || wanted.hash != t.signed.hash {
		return fmt.Errorf("its records do not follow from checkpoint %d", t.signed.number)
	}
	return nil
}
