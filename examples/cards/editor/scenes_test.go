package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/cards"
)

func get(t *testing.T, query string) string {
	reply := httptest.NewRecorder()
	preview.Editor(cards.SheetPath(), scenes...).ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/?"+query, nil))
	require.Equal(t, http.StatusOK, reply.Code, reply.Body.String())
	return reply.Body.String()
}

func TestEachScenePlaysToItsEndAndMoves(t *testing.T) {
	for _, s := range scenes {
		frame := "get=frame&scene=" + url.QueryEscape(s.Name) + "&t="
		assert.True(t, get(t, frame+"0") != get(t, frame+fmt.Sprint(s.Length.Seconds())), s.Name)
	}
}

func TestTheChoiceOfTargetChangesTheAttack(t *testing.T) {
	const frame = "get=frame&scene=Attack&t=1"
	assert.True(t, get(t, frame) != get(t, frame+"&choice.target=Bat"))
}

func TestAPlayersTapeIsAScene(t *testing.T) {
	dir := t.TempDir()
	game, err := cards.Open(cards.Options{Dir: dir, Speaker: func(string, []byte) func() { return func() {} }})
	require.NoError(t, err)
	for range 60 {
		require.NoError(t, game.Tick())
	}
	want := image.NewRGBA(image.Rect(0, 0, cards.Width, cards.Height))
	game.Draw(want)
	saved, err := os.ReadFile(filepath.Join(dir, "session.tape"))
	require.NoError(t, errors.Join(err, game.Close()))

	defer func(usual []preview.Scene) { scenes = usual }(scenes)
	scenes = append(scenes, tapeScene(saved))
	shown, err := png.Decode(strings.NewReader(get(t, "get=frame&scene=Replay&t=1")))
	require.NoError(t, err)
	got := image.NewRGBA(want.Rect)
	draw.Draw(got, got.Rect, shown, image.Point{}, draw.Src)
	assert.True(t, bytes.Equal(want.Pix, got.Pix))
}
