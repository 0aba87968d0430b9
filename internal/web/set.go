package web

import (
	"errors"
	"fmt"
	"net/http"

	"puzzler/internal/picture"
	"puzzler/internal/setjson"
	"puzzler/setgame"
)

func (s *Server) readSet(r *http.Request) (any, error) {
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		img, err := picture.Decode(name, data)
		if err != nil {
			return nil, err
		}
		read, err := setgame.Read(r.Context(), img, setgame.Options{})
		if errors.Is(err, setgame.ErrNoCards) {
			return nil, fmt.Errorf("%s: %w; %s", name, err, setjson.NoCardsAdvice)
		} else if err != nil {
			return nil, err
		}
		shown, err := photoOf(img)
		return map[string]any{"photo": shown, "table": setjson.Of(read)}, err
	})
}

func correctSet(r *http.Request) (any, error) {
	var request struct {
		Table setjson.Table `json:"table"`
		Card  int           `json:"card"`
		Name  string        `json:"name"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	before, err := request.Table.Parse()
	if err != nil {
		return nil, err
	}
	named, err := setjson.ParseCorrection(request.Name)
	if err != nil {
		return nil, err
	}
	after, err := before.Corrected(map[int]setgame.Card{request.Card: named})
	if err != nil {
		return nil, err
	}
	return setjson.Of(after), nil
}
