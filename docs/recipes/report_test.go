package recipes

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/wait"
)

func newReportingScheduler(patience time.Duration) (*co.Scheduler, http.HandlerFunc) {
	var stall atomic.Value
	s := co.New(co.OnStall(patience, func(report string) { stall.Store(report) }))
	recorder := cotrace.Start(s, 10_000)
	return s, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		answer := make(chan string, 1)
		s.Post(func() { // only the scheduler's owner may read the recorder
			var report strings.Builder
			_ = recorder.WriteReport(&report)
			answer <- report.String()
		})
		select {
		case report := <-answer:
			_, _ = fmt.Fprint(w, report)
		case <-time.After(2 * patience):
			w.WriteHeader(http.StatusServiceUnavailable)
			_, _ = fmt.Fprintf(w, "No tick has answered. The last stall was:\n%v", stall.Load())
		}
	}
}

func TestAReportIsServedWhileTheRoomRunsAndWhileItIsStuck(t *testing.T) {
	s, handler := newReportingScheduler(300 * time.Millisecond)
	get := func() *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		handler(response, httptest.NewRequest(http.MethodGet, "/report", nil))
		return response
	}
	var jam co.Signal
	stuck, freed, ended := make(chan bool), make(chan bool), make(chan error)
	s.Play(wait.Sequence(jam.Named("jam").UntilFired(), wait.Do(func() { stuck <- true; <-freed }))).Named("dealer")
	go func() { ended <- s.Run(context.Background(), time.Millisecond) }()
	assert.Contains(t, get().Body.String(), `task "dealer": Signal("jam").UntilFired()`)

	s.Post(jam.Fire)
	<-stuck
	response := get()
	close(freed)
	require.NoError(t, <-ended)
	require.NoError(t, s.Close())
	assert.Equal(t, http.StatusServiceUnavailable, response.Code)
	assert.Contains(t, response.Body.String(), `running: task "dealer"`)
}
