Strike: { cost: 0, skill: Strike, against: Dodge,  range: close }
Shoot:  { cost: 1, skill: Shoot,  against: Duck,   range: ranged }
Spell:  { cost: 2, skill: Spell,  against: Dispel, range: line of sight }
