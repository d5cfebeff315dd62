package preview

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"time"
)

//go:embed page
var page embed.FS

// Handler serves a page on which to play, scrub and tune the scenes. It needs no network, and works under any path.
//
// A scene that fails, panics or breaks a limit shows its error on the page. The scenes' code never runs
// concurrently, and each replay is over, with its clean-ups, before its request is answered.
// The handler keeps no state, so tabs do not disturb each other, and it needs no closing.
func Handler(scenes ...Scene) http.Handler {
	h := &handler{run: fmt.Sprint(rand.Uint64()), turn: make(chan struct{}, 1)}
	for _, s := range scenes {
		if s.Name == "" {
			s.Name = "Scene"
		}
		for name, n := s.Name, 2; h.find(s.Name) >= 0; n++ {
			s.Name = fmt.Sprint(name, " ", n)
		}
		h.scenes = append(h.scenes, s)
	}
	return h
}

type handler struct {
	scenes []Scene
	run    string        // tells the page that the program has been restarted
	turn   chan struct{} // held while a scene's code runs
}

func (h *handler) find(name string) int {
	return slices.IndexFunc(h.scenes, func(s Scene) bool { return s.Name == name })
}

// ServeHTTP routes by the query and ignores the path, so it does not matter where the handler is mounted.
func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "preview: use GET", http.StatusMethodNotAllowed)
		return
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		http.Error(w, "preview: malformed address: "+err.Error(), http.StatusBadRequest)
		return
	}
	switch get := query.Get("get"); get {
	case "":
		serveFile(w, r, "index.html")
	case "scenes":
		h.serveScenes(w)
	case "timeline":
		h.serveScene(w, r, query, timelineReply)
	case "frame":
		h.serveScene(w, r, query, frameReply)
	case "gif":
		h.serveScene(w, r, query, gifReply)
	default:
		serveFile(w, r, get)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	content, err := page.ReadFile("page/" + name)
	if err != nil {
		http.Error(w, fmt.Sprintf("preview: malformed get=%q in the address: leave it out", name), http.StatusBadRequest)
		return
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func (h *handler) serveScenes(w http.ResponseWriter) {
	list := struct {
		Run    string   `json:"run"`
		Scenes []string `json:"scenes"`
		Eases  []string `json:"eases"`
	}{Run: h.run}
	for _, s := range h.scenes {
		list.Scenes = append(list.Scenes, s.Name)
	}
	for _, e := range eases {
		list.Eases = append(list.Eases, e.name)
	}
	_ = jsonReply(list)(w) // see serveScene
}

// A reply writes a response. It runs none of the scene's code, so a slow client holds up nobody.
type reply func(http.ResponseWriter) error

type replier func(context.Context, Scene, link) (reply, error)

func (h *handler) serveScene(w http.ResponseWriter, r *http.Request, query url.Values, prepare replier) {
	l, err := parseLink(query)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	i := h.find(query.Get("scene"))
	if i < 0 {
		http.Error(w, fmt.Sprintf("preview: there is no scene %q", query.Get("scene")), http.StatusNotFound)
		return
	}
	write, err := h.inTurn(r.Context(), h.scenes[i], l, prepare)
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	_ = write(w) // it fails only if the client has gone
}

func (h *handler) inTurn(ctx context.Context, scene Scene, l link, prepare replier) (reply, error) {
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return prepare(ctx, scene, l)
}

func jsonReply[T any](v T) reply {
	return func(w http.ResponseWriter) error {
		w.Header().Set("Content-Type", "application/json")
		return json.NewEncoder(w).Encode(v)
	}
}

func timelineReply(ctx context.Context, scene Scene, l link) (reply, error) {
	return jsonReply(recordTimeline(ctx, scene, l)), nil
}

func frameReply(ctx context.Context, scene Scene, l link) (reply, error) {
	var picture *image.RGBA
	_, err := replayScene(scene, l, func(r *replay) (err error) {
		if err = r.seek(ctx, min(l.frame, scene.lastFrame())); err == nil {
			picture, err = r.draw()
		}
		return err
	})
	return func(w http.ResponseWriter) error {
		w.Header().Set("Content-Type", "image/png")
		encoder := png.Encoder{CompressionLevel: png.NoCompression} // on loopback, bytes are cheaper than time
		return encoder.Encode(w, picture)
	}, scene.wrap(err)
}

func gifReply(ctx context.Context, scene Scene, l link) (reply, error) {
	film, err := recordGIF(ctx, scene, l)
	return func(w http.ResponseWriter) error {
		w.Header().Set("Content-Type", "image/gif")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": scene.Name + ".gif"}))
		return gif.EncodeAll(w, film)
	}, err
}
