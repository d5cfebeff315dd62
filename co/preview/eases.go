package preview

import (
	"slices"

	"github.com/coframe/coframe/wait/tween"
)

var eases = []named[tween.Ease]{
	{"Linear", tween.Linear},
	{"InSine", tween.InSine}, {"OutSine", tween.OutSine}, {"InOutSine", tween.InOutSine},
	{"InQuad", tween.InQuad}, {"OutQuad", tween.OutQuad}, {"InOutQuad", tween.InOutQuad},
	{"InCubic", tween.InCubic}, {"OutCubic", tween.OutCubic}, {"InOutCubic", tween.InOutCubic},
	{"InQuart", tween.InQuart}, {"OutQuart", tween.OutQuart}, {"InOutQuart", tween.InOutQuart},
	{"InQuint", tween.InQuint}, {"OutQuint", tween.OutQuint}, {"InOutQuint", tween.InOutQuint},
	{"InExpo", tween.InExpo}, {"OutExpo", tween.OutExpo}, {"InOutExpo", tween.InOutExpo},
	{"InCirc", tween.InCirc}, {"OutCirc", tween.OutCirc}, {"InOutCirc", tween.InOutCirc},
	{"InBack", tween.InBack}, {"OutBack", tween.OutBack}, {"InOutBack", tween.InOutBack},
	{"InElastic", tween.InElastic}, {"OutElastic", tween.OutElastic}, {"InOutElastic", tween.InOutElastic},
	{"InBounce", tween.InBounce}, {"OutBounce", tween.OutBounce}, {"InOutBounce", tween.InOutBounce},
}

// nameOfEase returns the name of the ease that has e's curve, or "" if none has.
func nameOfEase(e tween.Ease) string {
	curve := curveOf(e)
	for _, known := range eases {
		if slices.Equal(curve, curveOf(known.value)) {
			return known.name
		}
	}
	return ""
}

func curveOf(e tween.Ease) []sample {
	const segments = 64
	if e == nil {
		e = tween.Linear
	}
	curve := make([]sample, segments+1)
	for i := range curve {
		curve[i] = sample(e(float64(i) / segments))
	}
	return curve
}
