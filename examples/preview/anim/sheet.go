package anim

import (
	_ "embed" // for the sheet
	"path/filepath"
	"runtime"

	"github.com/coframe/coframe/wait/tune"
)

//go:embed sheet.json
var embedded []byte

// Sheet returns what the artist had saved when the game was built.
func Sheet() (*tune.Sheet, error) { return tune.Parse(embedded) }

// SheetPath returns the sheet's file among the sources, which is there to edit and watch while the game is being made.
func SheetPath() string {
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(source), "sheet.json")
}
