package main

import (
	"image/color"
	"math"
)

var (
	stone = shades(0x150f28, 0x1d1836, 0x272246, 0x352c55, 0x483760, 0x614468, 0x80556c, 0xa46c70, 0xc98c78)
	grass = shades(0x101628, 0x132234, 0x173040, 0x1d4048, 0x29524e, 0x3f6652, 0x5f7a54, 0x879058)
)

// firelight returns how brightly the brazier lights a place, from 0 to 1.
func firelight(x, y int) float64 {
	far := math.Hypot(float64(x-160), 1.55*float64(y-104))
	return 0.2 + 0.68/(1+far*far/5200)
}

// court is the whole background: a wall, and a paved ring in the grass before it.
func court() picture {
	const wallHeight = 44
	p := paint(320, 180, func(x, y int) color.NRGBA {
		if y < wallHeight {
			return wall(x, y, wallHeight)
		}
		underWall := 0.14 * max(0, 1-float64(y-wallHeight)/7)
		row := (y + 1) / 9
		left := x + 7*row + int(5*noise(row, 3))
		column := left / 15
		middleX, middleY := x-left%15+7, row*9+3
		paved := math.Hypot(float64(middleX-160)/128, float64(middleY-108)/62)+0.3*noise(column, row) < 1.1 ||
			math.Abs(float64(middleX-160)) < 20
		if !paved {
			blade := 0.0
			if noise(x, (y+int(3*noise(x, 9)))/3) > 0.9 {
				blade = 0.12
			}
			return grass.at(firelight(x, y) + 0.06 + blade - underWall)
		}
		light := (firelight(middleX, middleY)+firelight(x, y))/2 + 0.07*(noise(row, column)-0.4) - underWall
		switch inX, inY := left%15, (y+1)%9; {
		case inX == 0 || inY == 0 || (inX == 1 || inX == 14) && (inY == 1 || inY == 8):
			if noise(x/5, y/4) > 0.8 {
				return grass.at(firelight(x, y))
			}
			light -= 0.13
		case inY == 1:
			light += 0.05
		case noise(x/2, y) > 0.975:
			light -= 0.09
		}
		return stone.at(light)
	})
	for i := range 60 { // flowers, where they fall on grass
		x, y := int(320*noise(i, 70)), wallHeight+6+int(128*noise(i, 71))
		if c := p.NRGBAAt(x, y); c.G > c.R+10 {
			p.text(x, y, []string{"w", "V", ".s. sWs .s.", "B"}[i%4])
		}
	}
	for _, x := range []int{74, 235} {
		p.over(x, 15, blank(12, 24).text(0, 1, "nyyyyyyyyyyn").text(2, 2, `
			rrrrrrrr rrrrrrrr rrrryrrr rrryyrrr rrryYyrr rryYYyrr rryYYyrr rrryyrrr rrrrrrrr rrrrrrrr
			yyyyyyyy rrrrrrrr rrrrrrrr rrr..rrr rr....rr r......r`).outlined(ink))
	}
	return p
}

// wall returns a pixel of the battlements, with their gate and the night sky behind them.
func wall(x, y, height int) color.NRGBA {
	top := 12
	if (x+6)%24 < 13 {
		top = 6
	}
	gate := math.Hypot(float64(x)-159.5, max(0, float64(31-y)))
	light := firelight(x, y+34) - 0.02
	row := y / 5
	switch {
	case y < top && noise(x, y) > 0.985:
		return rgb(0x9fadd1)
	case y < top:
		return shades(0x0e0c24, 0x141437, 0x1b1f4a).at(float64(y) / 12)
	case gate < 13 && (x%4 == 1 || y%6 == 0):
		return stone[2]
	case gate < 14:
		return rgb(0x0b0818)
	case gate < 17:
		return stone.at(light + 0.08)
	case y == top:
		return stone[4]
	case y == height-1:
		return stone[0]
	case y%5 == 0 || (x+6*row)%12 == 0:
		return stone.at(light - 0.2)
	case y < top+int(26*noise(x/2, 5)*noise(x/14, 6)) && noise(x/14, 6) > 0.6 && noise(x, y) > 0.25: // ivy
		return grass.at(light + 0.2*noise(x, y/2))
	}
	return stone.at(light - 0.1 + 0.12*noise((x+6*row)/12, row))
}

func brazier() picture {
	return blank(22, 15).text(1, 1, `
		..yYYYYYYYYYYYYYYy..
		yYnrRRyRRyyRRyRRrnYy
		nyYYYYYYYYYYYYYYYYyn
		.dsswwwwwwwssssssdd.
		.ddsswwwsssssssdddd.
		..dddssssssssddddd..
		....dddddddddddd....
		.......dsssdd.......
		........swsd........
		........swsd........
		......dsswssdd......
		....dsswwssssddd....
		....dddddddddddd....`).outlined(ink)
}

// flame is a loop of eight frames, on a canvas of 20 by 28.
func flame() []tag {
	var frames []picture
	for i := range 8 {
		phase := float64(i) * math.Pi / 4
		frames = append(frames, paint(20, 28, func(x, y int) color.NRGBA {
			up := float64(27-y) / 27
			sway := 2.6 * up * math.Sin(7*up-phase)
			width := 7.8 * math.Sqrt(min(1, 0.55+3*up)) * (1 - up) * (1 + 0.22*math.Sin(13*up-2*phase+math.Copysign(1, float64(x)-9.5)))
			heat := 1 - math.Abs(float64(x)-9.5-sway)/(width+0.01)
			if heat <= 0 {
				return none
			}
			return fire.at(0.12 + 1.05*heat*(1-0.75*up))
		}))
	}
	return []tag{{"burn", "forward", 80, frames}}
}

func ember() picture { return paint(1, 1, func(int, int) color.NRGBA { return fire[3] }) }
