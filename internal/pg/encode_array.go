package pg

import (
	"bytes"
	"encoding/binary"
)

func textArrayEncoder(element Encoder) Encoder {
	return func(buf []byte, v *Vector, row int) []byte {
		first, length := int(v.Slices[row].Offset), int(v.Slices[row].Length)
		buf = append(buf, '{')
		for i := first; i < first+length; i++ {
			if i > first {
				buf = append(buf, ',')
			}
			if v.Elements.IsNull(i) {
				buf = append(buf, "NULL"...)
				continue
			}
			start := len(buf)
			buf = quoteElement(element(buf, v.Elements, i), start)
		}
		return append(buf, '}')
	}
}

// quoteElement quotes buf[start:] in place, if an array's syntax calls for it.
func quoteElement(buf []byte, start int) []byte {
	element := buf[start:]
	quote, escapes := len(element) == 0 || len(element) == 4 && bytes.EqualFold(element, []byte("NULL")), 0
	for _, c := range element {
		switch c {
		case '"', '\\':
			quote = true
			escapes++
		case '{', '}', ',', ' ', '\t', '\n', '\r', '\v', '\f':
			quote = true
		}
	}
	if !quote {
		return buf
	}
	end := len(buf)
	buf = appendZeros(buf, escapes+1)
	to := len(buf) - 1
	for from := end - 1; from >= start; from-- {
		c := buf[from]
		buf[to] = c
		if to--; c == '"' || c == '\\' {
			buf[to] = '\\'
			to--
		}
	}
	buf[start] = '"'
	return append(buf, '"')
}

func binaryArrayEncoder(elementOID uint32, element Encoder) Encoder {
	return func(buf []byte, v *Vector, row int) []byte {
		const lowerBound, nullLength = 1, -1
		first, length := int(v.Slices[row].Offset), int(v.Slices[row].Length)
		dimensions := min(length, 1)
		buf = appendInt32(appendInt32(buf, int32(dimensions)), 0)
		hasNulls := len(buf) - 1
		buf = binary.BigEndian.AppendUint32(buf, elementOID)
		if dimensions == 0 {
			return buf
		}
		buf = appendInt32(appendInt32(buf, int32(length)), lowerBound)
		for i := first; i < first+length; i++ {
			buf = appendInt32(buf, nullLength)
			if v.Elements.IsNull(i) {
				buf[hasNulls] = 1
				continue
			}
			start := len(buf)
			buf = element(buf, v.Elements, i)
			binary.BigEndian.PutUint32(buf[start-4:], uint32(len(buf)-start))
		}
		return buf
	}
}
