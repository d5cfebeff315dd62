package owners

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// A Variable is what a motion writes. It is known by its address and its size, so a colour is distinct from its first channel.
type Variable struct {
	at   unsafe.Pointer
	size uintptr
}

// Of returns the variable *p.
func Of[T any](p *T) Variable { return Variable{unsafe.Pointer(p), unsafe.Sizeof(*p)} }

// Half returns the first or the second half of v, which is the X or the Y of a point.
func (v Variable) Half(i int) Variable {
	size := v.size / 2
	return Variable{unsafe.Add(v.at, uintptr(i)*size), size}
}

// sizeBits is how many bits of a key hold the size. The rest hold the address.
const sizeBits = 8

// key is never 0. It stays the same while the variable is claimed, since Go does not move what is on the heap.
func (v Variable) key() uint64 {
	return uint64(uintptr(v.at))<<sizeBits | uint64(min(v.size, 1<<sizeBits-1))
}

// Load returns the bits of a variable that is a number or a colour.
func (v Variable) Load() uint64 {
	switch b := unsafe.Slice((*byte)(v.at), v.size); v.size {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(binary.NativeEndian.Uint16(b))
	case 4:
		return uint64(binary.NativeEndian.Uint32(b))
	default:
		return binary.NativeEndian.Uint64(b)
	}
}

// Store undoes Load.
func (v Variable) Store(bits uint64) {
	switch b := unsafe.Slice((*byte)(v.at), v.size); v.size {
	case 1:
		b[0] = byte(bits)
	case 2:
		binary.NativeEndian.PutUint16(b, uint16(bits))
	case 4:
		binary.NativeEndian.PutUint32(b, uint32(bits))
	default:
		binary.NativeEndian.PutUint64(b, bits)
	}
}

// A Destination is the value on which a motion leaves a variable.
// The zero value is that of a motion whose target moves, and is unlike every other.
type Destination struct {
	known bool
	bits  uint64
	value reflect.Value
}

// EndsOn returns the destination of a number or a colour. All motions must give one value the same bits.
func EndsOn(bits uint64) Destination { return Destination{known: true, bits: bits} }

// EndsOnValue returns the destination of a variable of any other type.
func EndsOnValue(v reflect.Value) Destination { return Destination{known: true, value: v} }

func (d Destination) equals(other Destination) bool {
	if d.value.IsValid() && other.value.IsValid() {
		return reflect.DeepEqual(d.value.Interface(), other.value.Interface())
	}
	return d.known && d == other
}
