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

// Encode returns the net as a model file.
func (n *Net) Encode() []byte {
	spec, _ := json.Marshal(n.Spec) // strings and integers cannot fail
	data := binary.LittleEndian.AppendUint32([]byte(magic), fileVersion)
	data = binary.LittleEndian.AppendUint32(data, uint32(len(spec)))
	data = append(data, spec...)
	for _, w := range n.weights {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(w))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Decode reads a model file.
func Decode(data []byte) (*Net, error) {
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
	net := &Net{}
	if specSize > maxSpecSize || int(specSize) > len(body) || json.Unmarshal(body[:specSize], &net.Spec) != nil {
		return nil, errDamaged
	}
	var err error
	if net.stages, err = net.plan(); err != nil {
		return nil, fmt.Errorf("the model file is unusable: %w", err)
	}
	body = body[specSize:]
	if len(body) != 4*net.stages[len(net.stages)-1].end() {
		return nil, errDamaged
	}
	net.weights = make([]float32, len(body)/4)
	for i := range net.weights {
		w := math.Float32frombits(binary.LittleEndian.Uint32(body[4*i:]))
		if !(math.Abs(float64(w)) <= math.MaxFloat32) {
			return nil, errors.New("the model file holds weights that are not numbers; train it again")
		}
		net.weights[i] = w
	}
	return net, nil
}
