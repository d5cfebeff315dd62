module example.com/game

go 1.23.0

require github.com/coframe/coframe v0.0.0

require (
	github.com/hajimehoshi/ebiten/v2 v2.0.0
	golang.org/x/exp v0.0.0-20250620022241-b7579e27df2b // indirect
)

replace github.com/coframe/coframe => ../..

replace github.com/hajimehoshi/ebiten/v2 => ./ebiten
