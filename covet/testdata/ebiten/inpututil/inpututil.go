package inpututil

import "github.com/hajimehoshi/ebiten/v2"

func IsKeyJustPressed(ebiten.Key) bool                     { return false }
func IsKeyJustReleased(ebiten.Key) bool                    { return false }
func AppendJustPressedKeys(keys []ebiten.Key) []ebiten.Key { return keys }
