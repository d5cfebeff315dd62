package cards

import (
	_ "embed" // for the sheet
	"path/filepath"
	"runtime"
)

//go:embed sheet.json
var embeddedSheet []byte

// SheetPath returns the sheet's file among the sources, to edit and to watch while the game is being made.
func SheetPath() string {
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(source), "sheet.json")
}
