package nn

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
)

// A model file is, with little-endian numbers:
//
//	"PZNN", uint32 version, uint32 length of the Spec, the Spec as JSON,
//	float32 weights, uint32 CRC-32 of all that
const (
	magic       = "PZNN"
	fileVersion = 1
	headerSize  = len(magic) + 8
	maxSpecSize = 1 << 16

	// MaxFileSize bounds a model file, in bytes.
	MaxFileSize = headerSize + maxSpecSize + 4*maxValues + crc32.Size
)

var errDamaged = errors.New("the model file is damaged or cut short")

func unusable(cause error) error { return fmt.Errorf("the model file is unusable: %w", cause) }

// Encode returns the net as a model file.
func (n *Net) Encode() []byte { return encode(n.Spec, n.weights) }

// Decode reads a model file.
func Decode(data []byte) (*Net, error) {
	net := &Net{}
	var err error
	net.weights, err = decode(data, &net.Spec)
	if err != nil {
		return nil, err
	}
	net.stages, err = net.plan()
	if err != nil {
		return nil, unusable(err)
	}
	if len(net.weights) != net.stages[len(net.stages)-1].end() {
		return nil, errDamaged
	}
	return net, nil
}

func encode(spec any, weights []float32) []byte {
	text, _ := json.Marshal(spec) // strings and integers cannot fail
	data := binary.LittleEndian.AppendUint32([]byte(magic), fileVersion)
	data = binary.LittleEndian.AppendUint32(data, uint32(len(text)))
	data = append(data, text...)
	for _, w := range weights {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(w))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// decode fills in the spec that a model file holds, and returns its weights.
func decode(data []byte, spec any) ([]float32, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a puzzler model file")
	}
	end := len(data) - crc32.Size
	if end < headerSize {
		return nil, errDamaged
	}
	if version := binary.LittleEndian.Uint32(data[len(magic):]); version != fileVersion {
		return nil, fmt.Errorf("the model file has format %d, and this puzzler reads format %d; upgrade puzzler", version, fileVersion)
	}
	if binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, errDamaged
	}
	specSize, body := binary.LittleEndian.Uint32(data[len(magic)+4:]), data[headerSize:end]
	if specSize > maxSpecSize || int(specSize) > len(body) || json.Unmarshal(body[:specSize], spec) != nil {
		return nil, errDamaged
	}
	body = body[specSize:]
	if len(body)%4 != 0 {
		return nil, errDamaged
	}
	weights := make([]float32, len(body)/4)
	for i := range weights {
		weights[i] = math.Float32frombits(binary.LittleEndian.Uint32(body[4*i:]))
		if !(math.Abs(float64(weights[i])) <= math.MaxFloat32) {
			return nil, errors.New("the model file holds weights that are not numbers; train it again")
		}
	}
	return weights, nil
}
