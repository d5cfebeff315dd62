package main

import (
	"image/color"
	"math"
)

const (
	knight = `
		...rRRR.....
		..rRRPRR....
		.rr.wWWWw...
		.r.wW#WWWw..
		...wWWWWWWw.
		...wWWkkkkk.
		...wWWkYkYk.
		...swWWWWWw.
		....sswwws..
		...rRRRRRRr.
		...wbBBBBbw.
		...sbBYYBbs.
		....nyyyyn..
		....bbBBbb..`
	restingScarf = "...r ..rR ..rR ..r."
	wavingScarf  = "...r .rRR rRr. ...."
	flyingScarf  = "rR.r .rRR .... ...."
)

// hero faces right, on a canvas of 20 by 22 with its feet at the bottom.
func hero() []tag {
	pose := func(lift int, scarf, legs string) picture {
		return blank(20, 22).text(6, 18, legs).text(3, 13-lift, scarf).text(3, 4-lift, knight).outlined(ink)
	}
	const standing, apart, passing = ".ss..ss. .ww..ww. .www.www", "sss..ss. ww....ww ........", "..ssss.. ..wwss.. ..www..."
	stand := pose(0, restingScarf, standing)
	return []tag{
		{"idle", "forward", 420, []picture{stand, pose(-1, restingScarf, standing)}},
		{"run", "forward", 85, []picture{pose(1, wavingScarf, apart), pose(0, flyingScarf, passing),
			pose(1, flyingScarf, ".ss..sss www...ww ........"), pose(0, wavingScarf, "..ssss.. ..ssww.. ....www.")}},
		{"flinch", "forward", 80, []picture{stand.flashed(), stand, stand.flashed(), stand}},
	}
}

// sword points right.
func sword() picture {
	return blank(20, 7).text(1, 1, `
		...y..............
		...Y############..
		YnnYWWWWWWWWWWWW#.
		...Ywwwwwwwwwwww..
		...y..............`).outlined(ink)
}

// arc is the trail of a clockwise swing that has reached the right. Its radius is 32.
func arc() picture {
	return paint(64, 64, func(x, y int) color.NRGBA {
		dx, dy := float64(x)-31.5, float64(y)-31.5
		behind := math.Mod(2*math.Pi-math.Atan2(dy, dx), 2*math.Pi) / (1.5 * math.Pi) // from 0 at its head to 1 at its tail
		depth := (31 - math.Hypot(dx, dy)) / (13 * (1 - behind) * min(1, 0.35+behind*9))
		if behind >= 1 || depth < 0 || depth > 1 {
			return none
		}
		return shades(0x4d8ff0, 0x9fdcff, 0xfffaf0, 0xfffaf0).at(1 - 0.75*depth - 0.55*behind)
	})
}

func shadow() picture {
	return paint(16, 6, func(x, y int) color.NRGBA {
		if math.Hypot((float64(x)-7.5)/8, (float64(y)-2.5)/3) > 1 {
			return none
		}
		return color.NRGBA{R: ink.R, G: ink.G, B: ink.B, A: 110}
	})
}

// slime is a blob of some radius, on a canvas of 48 by 48 with its base at the bottom.
func slime(radius float64, skin ramp, crowned bool) []tag {
	pose := func(squash float64, angry bool) picture {
		rx, ry := radius*squash, radius*1.05/squash
		middle := 47 - 0.45*ry
		p := paint(48, 48, func(x, y int) color.NRGBA {
			dx, dy := (float64(x)-23.5)/rx, (float64(y)+0.5-middle)/ry
			if dy > 0 {
				dy *= 1.9 // it sits flat
			}
			switch {
			case math.Hypot(dx, dy) > 1 || y == 47:
				return none
			case math.Hypot(dx+0.42, (dy+0.55)*1.2) < 0.16:
				return white
			}
			return skin.at(1.02 - 0.62*math.Hypot(dx+0.3, dy+0.5))
		})
		eyes := map[[2]bool]string{
			{false, false}: "k..k k..k", {false, true}: "kk..kk .R..R.",
			{true, false}: "##....## #k....#k #k....#k ........ ...kk...", {true, true}: "kk....kk #kk..kk# #R....R# ........ .kkkkkk. .k#kk#k.",
		}[[2]bool{crowned, angry}]
		p.text(23, int(middle-0.3*ry), eyes)
		if crowned {
			p.text(18, int(middle-ry)-4, "Y....Y....Y YY..YYY..YY YYYYYRYYYYY YYYYYYYYYYY yyyyyyyyyyy nnnnnnnnnnn")
		}
		return p.outlined(ink)
	}
	return []tag{
		{"walk", "pingpong", 120, []picture{pose(1.12, false), pose(1, false), pose(0.9, false)}},
		{"attack", "forward", 100, []picture{pose(1, true)}},
		{"flinch", "forward", 90, []picture{pose(1, false).flashed(), pose(1.12, false)}},
	}
}

// bat is on a slime's canvas, and flies above its base.
func bat() []tag {
	pose := func(wing, eyes string) picture {
		half := blank(48, 48).text(13, 27, wing).text(20, 29, ".V.. .Vv. vVVV "+eyes+" vVVV uv#v .uvv ..u.")
		return paint(48, 48, func(x, y int) color.NRGBA { return half.NRGBAAt(min(x, 47-x), y) }).outlined(ink)
	}
	const (
		up    = ".PR..... PRRR.... RrRRR... r.rRRR.. ..r.rRR. .....rR. ......r."
		level = "........ ........ ........ ..PRRR.. .PRRRRR. PRrRrRR. R.r.r.r. r......."
		down  = "........ ........ ........ ........ .....RR. ...PRRR. ..PRRrr. ..RRr... ..Rr.... ...r...."
	)
	return []tag{
		{"walk", "pingpong", 70, []picture{pose(up, "vVYV"), pose(level, "vVYV"), pose(down, "vVYV")}},
		{"attack", "forward", 100, []picture{pose(up, "vR#V")}},
		{"flinch", "forward", 90, []picture{pose(level, "vVYV").flashed(), pose(down, "vVkV")}},
	}
}

// burst is the ring of sparks in which a foe comes and goes. It is white, to be tinted. Its first frame is empty.
func burst() []tag {
	var frames []picture
	for i := range 6 {
		age := float64(i) / 5
		reach := 6 + 15*math.Sqrt(age)
		frames = append(frames, paint(48, 48, func(x, y int) color.NRGBA {
			dx, dy := float64(x)-23.5, float64(y)-23.5
			if r := math.Hypot(dx, dy); i < 3 && r < reach*0.8 && r > reach*0.8*(age*2.1) {
				return white
			}
			for n := range 9 {
				sin, cos := math.Sincos(float64(n) * 2 * math.Pi / 9)
				far := reach * (0.7 + 0.3*noise(n, 1))
				if i > 0 && math.Hypot(dx-far*cos, dy-far*sin) < 3.2-2.4*age {
					return white
				}
			}
			return none
		}))
	}
	return []tag{still(blank(48, 48))[0], {"die", "forward", 55, append(frames, blank(48, 48))}}
}
