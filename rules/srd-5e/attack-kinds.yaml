Melee Weapon:  { ability: Strength,  adds modifier: yes, reach: 5, aliases: [Melee] }
Ranged Weapon: { ability: Dexterity, adds modifier: yes, aliases: [Ranged] }
Melee Spell:   { ability: Charisma,  adds modifier: no,  reach: 5 }
Ranged Spell:  { ability: Charisma,  adds modifier: no }
