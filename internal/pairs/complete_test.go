package pairs_test

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

const moduleRoot = "../.."

func TestEveryPublicInstructionHasARow(t *testing.T) {
	var inRows []string
	for _, r := range allRows() {
		inRows = append(inRows, r.function())
	}
	public := publicInstructions(t)
	for _, name := range public {
		assert.True(t, slices.Contains(inRows, name), "%s has no row: doc.go says how to add one", name)
	}
	for _, name := range inRows {
		assert.True(t, slices.Contains(public, name), "a row is named after %s, which is no public function", name)
	}
}

// publicInstructions returns the library's exported functions and methods whose result is an instruction.
func publicInstructions(t *testing.T) (names []string) {
	require.NoError(t, filepath.WalkDir(moduleRoot, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case path != moduleRoot && !isLibrary(entry.Name()):
			return filepath.SkipDir
		}
		for _, file := range parseSource(t, token.NewFileSet(), path) {
			for _, decl := range file.Decls {
				if f, ok := decl.(*ast.FuncDecl); ok && f.Name.IsExported() && returnsInstruction(f) {
					if receiver := receiverOf(f); receiver == "" || token.IsExported(receiver) {
						names = append(names, file.Name.Name+"."+receiver+f.Name.Name)
					}
				}
			}
		}
		return nil
	}))
	return names
}

func isLibrary(directory string) bool {
	others := []string{"internal", "testdata", "examples", "docs", "hosts", "node_modules"}
	return !slices.Contains(others, directory) && !strings.HasPrefix(directory, ".")
}

func parseSource(t *testing.T, positions *token.FileSet, directory string) (files []*ast.File) {
	entries, err := os.ReadDir(directory)
	require.NoError(t, err)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(positions, filepath.Join(directory, name), nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			files = append(files, file)
		}
	}
	return files
}

func returnsInstruction(f *ast.FuncDecl) bool {
	if f.Type.Results.NumFields() != 1 { // Task.Current only shows one
		return false
	}
	result := types.ExprString(f.Type.Results.List[0].Type)
	return result == "Instruction" || result == "wait.Instruction"
}

// receiverOf returns the name of a method's type and a dot, or "" for a function.
func receiverOf(f *ast.FuncDecl) string {
	if f.Recv == nil {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"), "[")
	return name + "."
}

func TestEveryKindIsRunByARow(t *testing.T) {
	run := map[instr.Kind]bool{}
	observed := func(opts ...co.Option) *world {
		w := newWorld(t, plainRate, opts...)
		hook.Of[*co.Task](w.s).Observe(hook.Started|hook.Waiting|hook.Held|hook.Entered|hook.Failed, func(e hook.Event[*co.Task]) {
			if e.Kind == hook.Failed {
				e.Step = e.Strand.Origin()
			}
			run[e.Step.Kind()] = true
		})
		return w
	}
	for _, r := range allRows() {
		_ = observed().begin(r).failure() // the matrix looks at that
		// A level inside an instruction has no event of its own, unless it is begun too deep.
		observed(co.MaxDepth(1), ignoringFailures()).begin(r)
	}
	// Two kinds are no public instruction: a trigger's rest in a skip, and the return from a nested coroutine into a pause.
	observed().begin(row{build: glide}, skippableBy(wait.Frame())).finish()
	observed().begin(row{build: func(w *world) wait.Instruction {
		return called(w, co.Call(func(co.Await) { w.stage.Pause() }))
	}})

	run[instr.KindWakeable] = true // only a program waits on one, and events show the program

	kinds := declaredKinds(t)
	require.Contains(t, kinds, instr.Instruction(wait.Frame()).Kind())
	for kind, name := range kinds {
		assert.True(t, run[kind], "no row runs instr.%s: doc.go says how to add one", name)
	}
}

// declaredKinds returns the constants of type instr.Kind, but for the two that mark the ends of the list.
func declaredKinds(t *testing.T) map[instr.Kind]string {
	positions := token.NewFileSet()
	config := types.Config{Error: func(error) {}} // the constants need none of the imports
	pkg, _ := config.Check("instr", positions, parseSource(t, positions, "../instr"), nil)
	kinds := map[instr.Kind]string{}
	for _, name := range pkg.Scope().Names() {
		c, ok := pkg.Scope().Lookup(name).(*types.Const)
		if ok && c.Type().String() == "instr.Kind" && name != "NoKind" && name != "KindCount" {
			value, _ := constant.Int64Val(c.Val())
			kinds[instr.Kind(value)] = name
		}
	}
	return kinds
}
