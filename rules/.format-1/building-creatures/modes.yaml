Direct:   { cost: 0, harm: Damage }
Indirect: { cost: 0, harm: Virulence }
