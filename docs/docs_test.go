//go:build !wasm

package docs_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/coframe/coframe/"
	root   = ".."
)

// A Go block is a whole program, which a text block with its output may follow; or an
// excerpt, under a comment that names its file; or declarations, which share a package with those of their page.
var goBlock = regexp.MustCompile("(?s)(?:<!-- from (\\S+) -->\n)?```go\n(.*?)```\n(?:\n```text\n(.*?)```)?")

var covet = flag.String("covet", "", "also check the manual's code with the covet program at this path")

var (
	testFunction = regexp.MustCompile(`(?m)^func ((?:Test|Example)\w*)\(`)
	link         = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
)

// surroundings are what the pages use and do not show: a file to embed, and raylib, on which this module does not depend.
const surroundings = `
var sheetFile = []byte(` + "`" + `{"durations": {"chest/rest": "2s"}}` + "`" + `)

var rl struct {
	WindowShouldClose        func() bool
	GetFrameTime             func() float32
	BeginDrawing, EndDrawing func()
}
`

func withImports(code string) string {
	head := "package game\n"
	for _, path := range []string{
		"bufio", "bytes", "context", "encoding/json", "errors", "fmt", "image", "image/color", "image/draw", "io", "iter", "log",
		"maps", "math", "math/rand/v2", "net/http", "os", "slices", "strings", "testing", "time",
		module + "co", module + "co/anim", module + "co/cotest", module + "co/cotrace", module + "co/preview", module + "co/session", module + "co/tape",
		module + "wait", module + "wait/save", module + "wait/tune", module + "wait/tween",
	} {
		name := filepath.Base(strings.TrimSuffix(path, "/v2"))
		if regexp.MustCompile(`(?m)^(.*[^./\w])?` + name + `\.[A-Z]`).MatchString(withoutComments(code)) {
			head += fmt.Sprintf("import %q\n", path)
		}
	}
	return head + code + surroundings
}

func withoutComments(code string) string {
	return regexp.MustCompile(`(?m)(^|\s)//.*`).ReplaceAllString(code, "")
}

// readText returns a file with the line ends that it was committed with, whatever the checkout has made of them.
func readText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// buildAndRun has a go command build the code as a file of this module, and returns what the program prints.
func buildAndRun(t *testing.T, code, file string, build []string, args ...string) string {
	dir := t.TempDir()
	source, overlay, program := filepath.Join(dir, file), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "program.exe")
	mapping, err := json.Marshal(map[string]map[string]string{"Replace": {"game/" + file: source}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(source, []byte(code), 0o600))
	require.NoError(t, os.WriteFile(overlay, mapping, 0o600))
	out, err := exec.Command("go", append(build, "-ldflags=-s -w", "-overlay", overlay, "-o", program, "./game")...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	if *covet != "" {
		out, err = exec.Command(*covet, source).CombinedOutput()
		assert.NoError(t, err, "%s", out)
	}
	out, err = exec.Command(program, args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func forEachPage(t *testing.T, check func(t *testing.T, page, text string)) {
	pages, err := filepath.Glob("*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			check(t, page, readText(t, page))
		})
	}
}

func TestTheCodeInTheManualRuns(t *testing.T) {
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	forEachPage(t, func(t *testing.T, _, text string) {
		declarations := ""
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			switch file, code, output := block[1], block[2], block[3]; {
			case file != "":
				assert.Contains(t, words(readText(t, filepath.Join(root, file))), words(code))
			case strings.HasPrefix(code, "package main"):
				assert.Equal(t, output, buildAndRun(t, code, "main.go", []string{"build"}))
			default:
				declarations += "//line game.go:1\n" + code // so that a reader can find a line that the output names
			}
		}
		if declarations == "" {
			return
		}
		report := buildAndRun(t, withImports(declarations), "game_test.go", []string{"test", "-c", "-vet=off"}, "-test.v")
		for _, name := range testFunction.FindAllStringSubmatch(declarations, -1) {
			assert.Contains(t, report, "--- PASS: "+name[1]+" ")
		}
	})
}

func TestTheLinksInTheManualLeadSomewhere(t *testing.T) {
	forEachPage(t, func(t *testing.T, page, text string) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target, anchor := filepath.Join(filepath.Dir(page), match[1]), match[2]
			if match[1] == "" {
				target = page
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err) && anchor != "" {
				heading := regexp.MustCompile(`(?mi)^#+ ` + strings.ReplaceAll(anchor, "-", ",?[ -]") + `$`)
				assert.True(t, heading.MatchString(readText(t, target)), "%s has no heading %s", target, anchor)
			}
		}
	})
}
