package link

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

const (
	maxMessage = 64 << 20
	// A browser closes the port on a message over 1 MiB. A piece is JSON inside
	// a JSON string, so escaping can double it.
	maxPiece = 400 << 10
)

// send writes a message, in pieces if it is long.
func (l *Link) send(request []byte) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	if len(request) <= maxPiece {
		return write(l.conn, request)
	}
	for len(request) > 0 {
		n := min(len(request), maxPiece)
		for n < len(request) && !utf8.RuneStart(request[n]) {
			n--
		}
		piece, err := json.Marshal(map[string]any{"piece": string(request[:n]), "last": n == len(request)})
		if err == nil {
			err = write(l.conn, piece)
		}
		if err != nil {
			return err
		}
		request = request[n:]
	}
	return nil
}

// post sends a message that has no reply. A link that has ended loses it.
func (l *Link) post(m map[string]any) {
	if data, err := json.Marshal(m); err == nil {
		_ = l.send(data)
	}
}

func read(in io.Reader) (message, error) {
	var (
		m    message
		size uint32
	)
	if err := binary.Read(in, binary.NativeEndian, &size); err != nil {
		return m, err
	}
	if size > maxMessage {
		return m, fmt.Errorf("a message of %d bytes is over the limit", size)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(in, data); err != nil {
		return m, err
	}
	err := json.Unmarshal(data, &m)
	return m, err
}

func write(out io.Writer, data []byte) error {
	_, err := out.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(data))), data...)) //nolint:gosec // a piece is far below 4 GiB
	return err
}
