package preview

type take = variant

func (h *handler) takeOf(scene Scene, l link) variant { return h.variantOf(scene, l) }
