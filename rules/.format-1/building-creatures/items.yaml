# An item is priced from what it gives, so a new row needs no price.
# Obvious, Accessible is one limitation.
Small Shield:       { hands: 1, limitations: 1, skills: { dodge: 1, duck: 1 } }
Medium Shield:      { hands: 1, limitations: 1, skills: { dodge: 1, duck: 1 },
                      misprinted price: 1/2, corrected skills: { dodge: 2, duck: 2 } }
Large Shield:       { hands: 1, limitations: 1, skills: { dodge: 3, duck: 3 } }
Extra Large Shield: { hands: 1, limitations: 1, skills: { dodge: 4, duck: 4 } }

Light Armor:        { armor: 1, chase and flee: -1 }
Medium Armor:       { armor: 2, chase and flee: -2 }
Heavy Armor:        { armor: 3, chase and flee: -3 }
Extra-Heavy Armor:  { armor: 4, chase and flee: -4 }
Super-Heavy Armor:  { armor: 5, chase and flee: -5 }

Tiny Weapon:        { hands: 1, limitations: 1, damage: 1 }
Small Weapon:       { hands: 1, limitations: 1, damage: 2, skills: { strike: 1, dodge: 1 } }
Medium Weapon:      { hands: 1, limitations: 1, damage: 3, skills: { strike: 2, dodge: 2 } }
Large Weapon:       { hands: 1, limitations: 1, damage: 4, skills: { strike: 3, dodge: 3 },
                      two handed damage: 1 }
Extra-Large Weapon: { hands: 1, limitations: 1, damage: 5, skills: { strike: 4, dodge: 3 },
                      two handed damage: 1,
                      misprinted price: 1-1/4, corrected skills: { dodge: 4 } }
