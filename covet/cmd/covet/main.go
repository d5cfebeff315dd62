// Covet reports mistakes in code that uses coframe. Run it alone, or through go vet:
//
//	covet ./...
//	covet -fix ./...
//	go vet -vettool="$(which covet)" ./...
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/coframe/coframe/covet"
)

func main() { singlechecker.Main(covet.Analyzer) }
