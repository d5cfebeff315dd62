module github.com/coframe/coframe/coebiten

go 1.25.0

require (
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/coframe/coframe v0.0.0-20261231054151-234667dc140a
	github.com/stretchr/testify v1.12.1
)

require (
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/exp v0.0.0-20250620022241-b7579e27df2b // indirect
	golang.org/x/sync v0.22.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
)

// This applies only inside a clone. A game that imports coebiten gets the version above, which ./require-library moves.
replace github.com/coframe/coframe => ../
