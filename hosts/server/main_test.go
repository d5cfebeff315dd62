package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRoomsTimeOutTurnsAndOutliveAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // Run's real time is virtual here
		s := &server{turnTime: 30 * time.Second}
		routes := s.routes(t.Context())
		call := func(method, path string) string {
			w := httptest.NewRecorder()
			routes.ServeHTTP(w, httptest.NewRequest(method, "/rooms/"+path, nil))
			return w.Body.String()
		}
		call("POST", "a/take/0/3")
		call("POST", "a/take/0/3")
		call("POST", "a/roll/0")
		time.Sleep(31 * time.Second)
		assert.Equal(t, `player 0 takes 3 and leaves 7
die failed
player 1 is too slow
player 1 takes 1 and leaves 6
player 0 takes 2 and leaves 4
`, call("POST", "a/take/0/2"))
		assert.Empty(t, call("GET", "b"))
		assert.Contains(t, call("POST", "a/roll/x"), "whole numbers")

		s.open.Wait()
		assert.Empty(t, s.rooms)
	})
}

func TestOverHTTP(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s := &server{turnTime: time.Hour}
	web := httptest.NewServer(s.routes(ctx))
	defer s.open.Wait()
	defer stop()
	defer web.Close()

	reply, err := http.Post(web.URL+"/rooms/attic/take/0/2", "", strings.NewReader(""))
	require.NoError(t, err)
	story, err := io.ReadAll(reply.Body)
	require.NoError(t, err)
	require.NoError(t, reply.Body.Close())
	assert.Equal(t, "player 0 takes 2 and leaves 8\n", string(story))
}
