package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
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
