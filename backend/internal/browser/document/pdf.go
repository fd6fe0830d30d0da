// Package document gets the text out of documents. PDFium runs as WebAssembly
// with no file system, so a hostile file reaches nothing.
package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	wasm "github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"errand/backend/api"
)

const (
	mostPages = 2000
	timeLimit = time.Minute
	// memoryPages are of 64 KiB: 1 GiB in all.
	memoryPages = 16384
)

// Reader reads documents. PDFium takes seconds to compile, so that is done once, at the first PDF.
type Reader struct{ compiled wazero.CompilationCache }

// NewReader returns a Reader.
func NewReader() Reader { return Reader{wazero.NewCompilationCache()} }

// PDFText returns a PDF's text, with a line before each page of several.
func (r Reader) PDFText(ctx context.Context, data []byte) (string, error) {
	bounded, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	text, err := r.pdfText(bounded, data)
	switch {
	case err == nil || ctx.Err() != nil:
		return text, ctx.Err()
	case api.HasCode(err, api.TooLarge):
		return "", err
	case bounded.Err() != nil:
		return "", api.Errorf(api.Timeout, "The PDF takes too long to read. Download it instead.")
	case !errors.Is(err, pdferrors.ErrFormat) && !errors.Is(err, pdferrors.ErrFile) && !errors.Is(err, pdferrors.ErrPassword):
		return "", api.Errorf(api.NotFound, "The PDF cannot be read (%v). Download it instead.", err)
	case errors.Is(err, pdferrors.ErrPassword):
		return "", api.Errorf(api.NotFound, "The PDF needs a password, so it cannot be read. Download it instead.")
	}
	return "", api.Errorf(api.NotFound, "The PDF is damaged, so it cannot be read.")
}

func (r Reader) pdfText(ctx context.Context, data []byte) (string, error) {
	pool, err := webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, Stdout: io.Discard, Stderr: io.Discard, FSConfig: wazero.NewFSConfig(),
		RuntimeConfig: wazero.NewRuntimeConfig().WithCompilationCache(r.compiled).WithCoreFeatures(wasm.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCloseOnContextDone(true).WithMemoryLimitPages(memoryPages),
	})
	if err != nil {
		return "", err
	}
	defer pool.Close()
	pdf, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return "", err
	}
	defer pdf.Close()
	doc, err := pdf.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return "", err
	}
	count, err := pdf.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: doc.Document})
	if err != nil {
		return "", err
	}
	if count.PageCount > mostPages {
		return "", api.Errorf(api.TooLarge, "The PDF has more than %d pages. Download it instead.", mostPages)
	}
	var text strings.Builder
	for i := range count.PageCount {
		one, err := pdf.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: doc.Document, Index: i}}})
		if err != nil {
			return "", err
		}
		if strings.TrimSpace(one.Text) == "" {
			one.Text = "(no text; it may be a scan)"
		}
		if count.PageCount > 1 {
			fmt.Fprintf(&text, "(PDF page %d)\n", i+1)
		}
		text.WriteString(one.Text + "\n")
	}
	return text.String(), nil
}
