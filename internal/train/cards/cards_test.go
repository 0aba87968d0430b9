package cards

import (
	"testing"

	"puzzler/internal/nn"
)

func TestTrainingLowersTheLoss(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	var losses []float64
	_, err := Train(t.Context(), Options{Cards: 40, Tables: 1, Steps: 25, Progress: func(_ int, score nn.Score) { losses = append(losses, score.Loss) }})
	if err != nil || losses[24] > 0.7*losses[0] {
		t.Errorf("losses %.2f, error %v", losses, err)
	}
}
