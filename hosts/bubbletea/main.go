// Bubbletea plays a dialogue that a key skips, and then a progress bar that
// a goroutine feeds. This file is all the glue; the story is in story.go.
package main

import (
	"errors"
	"log"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/coframe/coframe/co"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

type model struct {
	scheduler *co.Scheduler
	story     *story
	alarm     *time.Timer
	last      time.Time
	sleep     time.Duration // how long the program meant to sleep after the last tick
	timed     bool          // whether it meant to wake by itself at all
}

type wake struct{}

func run(opts ...tea.ProgramOption) error {
	m := &model{last: time.Now()}
	p := tea.NewProgram(m, opts...)
	m.alarm = time.AfterFunc(0, func() { p.Send(wake{}) })
	m.scheduler = co.New(co.OnWake(func() { go p.Send(wake{}) })) // Send blocks, and OnWake must not
	m.story = newStory(m.scheduler)
	_, err := p.Run()
	m.alarm.Stop()
	return errors.Join(err, m.scheduler.Close())
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	now := time.Now()
	dt := now.Sub(m.last)
	if m.timed && dt-m.sleep > time.Second/4 { // the program was held up
		dt = m.sleep + time.Second/4
	}
	if err := m.scheduler.Tick(dt); err != nil { // first tick,
		log.Print(err)
	}
	m.last = now
	if key, ok := msg.(tea.KeyPressMsg); ok { // then handle input,
		m.story.press(key.String())
	}
	if m.sleep, m.timed = m.scheduler.NextTick(); m.timed { // and last ask when to wake
		m.alarm.Reset(max(m.sleep, time.Second/60))
	}
	if m.scheduler.Len() == 0 {
		return m, tea.Quit
	}
	return m, nil
}

func (m *model) View() tea.View { return tea.NewView(m.story.view()) }
