Athletics:       { ability: Strength }
Acrobatics:      { ability: Dexterity }
Sleight of Hand: { ability: Dexterity }
Stealth:         { ability: Dexterity }
Arcana:          { ability: Intelligence }
History:         { ability: Intelligence }
Investigation:   { ability: Intelligence }
Nature:          { ability: Intelligence }
Religion:        { ability: Intelligence }
Animal Handling: { ability: Wisdom }
Insight:         { ability: Wisdom }
Medicine:        { ability: Wisdom }
Perception:      { ability: Wisdom }
Survival:        { ability: Wisdom }
Deception:       { ability: Charisma }
Intimidation:    { ability: Charisma }
Performance:     { ability: Charisma }
Persuasion:      { ability: Charisma }
