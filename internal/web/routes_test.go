package web

import (
	"archive/zip"
	"bytes"
	"image"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"puzzler/cut"
)

// postForm sends settings in pairs, and a picture unless it is nil.
func (a *app) postForm(picture []byte, settings ...string) answer {
	a.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(settings); i += 2 {
		must(io.WriteString(must(form.CreateFormField(settings[i])), settings[i+1]))
	}
	if picture != nil {
		must(must(form.CreateFormFile("picture", "cat.jpg")).Write(picture))
	}
	if err := form.Close(); err != nil {
		a.t.Fatal(err)
	}
	return a.do("POST", "/api/generate", &body, "Content-Type", form.FormDataContentType())
}

func TestPreviewIsTheFileThatIsDownloaded(t *testing.T) {
	a, picture := start(t, Options{}), image.NewGray(image.Rect(0, 0, 701, 433))
	settings := []string{"pieces", "24", "size", "20 cm", "seed", "7", "irregularity", "0,5", "mirror", "true"}
	preview := decode[struct{ SVG string }](a.postForm(nil, append(settings, "picture-width", "701", "picture-height", "433", "picture-name", "cat.jpg")...)).SVG

	puzzle := must(cut.Generate(t.Context(), cut.Options{Pieces: 24, Size: cut.Size{Width: 200}, Seed: 7, Irregularity: 0.5, Picture: picture}))
	const note = "puzzler jigsaw generate --pieces 24 --size '20 cm' --seed 7 --irregularity 0,5 --picture cat.jpg --mirror --clearance 0"
	var want strings.Builder
	if err := must(puzzle.Files("cat.svg", cut.FileOptions{Mirror: true, Note: note}))[0].Write(&want); err != nil || preview != want.String() {
		t.Errorf("the preview is not the library's cut file (%v)", err)
	}

	reply := a.postForm(jpegBytes(picture), append(settings, "output", "cat.svg")...).want(http.StatusOK)
	archive := must(zip.NewReader(bytes.NewReader(reply.body), int64(len(reply.body))))
	if got := reply.Header.Get("Content-Disposition"); got != "attachment; filename=cat.zip" || len(archive.File) != 2 {
		t.Errorf("%s holds %d files", got, len(archive.File))
	}
	if string(must(io.ReadAll(must(archive.Open("cat.svg"))))) != preview {
		t.Error("the download is not the preview")
	}
}

func TestGeneratorNamesTheSettingAtFault(t *testing.T) {
	a := start(t, Options{})
	for setting, value := range map[string]string{
		"pieces": "2.5", "size": "big", "seed": "-1", "kerf": "0.2", "min-width": "NaN", "style": "round", "outline": "file", "bed": "0x0x0", "columns": "1e30", "output": "a.exe",
	} {
		a.postForm(nil, setting, value).want(http.StatusUnprocessableEntity, `"setting":"`+setting+`"`)
	}
	a.postForm([]byte("no picture"), "output", "a.svg").want(http.StatusUnprocessableEntity, `"setting":"picture"`, "cat.jpg")
	a.postForm(nil, "output", "../a.svg").want(http.StatusBadRequest)
}

func TestBadRequestsGetPlainWords(t *testing.T) {
	a, blank := start(t, Options{}), jpegBytes(image.NewGray(image.Rect(0, 0, 300, 300)))
	const unmet = http.StatusUnprocessableEntity
	a.do("POST", "/api/sudoku?name=a.jpg", blank).want(unmet, "a.jpg: no sudoku found")
	a.do("POST", "/api/sudoku?name=a.jpg", sudokuPhoto()[:3000]).want(unmet, "a.jpg: ", "damaged")
	a.do("POST", "/api/sudoku?name=a.txt", []byte("123")).want(unmet, "a.txt: ")
	a.do("POST", "/api/sudoku", []byte(strings.Repeat(exampleGrid()+"\n", 101))).want(unmet, "over 100 puzzles")
	a.do("POST", "/api/sudoku/correct", []byte(`{"cell": 81}`)).want(http.StatusBadRequest, "0 to 80")
	a.do("POST", "/api/sudoku/correct", []byte(`{"cell": -1}`)).want(http.StatusBadRequest)
	a.do("POST", "/api/sudoku/correct", []byte(`{"digit": 10}`)).want(http.StatusBadRequest)
	a.do("POST", "/api/set?name=a.jpg", blank).want(unmet, "a.jpg: no SET cards found")
	a.do("POST", "/api/set", []byte{}).want(unmet, "the upload: ")
	a.do("POST", "/api/set/correct", []byte(`{"card": 5, "name": "none"}`)).want(unmet, "no card 6")
	a.do("POST", "/api/set/correct", []byte(`{"name": "4-blue"}`)).want(unmet)
	a.do("POST", "/api/generate", []byte("{}")).want(http.StatusBadRequest, "multipart")
	a.do("POST", "/api/done", nil).want(http.StatusConflict, "Ctrl-C")
}
