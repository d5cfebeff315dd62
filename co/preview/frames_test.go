package preview_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
)

// nextStill returns the frame and its pixels or its failure, or "" at the end of the run.
func nextStill(t *testing.T, r io.Reader) string {
	var header struct{ Frame, Width, Height, Bytes, JSONBytes uint32 }
	err := binary.Read(r, binary.LittleEndian, &header)
	if errors.Is(err, io.EOF) {
		return ""
	}
	require.NoError(t, err)
	body := make([]byte, header.Bytes)
	_, err = io.ReadFull(r, body)
	require.NoError(t, err)
	_, err = io.CopyN(io.Discard, r, int64(header.JSONBytes))
	require.NoError(t, err)
	if header.Width == 0 {
		return fmt.Sprintf("%d: %s", header.Frame, body)
	}
	return fmt.Sprintf("%d: %dx%d %v", header.Frame, header.Width, header.Height, body)
}

func TestARunOfFramesComesFromOneReplay(t *testing.T) {
	replays := 0
	h := preview.Handler(sceneOf(func(st *preview.Stage) {
		replays++
		frame := uint8(0)
		st.Start(co.Script(func(await co.Await) {
			for ; frame < 40; frame++ {
				await(wait.Frame())
			}
			await(wait.Fail(errors.New("the task")))
		}))
		st.Draw(func(dst *image.RGBA) error {
			if frame == 20 {
				panic("the picture")
			}
			copy(dst.Pix, []byte{frame, 0, 0, 255, 1, 2, 3, 255})
			return nil
		})
	}))
	run := get(h, "/?get=frames&scene=s&frames=50,0,10,20,30,40").Body
	assert.Equal(t, 1, replays)
	assert.Equal(t, "0: 2x1 [0 0 0 255 1 2 3 255]", nextStill(t, run))
	assert.Equal(t, "10: 2x1 [10 0 0 255 1 2 3 255]", nextStill(t, run))
	assert.Regexp(t, "^20: .*in Draw.*the picture", nextStill(t, run))
	assert.Equal(t, "30: 2x1 [30 0 0 255 1 2 3 255]", nextStill(t, run))
	assert.Regexp(t, "^40: .*the task", nextStill(t, run))
	assert.Regexp(t, "^50: .*the task", nextStill(t, run))
	assert.Empty(t, nextStill(t, run))
}

func TestARunsPixelsAreNotPremultiplied(t *testing.T) {
	h := preview.Handler(sceneOf(func(st *preview.Stage) {
		st.Draw(func(dst *image.RGBA) error {
			dst.Set(0, 0, color.NRGBA{R: 255, A: 51})
			return nil
		})
	}))
	assert.Equal(t, "0: 2x1 [255 0 0 51 0 0 0 0]", nextStill(t, get(h, "/?get=frames&scene=s&frames=0").Body))
}

func TestACleanUpThatFailsIsTheFailureOfARunsLastFrame(t *testing.T) {
	h := preview.Handler(sceneOf(func(st *preview.Stage) { st.Cleanup(func() { panic("the clean-up") }) }))
	run := get(h, "/?get=frames&scene=s&frames=0,1").Body
	assert.Regexp(t, "^0: 2x1", nextStill(t, run))
	assert.Regexp(t, "^1: .*the clean-up", nextStill(t, run))
}

func TestAFrameIsSentBeforeTheNextIsDrawn(t *testing.T) {
	mayDraw := make(chan struct{}, 1)
	server := httptest.NewServer(preview.Handler(sceneOf(func(st *preview.Stage) {
		st.Draw(func(*image.RGBA) error { <-mayDraw; return nil })
	})))
	defer server.Close()
	defer close(mayDraw)
	mayDraw <- struct{}{}
	reply, err := server.Client().Get(server.URL + "?get=frames&scene=s&frames=0,1")
	require.NoError(t, err)
	defer func() { assert.NoError(t, reply.Body.Close()) }()
	assert.Regexp(t, "^0: 2x1", nextStill(t, reply.Body))
}

// A stalledClient takes no bytes until it is let go.
type stalledClient struct {
	http.ResponseWriter
	stalled, letGo chan struct{}
}

func (c stalledClient) Write(p []byte) (int, error) {
	select {
	case c.stalled <- struct{}{}:
		<-c.letGo
	case <-c.letGo:
	}
	return len(p), nil
}

func TestAClientThatDoesNotReadItsRunHoldsUpNobody(t *testing.T) {
	h := preview.Handler(gauge)
	client, answered := stalledClient{httptest.NewRecorder(), make(chan struct{}), make(chan struct{})}, make(chan struct{})
	go func() {
		defer close(answered)
		h.ServeHTTP(client, httptest.NewRequest(http.MethodGet, "/?get=frames&scene=s&frames=0,1,2,3", nil))
	}()
	<-client.stalled
	assert.Regexp(t, "^5: 2x1", nextStill(t, get(h, "/?get=frames&scene=s&frames=5").Body))
	close(client.letGo)
	<-answered
}
