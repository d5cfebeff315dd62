// Package ebiten stands in for Ebitengine, which needs cgo and a window system to compile.
package ebiten

type Key int

const (
	KeyEnter Key = iota
	KeySpace
)

func IsKeyPressed(Key) bool { return false }
