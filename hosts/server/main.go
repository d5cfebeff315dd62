// Server hosts rooms in which two players take turns at Nim: each takes 1 to 3 stones, and who takes the last wins.
// Each room is a scheduler under Run, and sleeps between moves. This file is the glue; the game is in nim.go.
//
//	curl -X POST localhost:8081/rooms/attic/take/0/3   player 0 takes 3
//	curl -X POST localhost:8081/rooms/attic/roll/6     a die, for who fetches the tea
//	curl localhost:8081/rooms/attic                    what has happened
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/coframe/coframe/co"
)

func main() {
	port := flag.Int("port", 8081, "the loopback port to listen on")
	flag.Parse()
	s := &server{turnTime: 30 * time.Second}
	log.Fatal(http.ListenAndServe(fmt.Sprint("127.0.0.1:", *port), s.routes(context.Background())))
}

type server struct {
	turnTime time.Duration
	open     sync.WaitGroup
	mu       sync.Mutex
	rooms    map[string]*room
}

// room returns the room of that name, and opens it if need be. It closes when its game or ctx ends.
func (s *server) room(ctx context.Context, name string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.rooms[name]; r != nil {
		return r
	}
	r := &room{turnTime: s.turnTime}
	r.scheduler = co.New(co.OnError(func(task *co.Task, err error) {
		log.Printf("room %q: %v", name, err)
		r.say("%s failed", task.Name())
	}))
	r.scheduler.Start(co.Script(r.play)).Named("game")
	s.rooms[name] = r
	s.open.Go(func() {
		if err := errors.Join(r.scheduler.Run(ctx, 10*time.Millisecond), r.scheduler.Close()); err != nil {
			log.Printf("room %q: %v", name, err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.rooms, name)
	})
	return r
}

func (s *server) routes(ctx context.Context) http.Handler {
	s.rooms = map[string]*room{}
	mux := http.NewServeMux()
	// handle runs act inside the room, with the numbers of the path, and replies with the room's story.
	handle := func(pattern string, act func(r *room, a, b int)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, req *http.Request) {
			a, errA := strconv.Atoi(cmp.Or(req.PathValue("a"), "0"))
			b, errB := strconv.Atoi(cmp.Or(req.PathValue("b"), "0"))
			if errA != nil || errB != nil {
				http.Error(w, "write whole numbers in the path", http.StatusBadRequest)
				return
			}
			r, story := s.room(ctx, req.PathValue("room")), make(chan string, 1)
			if !r.scheduler.Post(func() {
				defer func() { story <- r.story }()
				act(r, a, b)
			}) {
				http.Error(w, "the room has just closed", http.StatusGone)
				return
			}
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			_, _ = fmt.Fprint(w, <-story) // it fails only if the client has gone
		})
	}
	handle("GET /rooms/{room}", func(*room, int, int) {})
	handle("POST /rooms/{room}/take/{a}/{b}", (*room).take)
	handle("POST /rooms/{room}/roll/{a}", func(r *room, sides, _ int) { r.roll(sides) })
	return mux
}
