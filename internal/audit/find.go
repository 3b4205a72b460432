package audit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/google/uuid"
)

// ErrNotFound says that the log holds no such record.
var ErrNotFound = errors.New("no such record in the audit log")

// Find returns the record with this id, by binary search. It checks that record
// against its own hash; only Verify checks the chain.
func Find(stateDir, id string) (Record, error) {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return Record{}, fmt.Errorf("%w: %q is not an id", ErrNotFound, id)
	}
	id = parsed.String()
	state := stateFolder(stateDir)
	segments, err := state.segments()
	if err != nil {
		return Record{}, err
	}
	for len(segments) > 0 {
		middle := len(segments) / 2
		path := state.path(segmentFile(segments[middle]))
		line, after, err := searchSegment(path, id)
		switch {
		case err != nil:
			return Record{}, unreadable(path, err)
		case line != nil:
			return checkedRecord(path, line)
		case after > 0:
			segments = segments[middle+1:]
		default:
			segments = segments[:middle]
		}
	}
	return Record{}, ErrNotFound
}

// searchSegment returns the line with this id, if it is there, and the offset at
// which later ids start.
func searchSegment(path, id string) (found []byte, after int64, err error) {
	file, size, err := openWithSize(path)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	// The line starts at an offset in [low, high), if it is here.
	for low, high := int64(0), size; low < high; {
		middle := low + (high-low)/2
		line, start, err := lineFrom(file, middle, high, size)
		if errors.Is(err, io.EOF) {
			high = middle
			continue
		} else if err != nil {
			return nil, 0, err
		}
		header, err := parseHeader(line)
		switch {
		case err != nil:
			return nil, 0, err
		case header.ID == id:
			return line, start + int64(len(line)), nil
		case header.ID < id:
			low = start + int64(len(line))
			after = low
		default:
			high = middle
		}
	}
	return nil, after, nil
}

// lineFrom returns the first whole line that starts in [from, before), or io.EOF.
func lineFrom(file io.ReaderAt, from, before, size int64) (line []byte, start int64, err error) {
	if from > 0 {
		skipped, err := readLine(bufio.NewReader(io.NewSectionReader(file, from-1, before-from)), nil)
		if err != nil {
			return nil, 0, err
		}
		start = from - 1 + int64(len(skipped))
	}
	line, err = readLine(bufio.NewReader(io.NewSectionReader(file, start, size-start)), nil)
	return line, start, err
}

// Last returns the newest record of a kind, or ErrNotFound.
func Last(stateDir string, kind Kind) (Record, error) {
	state := stateFolder(stateDir)
	segments, err := state.segments()
	if err != nil {
		return Record{}, err
	}
	for _, number := range slices.Backward(segments) {
		path := state.path(segmentFile(number))
		for line, err := range linesBackward(path) {
			if err != nil {
				return Record{}, unreadable(path, err)
			}
			if !isWhole(line) {
				continue
			}
			// Skipping a damaged line would pass off an older record as the last.
			if record, err := checkedRecord(path, line); err != nil || record.Kind == kind {
				record.Body = bytes.Clone(record.Body)
				return record, err
			}
		}
	}
	return Record{}, ErrNotFound
}

func checkedRecord(path string, line []byte) (Record, error) {
	record, err := parseRecord(line)
	if err != nil {
		return Record{}, unreadable(path, err)
	}
	return record, nil
}

func unreadable(path string, err error) error {
	return fmt.Errorf("reading %s: %w; `douane audit verify` names the first bad record", path, err)
}

// Following returns the first record after the one with this id that matches,
// or ErrNotFound. It reads on from there, so it is quick when the match is near.
func Following(stateDir, id string, matches func(Record) bool) (Record, error) {
	state := stateFolder(stateDir)
	segments, err := state.segments()
	if err != nil {
		return Record{}, err
	}
	for _, number := range segments {
		path := state.path(segmentFile(number))
		record, err := firstAfter(path, id, matches)
		if err == nil {
			return record, nil
		} else if !errors.Is(err, io.EOF) {
			return Record{}, unreadable(path, err)
		}
	}
	return Record{}, ErrNotFound
}

func firstAfter(path, id string, matches func(Record) bool) (Record, error) {
	_, after, err := searchSegment(path, id)
	if err != nil {
		return Record{}, err
	}
	file, size, err := openWithSize(path)
	if err != nil {
		return Record{}, err
	}
	defer file.Close()
	for reader := bufio.NewReader(io.NewSectionReader(file, after, size-after)); ; {
		line, err := readLine(reader, nil)
		if err != nil {
			return Record{}, err
		}
		if record, err := parseRecord(line); err != nil || matches(record) {
			return record, err
		}
	}
}
