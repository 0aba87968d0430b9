package scans

import (
	"encoding/json"
	"image"
	"path/filepath"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

// WritePhoto saves a picture from another simulator as Write saves pages. The answer gives its name.
func WritePhoto(dir string, img image.Image, truth Truth) error {
	scansDir, truthPath := filepath.Join(dir, "scans"), filepath.Join(dir, "truth.json")
	if err := removeEarlier(scansDir, truthPath); err != nil {
		return err
	}
	encoded, err := json.Marshal(truth)
	if err == nil {
		err = safefile.WriteBytes(truthPath, encoded)
	}
	if err != nil {
		return err
	}
	return picture.Save(filepath.Join(scansDir, truth.Pieces[0].File), img)
}
