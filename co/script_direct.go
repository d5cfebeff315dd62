package co

import (
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/coframe/coframe/internal/instr"
)

// To read the stack at each stop of a Script, even its top frames, costs BenchmarkGame 8%. But an await that the body
// calls directly is in no defer, and is always at one depth in the stack. Any other await of that body is deeper.
// So once a look at the stack has shown what that depth is, later stops of the body need only compare their own.

// An awaitSite is a Script's body, and how many bytes below the start of that Script an await is.
type awaitSite struct{ body, depth uintptr }

// deepestSite is the limit of the depths that are kept. If Go has moved the stack meanwhile, a depth is off by a
// multiple of the smallest stack's size. The limit is below that size, so that a direct await's wrong depth is refused.
const deepestSite = 1 << 10

// directSites holds the keys of sites that are direct. It is a cache for the whole process, so one site may displace another.
var directSites [251]atomic.Uint64

// stackAddress returns how far the stack has grown, which is downward.
//
//go:noinline
func stackAddress() uintptr {
	var local byte
	return uintptr(unsafe.Pointer(&local))
}

func siteOf(body func(Await), depth uintptr) awaitSite {
	return awaitSite{reflect.ValueOf(body).Pointer(), depth}
}

func (at awaitSite) key() uint64          { return uint64(at.body)*deepestSite + uint64(at.depth) }
func (at awaitSite) slot() *atomic.Uint64 { return &directSites[at.body%uintptr(len(directSites))] }

func (at awaitSite) isKnownDirect() bool {
	return at.depth < deepestSite && at.slot().Load() == at.key()
}

// noteIfDirect is given the return addresses of an await, and of its caller.
func (at awaitSite) noteIfDirect(caller, itsCaller uintptr) {
	name := func(pc uintptr) string { return runtime.FuncForPC(pc).Name() }
	// The names differ for a method value of an interface, which stands for many bodies.
	if at.depth < deepestSite && instr.InScript(name(itsCaller-1)) && name(caller-1) == strings.TrimSuffix(name(at.body), "-fm") {
		at.slot().Store(at.key())
	}
}
