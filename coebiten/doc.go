// Package coebiten joins coframe to the Ebitengine game engine. Tick a scheduler in Update, and draw its animators in Draw:
//
//	func (g *game) Update() error {
//		if err := g.scheduler.Tick(coebiten.Delta()); err != nil {
//			log.Print(err) // one task has failed; to return that would end the game
//		}
//		return nil
//	}
//
//	func (g *game) Draw(screen *ebiten.Image) {
//		for part := range g.hero.Parts(anim.At(g.x, g.y)) {
//			g.atlases[part.Name].Draw(screen, part)
//		}
//	}
//
// Make the scheduler with a plain co.New. Ebitengine does not call Update on one locked thread, as co.SameThread needs.
//
// # What to use
//
//   - For a tick's dt: [Delta].
//   - To load what Aseprite has exported: [LoadAtlases].
//   - To draw a part that has a sprite: [Atlas.Draw].
//   - To draw a part as a plain plate: [Fill]. As an image or text: [Options].
//   - To draw it in any other way: [GeoM] and [ColorScale].
//   - To show the artist scenes that Ebitengine draws: package coebiten/editor, which this package does not link.
package coebiten
