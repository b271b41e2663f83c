Creature: { cost: 0, uses creature: yes, uses power: no }
Power:    { cost: 0, uses creature: no,  uses power: yes }
C+P:      { cost: 0, uses creature: yes, uses power: yes }
