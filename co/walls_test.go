//go:build !wasm

package co_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// builtIn are the kinds that the core may name. core_strand.go says why.
var builtIn = []string{
	"KindCount", "KindFrame", "KindTimer", "KindMotion", "KindAll", "KindRace", "KindTimeout", "KindSkippable",
	"KindFor", "KindMachine", "KindProgram",
}

func parseFiles(t *testing.T, patterns ...string) map[string]*ast.File {
	files := map[string]*ast.File{}
	for _, pattern := range patterns {
		names, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			if !strings.HasSuffix(name, "_test.go") {
				files[name], err = parser.ParseFile(token.NewFileSet(), name, nil, 0)
				require.NoError(t, err)
			}
		}
	}
	return files
}

// declared returns a file's types, functions and variables, and the methods that it adds to the core's own types.
func declared(file *ast.File) (names []string) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Recv == nil || slices.ContainsFunc(identifiers(d.Recv), func(name string) bool {
				return slices.Contains([]string{"Scheduler", "Group", "Task", "strand"}, name)
			}) {
				names = append(names, d.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					names = append(names, spec.Names[0].Name)
				}
			}
		}
	}
	return names
}

func identifiers(node ast.Node) (names []string) {
	ast.Inspect(node, func(n ast.Node) bool {
		if identifier, ok := n.(*ast.Ident); ok {
			names = append(names, identifier.Name)
		}
		return true
	})
	return names
}

func TestTheCoreKnowsOtherKindsOnlyThroughTheTable(t *testing.T) {
	outside := []string{"progress"}
	for _, file := range parseFiles(t, "wait_*.go", "level_*.go", "steps.go", "bookmark.go") {
		outside = append(outside, declared(file)...)
	}
	for name, file := range parseFiles(t, "core_*.go") {
		for _, used := range identifiers(file) {
			isOtherKind := strings.HasPrefix(used, "Kind") && used != "Kind" && !slices.Contains(builtIn, used)
			assert.False(t, isOtherKind || slices.Contains(outside, used), "%s uses %s", name, used)
		}
	}
}

// coreMayUse lists, by file, the functions that the core calls in what serves replays and debugging. Moving those files
// to other packages would only move this coupling, so it is kept in sight here. Think twice before you add to it.
var coreMayUse = map[string][]string{
	"debug_hook.go":         {"describeIn", "emit", "emitEvent", "emitFor", "emitSwitch", "newEvent", "watches"},
	"debug_labels.go":       {"labelsOf"},
	"debug_place.go":        {"whereItFailed"},
	"debug_stall.go":        {"enter", "leave"},
	"replay_fingerprint.go": {"addEnd", "addProgram", "addWait"},
	"replay_guard.go":       {"callRepeatable"},
	"replay_tape.go":        {"applyDeferred"},
}

func TestTheCoreCallsIntoReplaysAndDebuggingOnlyAsListed(t *testing.T) {
	positions, files := token.NewFileSet(), []*ast.File{}
	for name := range parseFiles(t, "*.go") {
		file, err := parser.ParseFile(positions, name, nil, 0)
		require.NoError(t, err)
		files = append(files, file)
	}
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Error: func(error) {}} // the package's own functions need none of its imports
	_, _ = config.Check("co", positions, files, &info)

	used := map[string][]string{}
	for identifier, object := range info.Uses {
		from, to := positions.Position(identifier.Pos()).Filename, positions.Position(object.Pos()).Filename
		_, isFunction := object.(*types.Func)
		if isFunction && strings.HasPrefix(from, "core_") && (strings.HasPrefix(to, "replay_") || strings.HasPrefix(to, "debug_")) {
			used[to] = slices.Compact(slices.Sorted(slices.Values(append(used[to], object.Name()))))
		}
	}
	assert.Equal(t, coreMayUse, used)
}

func TestNoFileHasAnInitFunction(t *testing.T) {
	for name, file := range parseFiles(t, "*.go") {
		assert.NotContains(t, declared(file), "init", name)
	}
}
