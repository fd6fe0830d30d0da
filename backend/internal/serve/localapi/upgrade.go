package localapi

import (
	"io"
	"net/http"
)

// upgrade takes a request's connection over as a plain stream. It returns nil if it cannot.
func upgrade(w http.ResponseWriter, protocol string) io.ReadWriteCloser {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		writeError(w, err)
		return nil
	}
	if _, err := io.WriteString(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: "+protocol+"\r\n\r\n"); err != nil {
		_ = conn.Close()
		return nil
	}
	return struct {
		io.Reader
		io.WriteCloser
	}{buffered, conn}
}
