# A new row is a new trait: it can be bought, is limited and is shown.
Health:          { per point: 1, limit: = core_max, minimum: 1 }
Vigor:           { per point: 2, limit: = rank }
Dodge:           { per point: 1, shared limit: Physical Defense }
Armor:           { per point: 1, shared limit: Physical Defense }
Magical Defense: { per point: 1, limit: = rank }
Physical DR:     { per point: 1, shared limit: Damage Reduction }
Magical DR:      { per point: 1, shared limit: Damage Reduction }
Resistance:      { per point: 1, limit: = 2 * rank, starts at: 7 }
Attack:          { per point: 1, limit: = core_max, minimum: 1 }
Speed:           { per point: 2 }
Initiative:      { per point: 1, limit: = rank }
