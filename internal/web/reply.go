package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"puzzler/cut"
	"puzzler/internal/picture"
	"puzzler/internal/workspace"
)

// A route returns a file, or a value to send as JSON.
type route func(r *http.Request) (any, error)

// file is a reply that is not JSON.
type file struct {
	kind   string
	data   []byte
	saveAs string // makes it a download
	steady bool   // its URL never means anything else
}

func (handle route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	result, err := handle(r)
	f, isFile := result.(file)
	if err == nil && !isFile {
		f.kind = "application/json"
		f.data, err = json.Marshal(result)
	}
	if err != nil {
		replyError(w, r, err)
		return
	}
	if f.saveAs != "" {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.saveAs}))
	}
	if f.steady {
		w.Header().Set("Cache-Control", "private, max-age=3600")
	}
	w.Header().Set("Content-Type", f.kind)
	w.Header().Set("Content-Length", strconv.Itoa(len(f.data)))
	_, _ = w.Write(f.data) // fails only if the client has gone
}

func download(name string, data []byte) file {
	return file{kind: contentType(name), data: data, saveAs: name}
}

func jpegOf(img image.Image) (file, error) {
	var buffer bytes.Buffer
	err := picture.Encode(&buffer, ".jpg", img)
	return file{kind: "image/jpeg", data: buffer.Bytes()}, err
}

// refusal is an error with a status of its own. Any other is 422: the request was understood, and cannot be met.
type refusal struct {
	error
	status int
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

func replyError(w http.ResponseWriter, r *http.Request, err error) {
	status, body := http.StatusUnprocessableEntity, map[string]string{"error": err.Error()}
	if own, ok := errors.AsType[refusal](err); ok {
		status = own.status
	} else if limit, ok := errors.AsType[*cut.LimitError](err); ok {
		body = map[string]string{"error": limit.Reason, "setting": limit.Setting, "try": limit.Try}
	} else if errors.Is(err, workspace.ErrBusy) {
		status = http.StatusConflict
	} else if r.Context().Err() != nil {
		status, body["error"] = http.StatusServiceUnavailable, "puzzler was stopped before it had finished"
	}
	if !strings.HasPrefix(r.URL.Path, "/api/") {
		http.Error(w, body["error"], status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}
