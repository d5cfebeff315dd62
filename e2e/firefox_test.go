package e2e_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/websocket"

	"github.com/coframe/coframe/internal/child"
)

// A firefox is driven by WebDriver BiDi, which it speaks with no driver.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	sent   int
}

type object = map[string]any

func startFirefox(t *testing.T) *firefox {
	const origin = "http://localhost"
	profile := t.TempDir()
	child.Start(t, "firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", origin)
	var server struct {
		Port int `json:"ws_port"`
	}
	require.Eventually(t, func() bool {
		data, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return err == nil && json.Unmarshal(data, &server) == nil
	}, 2*patience, 100*time.Millisecond)
	socket, err := websocket.Dial(fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), "", origin)
	require.NoError(t, err)
	f := &firefox{t: t, socket: socket}
	f.call("session.new", object{"capabilities": object{}})
	t.Cleanup(func() { f.call("browser.close", object{}) })
	return f
}

type bidiResult struct {
	Context string
	Result  struct{ Value string }
}

func (f *firefox) call(method string, params object) bidiResult {
	f.t.Helper()
	f.sent++
	require.NoError(f.t, f.socket.SetDeadline(time.Now().Add(2*patience)))
	require.NoError(f.t, websocket.JSON.Send(f.socket, object{"id": f.sent, "method": method, "params": params}))
	var reply struct {
		Message string
		Result  bidiResult
	}
	require.NoError(f.t, websocket.JSON.Receive(f.socket, &reply))
	require.Empty(f.t, reply.Message, method)
	return reply.Result
}

// open returns the id of a new tab.
func (f *firefox) open(url string) string {
	id := f.call("browsingContext.create", object{"type": "tab"}).Context
	f.call("browsingContext.navigate", object{"context": id, "url": url, "wait": "complete"})
	return id
}

func (f *firefox) await(tab, expression, pattern string) (value string) {
	f.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		value = f.call("script.evaluate", object{"expression": "String(" + expression + ")", "target": object{"context": tab}, "awaitPromise": false}).Result.Value
		if regexp.MustCompile(pattern).MatchString(value) {
			return value
		}
		require.True(f.t, time.Now().Before(deadline), "%s is %q, not %s", expression, value, pattern)
	}
}

func (f *firefox) awaitText(tab, selector, pattern string) {
	f.t.Helper()
	f.await(tab, fmt.Sprintf("document.querySelector(%q).textContent", selector), pattern)
}

func (f *firefox) perform(tab, device string, actions ...object) {
	f.t.Helper()
	f.call("input.performActions", object{"context": tab, "actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func (f *firefox) click(tab, selector string) {
	f.t.Helper()
	var x, y int
	_, err := fmt.Sscan(f.await(tab, fmt.Sprintf("(r => `${Math.round(r.x + r.width / 2)} ${Math.round(r.y + r.height / 2)}`)"+
		"(document.querySelector(%q).getBoundingClientRect())", selector), `^[1-9]\d* \d+$`), &x, &y)
	require.NoError(f.t, err)
	f.perform(tab, "pointer", object{"type": "pointerMove", "x": x, "y": y}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f *firefox) press(tab, keys string) {
	f.t.Helper()
	for _, key := range keys {
		f.perform(tab, "key", object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
}

func TestAnAttackIsSlowedInFirefox(t *testing.T) {
	const backspace, enter = "\ue003", "\ue007"
	url, path := startCardsEditor(t)
	f := startFirefox(t)
	second, first := f.open(url), f.open(url)
	f.awaitText(first, `[data-id="sound slash"] output`, "ms$")
	f.await(first, `document.querySelector("#picture").width`, "^[1-9]")

	f.click(first, attackClip+".name")
	f.click(first, `[aria-label="Stretch"]`)
	f.press(first, backspace+backspace+backspace+"150"+enter)
	f.awaitText(first, attackClip+"output", "^1020 ms$")
	f.press(first, " ")
	f.await(first, `document.querySelector("#picture").dataset.frame > 30`, "true")
	f.press(first, " ")

	f.call("browsingContext.activate", object{"context": second})
	f.awaitText(second, attackClip+"output", "^1020 ms$")
	f.click(second, "#save")
	f.awaitText(second, "#file", "all saved")
	_, hit := playAttack(t, path)
	assert.Equal(t, 27, hit)
}
