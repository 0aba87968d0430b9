package nn

import "sync"

// Unlabelled is the label of a head that an example says nothing about.
const Unlabelled = -1

// shards is how many parts a batch is cut into. It is fixed, and their
// gradients are added in order, so the result does not depend on the cores.
const shards = 4

// Example is one input with the right class for each head.
type Example struct {
	Input  []float32
	Labels []int
}

// Score is a batch's mean cross-entropy, and the share of its examples with every head right.
type Score struct{ Loss, Accuracy float64 }

// Trainer changes a net's weights by AdamW with a cosine schedule.
type Trainer struct {
	net       *Net
	optimiser *optimiser
	learners  [shards]*learner
	mirrored  []float32
}

// NewTrainer starts a run. The net must not be used elsewhere during a Step.
func NewTrainer(net *Net, schedule Schedule) *Trainer {
	t := &Trainer{net: net, optimiser: newOptimiser(net.weights, schedule), mirrored: make([]float32, len(net.weights))}
	for i := range t.learners {
		t.learners[i] = newLearner(net)
		t.optimiser.gradients = append(t.optimiser.gradients, t.learners[i].gradient)
	}
	return t
}

// Step learns from one batch, and returns how the net did on it beforehand.
func (t *Trainer) Step(batch []Example) Score {
	if len(batch) == 0 {
		return Score{}
	}
	t.net.mirror(t.mirrored)
	var totals [shards]Score
	var group sync.WaitGroup
	for shard, l := range t.learners {
		group.Go(func() {
			clear(l.gradient)
			for i := shard; i < len(batch); i += shards {
				loss, right := l.learn(&batch[i], t.mirrored, float32(t.optimiser.schedule.Smoothing))
				totals[shard].Loss += loss
				if right {
					totals[shard].Accuracy++
				}
			}
		})
	}
	group.Wait()
	t.optimiser.update(len(batch))
	var mean Score
	for _, total := range totals {
		mean.Loss += total.Loss / float64(len(batch))
		mean.Accuracy += total.Accuracy / float64(len(batch))
	}
	return mean
}
