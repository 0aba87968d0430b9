package pieces

import "testing"

func TestAShortRunLowersTheLoss(t *testing.T) {
	if testing.Short() {
		t.Skip("left out under -short")
	}
	var losses []float64
	_, err := Train(t.Context(), Options{Scenes: 2, Steps: 8, Seed: 2, Progress: func(_ int, each []float64) { losses = append(losses, each[0]+each[1]+each[2]+each[3]) }})
	if err != nil || len(losses) != 8 || !(losses[7] < losses[0]) {
		t.Errorf("losses %.2f: %v", losses, err)
	}
}
