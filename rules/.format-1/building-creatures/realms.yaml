Physical:  { cost: 0, armor: Might,     damage save: Might,     virulence save: Vigor }
Mental:    { cost: 1, armor: Knowledge, damage save: Knowledge, virulence save: Mind }
Spiritual: { cost: 2, armor: Aura,      damage save: Aura,      virulence save: Soul }
