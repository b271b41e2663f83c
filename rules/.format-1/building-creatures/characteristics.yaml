# A characteristic with a harm can power an attack, for its cost, in the realms listed.
Quickness:
Might:     { cost: 0, harm: Damage,    realms: [Physical] }
Vigor:     { cost: 0, harm: Virulence, realms: [Physical], aliases: [Body] }
Wits:
Knowledge: { cost: 1, harm: Damage,    realms: [Physical, Mental] }
Mind:      { cost: 1, harm: Virulence, realms: [Physical, Mental] }
Influence:
Aura:      { cost: 2, harm: Damage,    realms: [Physical, Mental, Spiritual] }
Soul:      { cost: 2, harm: Virulence, realms: [Physical, Mental, Spiritual] }
