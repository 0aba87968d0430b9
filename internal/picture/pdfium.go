package picture

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// renderers starts PDFium, which runs as WebAssembly and sees no files. Compiling it takes
// seconds, so the machine code is kept in the user's cache folder if that can be written.
var renderers = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	pool, err := startCached(config)
	if err != nil {
		return start(config)
	}
	return pool, nil
})

func startCached(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	folder, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "puzzler"))
	if err != nil {
		return nil, err
	}
	return start(config.WithCompilationCache(cache))
}

func start(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal: math.MaxInt32, RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
}

// A document is a PDF open in a renderer of its own. It belongs to one goroutine.
type document struct {
	pdfium.Pdfium
	handle references.FPDF_DOCUMENT
}

func openDocument(src *io.SectionReader) (*document, error) {
	pool, err := renderers()
	if err != nil {
		return nil, unsupported(fmt.Sprintf("the PDF renderer did not start (%v), so this file", err), adviceConvert)
	}
	renderer, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, err
	}
	opened, err := renderer.OpenDocument(&requests.OpenDocument{FileReader: io.NewSectionReader(src, 0, src.Size()), FileReaderSize: src.Size()})
	if err == nil {
		return &document{renderer, opened.Document}, nil
	}
	_ = renderer.Close()
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return nil, unsupported("a PDF with a password", "save a copy without one")
	}
	return nil, errors.New("its structure is broken")
}

// A rendererError ends the drawing of a page. See must.
type rendererError struct{ error }

// must unwraps the reply to one of the many small calls that draw a page. They fail only if the
// renderer has run out of memory or crashed, which document.draw reports once.
func must[T any](reply T, err error) T {
	if err != nil {
		panic(rendererError{err})
	}
	return reply
}
