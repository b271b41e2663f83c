Might:     { cost: 1/2 }
Knowledge: { cost: 1/2 }
Aura:      { cost: 1/2 }
