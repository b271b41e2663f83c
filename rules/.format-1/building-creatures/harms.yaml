Damage:    { cost: 0, combined cost: 1 }
Virulence: { cost: 1, combined cost: 2 }
