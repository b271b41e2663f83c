Strike: { cost: 0, skill: Strike, against: Dodge }
Shoot:  { cost: 1, skill: Shoot,  against: Duck }
Spell:  { cost: 2, skill: Spell,  against: Dispel }
