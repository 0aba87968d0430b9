package nn

import (
	"math"
	"sync"
)

// Unlabelled is the label of a head that an example says nothing about.
const Unlabelled = -1

const (
	// shards is how many parts a batch is cut into. It is fixed, and their
	// gradients are added in order, so the result does not depend on the cores.
	shards = 4

	momentumDecay = 0.9
	varianceDecay = 0.99
	adamEpsilon   = 1e-8
	warmUp        = 0.03 // share of the run over which the rate climbs to its peak
)

// Example is one input with the right class for each head.
type Example struct {
	Input  []float32
	Labels []int
}

// Schedule sets up a training run.
type Schedule struct {
	Steps       int     // length of the run, over which the rate falls to zero
	Rate        float64 // peak learning rate; 0.002 suits most nets
	WeightDecay float64 // share of each weight removed per unit of rate
	Smoothing   float64 // probability spread over all classes, against overconfidence
}

// Score is a batch's mean cross-entropy, and the share of its examples with every head right.
type Score struct{ Loss, Accuracy float64 }

// Trainer changes a net's weights by AdamW with a cosine schedule.
type Trainer struct {
	net                          *Net
	schedule                     Schedule
	step                         int
	learners                     [shards]*learner
	mirrored, momentum, variance []float32
}

// NewTrainer starts a run. The net must not be used elsewhere during a Step.
func NewTrainer(net *Net, schedule Schedule) *Trainer {
	size := len(net.weights)
	t := &Trainer{
		net: net, schedule: schedule,
		mirrored: make([]float32, size), momentum: make([]float32, size), variance: make([]float32, size),
	}
	for i := range t.learners {
		t.learners[i] = newLearner(net)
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
				loss, right := l.learn(&batch[i], t.mirrored, float32(t.schedule.Smoothing))
				totals[shard].Loss += loss
				if right {
					totals[shard].Accuracy++
				}
			}
		})
	}
	group.Wait()
	t.update(len(batch))
	var mean Score
	for _, total := range totals {
		mean.Loss += total.Loss / float64(len(batch))
		mean.Accuracy += total.Accuracy / float64(len(batch))
	}
	return mean
}

func (t *Trainer) rate() float64 {
	done := min(1, (float64(t.step)-0.5)/float64(max(1, t.schedule.Steps)))
	return t.schedule.Rate * min(1, done/warmUp) * (1 + math.Cos(math.Pi*done)) / 2
}

func (t *Trainer) update(examples int) {
	t.step++
	age := float64(t.step)
	unbias := math.Sqrt(1-math.Pow(varianceDecay, age)) / (1 - math.Pow(momentumDecay, age))
	stride, keep := float32(t.rate()*unbias), float32(1-t.rate()*t.schedule.WeightDecay)
	// A gradient is never quite zero, or a dead unit's averages would decay into slow denormals.
	const floor = 1e-15
	share := 1 / float32(examples)
	for i, w := range t.net.weights {
		var g float32
		for _, l := range &t.learners {
			g += l.gradient[i]
		}
		g = g*share + floor
		m := momentumDecay*t.momentum[i] + (1-momentumDecay)*g
		v := varianceDecay*t.variance[i] + (1-varianceDecay)*g*g
		t.momentum[i], t.variance[i] = m, v
		t.net.weights[i] = w*keep - stride*m/(float32(math.Sqrt(float64(v)))+adamEpsilon)
	}
}
