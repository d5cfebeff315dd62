package game

// Autoplay returns the keys that a fair player would hold now. It plays the game in the tests and in the artist's scenes.
// It keeps no state, so it goes on in a loaded game just as it would have.
func (w *World) Autoplay() Keys {
	if w.popup.Anim.State() == "open" && !w.popup.Anim.Playing("open") {
		return Keys{Confirm: true}
	}
	var nearest *actor
	for _, a := range w.actors {
		if !a.friendly && a.health > 0 && (nearest == nil || w.hero.at.distance(a.at) < w.hero.at.distance(nearest.at)) {
			nearest = a
		}
	}
	if nearest == nil {
		return Keys{}
	}
	gap, way := w.hero.at.distance(nearest.at)-nearest.radius, w.hero.at.toward(nearest.at)
	if gap < 20 {
		return Keys{Swing: true}
	}
	return Keys{Left: way.X < -0.38, Right: way.X > 0.38, Up: way.Y < -0.38, Down: way.Y > 0.38, Swing: gap < 32}
}
