package preview

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/sheet"
)

// The page's script is made from web/src, which needs Node. Nothing else does.
//go:generate npm --prefix web run generate

//go:embed page
var page embed.FS

// maxQuerySize has room for the largest sheet, with every byte escaped.
const maxQuerySize = 3 * sheet.MaxSize

// Handler serves a page on which to play, scrub and tune the scenes. It needs no network, and works under any path.
// It writes nothing: what the viewer tunes is kept in a link. To save that for the game, use [Editor].
//
// A scene that fails, panics or breaks a limit shows its error on the page. The scenes' code never runs
// concurrently, and each replay is over, with its clean-ups, before the answer to its request ends.
// The handler keeps no state but an open [Stage.Replay], so tabs do not disturb each other, and it needs no closing.
func Handler(scenes ...Scene) http.Handler { return newHandler(scenes) }

type handler struct {
	scenes []Scene
	run    string // tells the page that the program has been restarted
	lock   *sceneLock
	file   *sheetFile // nil unless it is an Editor
}

func newHandler(scenes []Scene) *handler {
	h := &handler{run: fmt.Sprint(rand.Uint64()), lock: newSceneLock()}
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

func (h *handler) find(name string) int {
	return slices.IndexFunc(h.scenes, func(s Scene) bool { return s.Name == name })
}

// ServeHTTP routes by the query and ignores the path, so it does not matter where the handler is mounted.
func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	policy := "default-src 'self'; img-src 'self' data:"
	if h.file != nil {
		policy += "; frame-ancestors 'self'" // or another site could steer a click onto Save
	}
	w.Header().Set("Content-Security-Policy", policy)
	switch {
	case r.Method == http.MethodGet || r.Method == http.MethodHead:
		h.serveQuery(w, r, r.URL.RawQuery)
	case r.Method == http.MethodPost && r.URL.Query().Has("get"):
		h.serveLongQuery(w, r)
	case r.Method == http.MethodPost && h.file != nil:
		h.serveSave(w, r)
	default:
		allowed := "GET, HEAD"
		if h.file != nil || r.URL.Query().Has("get") {
			allowed += ", POST"
		}
		w.Header().Set("Allow", allowed)
		http.Error(w, "preview: use one of "+allowed, http.StatusMethodNotAllowed)
	}
}

// serveLongQuery answers a query that goes on in the body, since a draft may be too large for an address.
func (h *handler) serveLongQuery(w http.ResponseWriter, r *http.Request) {
	rest, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxQuerySize))
	if err != nil {
		http.Error(w, "preview: malformed request: "+err.Error(), http.StatusBadRequest)
		return
	}
	h.serveQuery(w, r, r.URL.RawQuery+"&"+string(rest))
}

func (h *handler) serveQuery(w http.ResponseWriter, r *http.Request, text string) {
	query, err := parseQuery(text)
	get := query.Get("get")
	if err != nil && (get != "" || len(query) == 0) { // the page itself opens, and reads what it can
		http.Error(w, "preview: malformed address: "+err.Error(), http.StatusBadRequest)
		return
	}
	switch get {
	case "":
		serveFile(w, r, "index.html")
	case "scenes":
		h.serveScenes(w)
	case "eases":
		serveEases(w, query)
	case "sheet":
		writeJSON(w, h.file.load().describe(requesterOf(r)))
	case "link":
		writeJSON(w, parseLink(query).describe())
	case "survey":
		query.Del("rig") // a survey is of whole scenes, whatever the page shows alone
		h.serveSurvey(w, r, query)
	case "timeline":
		h.serveVariant(w, r, query, serveTimeline)
	case "window":
		h.serveVariant(w, r, query, serveWindow)
	case "steady":
		h.serveVariant(w, r, query, serveSteadiness)
	case "sound":
		h.serveVariant(w, r, query, serveSound)
	case "frames":
		h.serveVariant(w, r, query, serveFrames)
	case "film":
		h.serveVariant(w, r, query, serveFilm)
	case "frame":
		h.serveVariant(w, r, query, strictly(serveFrame))
	case "gif":
		h.serveVariant(w, r, query, strictly(serveGIF))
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

// serveScenes answers the page's poll. It runs none of the scenes' code, so it answers when they do not.
func (h *handler) serveScenes(w http.ResponseWriter) {
	status := struct {
		Run    string   `json:"run"`
		Scenes []string `json:"scenes"`
		Stuck  string   `json:"stuck"`
		Sheet  string   `json:"sheet"` // changes when the file does
	}{Run: h.run, Stuck: h.lock.stuckScene(), Sheet: h.file.load().version()}
	for _, s := range h.scenes {
		status.Scenes = append(status.Scenes, s.Name)
	}
	writeJSON(w, status)
}

// A variantServer answers a request about a scene, or writes nothing and returns the scene's failure.
// Its replays never wait for a write, so a slow client holds up nobody.
type variantServer func(http.ResponseWriter, *http.Request, variant) error

func (h *handler) serveVariant(w http.ResponseWriter, r *http.Request, query url.Values, serve variantServer) {
	i := h.find(query.Get("scene"))
	if i < 0 {
		http.Error(w, fmt.Sprintf("preview: there is no scene %q", query.Get("scene")), http.StatusNotFound)
		return
	}
	w.Header().Set("Coframe-Run", h.run)
	v := h.variantOf(h.scenes[i], parseLink(query))
	v.requester, v.key = requesterOf(r), h.keyOf(query)
	if err := serve(w, r, v); err != nil {
		http.Error(w, v.explain(err), http.StatusUnprocessableEntity)
	}
}

// keyOf returns a text for all that a request's replay depends on.
func (h *handler) keyOf(query url.Values) string {
	query = maps.Clone(query)
	for _, name := range []string{"get", "t", "frames", "idle"} {
		query.Del(name)
	}
	return h.file.load().version() + " " + query.Encode()
}

func (h *handler) variantOf(scene Scene, l link) variant {
	return variant{scene: scene, link: l, values: l.over(h.file.load().values), shared: h.file != nil, lock: h.lock}
}

// strictly refuses a malformed link. It is for answers such as a PNG, which cannot carry a notice.
func strictly(serve variantServer) variantServer {
	return func(w http.ResponseWriter, r *http.Request, v variant) error {
		if err := v.link.malformed; err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return nil
		}
		return serve(w, r, v)
	}
}

func serveTimeline(w http.ResponseWriter, r *http.Request, v variant) error {
	writeJSON(w, v.recordTimeline(r.Context()))
	return nil
}

func writeJSON[T any](w http.ResponseWriter, v T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // it fails only if the client has gone
}
