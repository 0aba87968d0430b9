package nn

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var smallSpec = Spec{
	Kind:   "test",
	Input:  Shape{8, 4, 1},
	Layers: []Layer{{3, 16, true}, {5, 5, false}, {1, 16, true}, {0, 17, false}},
	Heads:  []int{2, 3},
}

func noise(random *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

func mustNew(tb testing.TB, spec Spec) *Net {
	tb.Helper()
	net, err := New(spec, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return net
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		rows, depth, width := 1+random.IntN(20), 1+random.IntN(20), 1+random.IntN(50)
		a := rowMajor(noise(random, rows*depth+1)[1:], rows, depth) // unaligned
		if random.IntN(2) == 0 {
			a = rowMajor(a.values, depth, rows).transposed()
		}
		b, got := noise(random, depth*width), noise(random, rows*width+1)
		want := slices.Clone(got)
		mulAdd(got[:rows*width], a, b, width)
		mulAddGo(want, a, b, width, 0)
		if !slices.EqualFunc(got, want, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-4 }) {
			t.Fatalf("mulAdd differs at %dx%dx%d", rows, depth, width)
		}

		x, y, out, twin := noise(random, width), noise(random, width), noise(random, width), noise(random, width)
		rectify(out, x, y)
		rectifyGo(twin, x, y)
		route(got[:width], b, x, out)
		routeGo(want[:width], b, x, out)
		if !slices.Equal(out, twin) || !slices.Equal(got[:width], want[:width]) {
			t.Fatalf("rectify or route differs at length %d", width)
		}
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	net := mustNew(t, smallSpec)
	random := rand.New(rand.NewPCG(2, 2))
	for i, v := range noise(random, len(net.weights)) {
		net.weights[i] += v / 50 // biases of zero would sit on the ReLU's kink
	}
	example := Example{Input: noise(random, net.Input.Len()), Labels: []int{1, 2}}
	mirrored := make([]float32, len(net.weights))
	net.mirror(mirrored)
	analytic, probe := newLearner(net), newLearner(net)
	analytic.learn(&example, mirrored, 0)
	for layer, s := range net.stages {
		var miss, size float64
		for i := s.offset; i < s.end(); i++ {
			const step = 1e-3
			w := net.weights[i]
			net.weights[i] = w + step
			above, _ := probe.learn(&example, mirrored, 0)
			net.weights[i] = w - step
			below, _ := probe.learn(&example, mirrored, 0)
			net.weights[i] = w
			numeric := (above - below) / (2 * step)
			miss += math.Abs(numeric - float64(analytic.gradient[i]))
			size += math.Abs(numeric)
		}
		if !(miss/size < 0.01) {
			t.Errorf("layer %d: relative gradient error %g", layer, miss/size)
		}
	}
}

// trainHalves teaches a net which half of its input is brighter.
func trainHalves(t *testing.T) (*Net, Score) {
	t.Helper()
	net := mustNew(t, smallSpec)
	const steps = 150
	trainer := NewTrainer(net, Schedule{Steps: steps, Rate: 0.005, WeightDecay: 0.01, Smoothing: 0.01})
	random := rand.New(rand.NewPCG(3, 3))
	var score Score
	for range steps {
		batch := make([]Example, 30)
		for i := range batch {
			batch[i] = Example{Input: noise(random, 32), Labels: []int{i % 2, Unlabelled}}
			for j := range 16 {
				batch[i].Input[i%2*16+j] += 2
			}
		}
		score = trainer.Step(batch)
	}
	return net, score
}

func TestTrainingLearnsTheSameOnAnyCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, score := trainHalves(t)
	if score.Accuracy < 0.95 || score.Loss > 0.1 {
		t.Errorf("after training: %+v", score)
	}
	runtime.GOMAXPROCS(3)
	if three, _ := trainHalves(t); !bytes.Equal(one.Encode(), three.Encode()) {
		t.Error("the weights depend on the number of cores")
	}
}

func TestFormatOneStillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.model")
	if err != nil {
		t.Fatal(err)
	}
	net, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	for half := range 2 {
		input := make([]float32, 32)
		for j := range 16 {
			input[half*16+j] = 2
		}
		if got := net.NewRunner().Predict(input)[0]; got[half] < 0.9 {
			t.Errorf("bright half %d read as %v", half, got)
		}
	}
}

func sealed(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(data), crc32.ChecksumIEEE(data))
}

func TestDecodeNamesTheFault(t *testing.T) {
	good := mustNew(t, smallSpec).Encode()
	body := good[:len(good)-4]
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"not a puzzler model", []byte("hello")},
		{"cut short", good[:len(good)/2]},
		{"cut short", sealed(body[:len(body)-4])},
		{"upgrade", slices.Concat(good[:4], []byte{2}, good[5:])},
		{"unusable", sealed(bytes.Replace(body, []byte(`"Width":8`), []byte(`"Width":7`), 1))},
		{"not numbers", sealed(slices.Concat(body[:len(body)-4], []byte{0, 0, 0xc0, 0x7f}))},
	} {
		if _, err := Decode(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	tiny := mustNew(f, Spec{Input: Shape{2, 2, 1}, Layers: []Layer{{3, 2, true}}, Heads: []int{2}}).Encode()
	f.Add(tiny[:len(tiny)-4])
	f.Fuzz(func(t *testing.T, data []byte) {
		net, err := Decode(sealed(data)) // a right checksum lets the fuzzer reach the rest
		if err != nil {
			return
		}
		if heads := net.NewRunner().Predict(make([]float32, net.Input.Len())); len(heads) != len(net.Heads) {
			t.Errorf("%d heads from %v", len(heads), net.Spec)
		}
		if again, err := Decode(net.Encode()); err != nil || !slices.Equal(again.weights, net.weights) {
			t.Errorf("the model does not survive saving: %v", err)
		}
	})
}

func BenchmarkMulAdd(b *testing.B) {
	const rows, depth, width = 256, 144, 32
	random := rand.New(rand.NewPCG(4, 4))
	left, right := rowMajor(noise(random, rows*depth), rows, depth), noise(random, depth*width)
	sums := make([]float32, rows*width)
	run := func(multiply func()) func(*testing.B) {
		return func(b *testing.B) {
			b.Helper()
			for b.Loop() {
				multiply()
			}
			b.ReportMetric(2*rows*depth*width*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		}
	}
	b.Run("kernel", run(func() { mulAdd(sums, left, right, width) }))
	b.Run("portable", run(func() { mulAddGo(sums, left, right, width, 0) }))
}
