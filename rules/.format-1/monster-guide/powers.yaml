Improved Stats:          { rank: 1, rolled: no }
Flight:                  { rank: 1 }
Detect Magic:            { rank: 1 }
Protect:                 { rank: 1 }
Dispel Magic:            { rank: 1 }
Darkness:                { rank: 1 }
Light:                   { rank: 1 }
Unnerving Gaze:          { rank: 1 }
Armor Piercing:          { rank: 1 }

Magic Armor:             { rank: 2, rolled: no, bonus to: [Magical Defense, Magical DR] }
Weapon:                  { rank: 2 }
Natural Armor:           { rank: 2, rolled: no, bonus to: [Armor, Physical DR] }
Stench Cloud:            { rank: 2 }
Flurry:                  { rank: 2 }
Backstab:                { rank: 2 }
Change Self:             { rank: 2 }
Regeneration:            { rank: 2 }
Web:                     { rank: 2 }

Gas Form:                { rank: 3 }
Invisibility:            { rank: 3 }
Whirlwind:               { rank: 3 }
Ward:                    { rank: 3 }
Fireball:                { rank: 3, dice per rank: 3 }

Chaos Hammer:            { rank: 4, dice per rank: 3 }
Blade Barrier:           { rank: 4, dice per rank: 3 }

"Word of Command: Stun": { rank: 5 }
Firestorm:               { rank: 5, dice per rank: 3 }
