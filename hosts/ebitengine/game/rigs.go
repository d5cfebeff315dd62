package game

import (
	"image"
	"slices"

	"github.com/coframe/coframe/co/anim"
)

// The rigs say what each thing is made of, and which states the game asks of it. The sheet has all their keys.
var (
	HeroRig = &anim.Rig{Name: "hero", Numbers: actorNumbers, States: states("idle", "run", "attack", "flinch", "die", "cheer"),
		Parts: []anim.Part{part("shadow", "", 8, 4), part("body", "", 0, 0), part("hero", "body", 10, 22),
			part("wrist", "body", 0, 0), part("arc", "wrist", 32, 32), part("sword", "wrist", 1, 3)}}
	SlimeRig = foeRig("slime")
	BatRig   = foeRig("bat")
	KingRig  = foeRig("king")

	FireRig = &anim.Rig{Name: "fire", Numbers: actorNumbers, States: states("burn", "out", "kindle"),
		Parts: []anim.Part{part("shadow", "", 8, 4), part("flame", "", 10, 28), part("brazier", "", 11, 15),
			part("ember 1", "flame", 0, 0), part("ember 2", "flame", 0, 0), part("ember 3", "flame", 0, 0)}}
	CourtRig = &anim.Rig{Name: "court", States: states("lit", "dark", "quake"), Parts: []anim.Part{part("court", "", 160, 90)}}

	HeartRig  = &anim.Rig{Name: "heart", States: states("full", "empty"), Parts: []anim.Part{part("heart", "", 4, 4)}}
	BannerRig = &anim.Rig{Name: "banner", States: states("hidden", "line", "headline"), Parts: []anim.Part{label("words", ""), label("hint", "")}}
	RewindRig = &anim.Rig{Name: "rewind", States: states("hidden", "flash"), Parts: []anim.Part{part("veil", "", 160, 90), part("rewind", "", 40, 4)}}

	ButtonRig = &anim.Rig{Name: "button", States: states("normal", "hover", "press"), Parts: []anim.Part{part("plate", "", 52, 8), label("label", "plate")}}
	PopupRig  = menuRig("popup", "panel", part("veil", "", 160, 90), part("panel", "", 70, 50))
	TitleRig  = menuRig("title", "court", part("court", "", 160, 90), part("logo", "court", 110, 17),
		part("brazier 1", "court", 11, 15), part("flame 1", "brazier 1", 10, 28), part("brazier 2", "court", 11, 15), part("flame 2", "brazier 2", 10, 28))

	actorNumbers = []anim.Number{
		{Name: "speed", Max: 500},             // in pixels a second, along the actor's heading
		{Name: "reach", Max: 80, Jumps: true}, // the radius of its hitbox, which is off at 0
	}
)

func foeRig(name string) *anim.Rig {
	return &anim.Rig{Name: name, Numbers: actorNumbers, States: states("idle", "spawn", "walk", "attack", "flinch", "die"),
		Parts: []anim.Part{part("shadow", "", 8, 4), part(name, "", 24, 47), part("burst", "", 24, 24)}}
}

func menuRig(name, holder string, backdrop ...anim.Part) *anim.Rig {
	return &anim.Rig{Name: name, States: states("close", "open"), Parts: slices.Concat(backdrop,
		[]anim.Part{label("heading", holder), label("row 0", holder), label("row 1", holder), label("row 2", holder)})}
}

// part returns a part that shows the atlas of its name, if there is one. Its origin is the point (x, y) of that canvas.
func part(name, parent string, x, y int) anim.Part {
	p := anim.Part{Name: name, Parent: parent, Bounds: image.Rect(-x, -y, -x, -y)}
	if atlas := atlasOf(name); atlas != nil {
		p.Sprite = atlas.Sprite
	}
	return p
}

// label returns a part for a line of text or a button.
func label(name, parent string) anim.Part {
	return anim.Part{Name: name, Parent: parent, Bounds: image.Rect(-52, -8, 52, 9)}
}

func states(names ...string) (all []anim.State) {
	for _, name := range names {
		all = append(all, anim.State{Name: name})
	}
	return all
}
