//go:build !wasm

package coframe_test

import (
	"encoding/json"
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

const module = "github.com/coframe/coframe/"

// A Go block is a whole program, which a text block with its output may follow; or an
// excerpt, under a comment that names its file; or declarations, which share a package with those of their page.
var goBlock = regexp.MustCompile("(?s)(?:<!-- from (\\S+) -->\n)?```go\n(.*?)```\n(?:\n```text\n(.*?)```)?")

// standIns are what the recipes need of the engines that this module does not depend on.
const standIns = `
var ebiten struct{ TPS func() int }
var rl struct {
	WindowShouldClose        func() bool
	GetFrameTime             func() float32
	BeginDrawing, EndDrawing func()
}
`

func withImports(code string) string {
	head := "package main\n"
	for _, path := range []string{
		"context", "fmt", "image", "image/draw", "log", "net/http", "os", "testing", "time",
		module + "co", module + "co/cotest", module + "co/preview", module + "wait", module + "wait/tween",
	} {
		if regexp.MustCompile(`[^.\w]` + filepath.Base(path) + `\.[A-Z]`).MatchString(code) {
			head += fmt.Sprintf("import %q\n", path)
		}
	}
	return head + code + standIns + "func main() {}\n"
}

func readText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// runGo runs the code as a program of this module, and returns what it prints.
func runGo(t *testing.T, code string) string {
	dir := t.TempDir()
	source, overlay := filepath.Join(dir, "main.go"), filepath.Join(dir, "overlay.json")
	mapping, err := json.Marshal(map[string]map[string]string{"Replace": {"docs/snippet/main.go": source}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(source, []byte(code), 0o600))
	require.NoError(t, os.WriteFile(overlay, mapping, 0o600))
	out, err := exec.Command("go", "run", "-overlay", overlay, "./docs/snippet").CombinedOutput()
	require.NoError(t, err, "%s\n%s", out, code)
	return string(out)
}

func TestTheDocsDoNotRot(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range append(pages, "README.md") {
		t.Run(page, func(t *testing.T) {
			text, declarations := readText(t, page), ""
			words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
			for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
				switch file, code, output := block[1], block[2], block[3]; {
				case file != "":
					assert.Contains(t, words(readText(t, file)), words(code))
				case strings.HasPrefix(code, "package main"):
					assert.Equal(t, output, runGo(t, code))
				default:
					declarations += code
				}
			}
			if declarations != "" {
				runGo(t, withImports(declarations))
			}
			for _, link := range regexp.MustCompile(`\]\(([\w./-]+)[)#]`).FindAllStringSubmatch(text, -1) {
				_, err := os.Stat(filepath.Join(filepath.Dir(page), link[1]))
				assert.NoError(t, err)
			}
		})
	}
}
