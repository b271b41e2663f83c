Diminutive: { movement: -3, health: -3, dodge:  0, size defense:  3, reach:  0, damage: -3,
              length: <0.1 yard, weight: 0-0.3 lb, squares: 1/8, example: Insect }
Tiny:       { movement: -2, health: -2, dodge:  0, size defense:  2, reach:  0, damage: -2,
              length: 0.1-0.5 yard, weight: 0-8 lb, squares: 1/4, example: Duck }
Small:      { movement: -1, health: -1, dodge:  0, size defense:  1, reach:  0, damage: -1,
              length: 0.5-1.5 yard, weight: 8-60 lb, squares: 1/2, example: Dog }
Medium:     { movement:  0, health:  0, dodge:  0, size defense:  0, reach:  0, damage:  0,
              length: 1.5-2.5 yards, weight: 60-500 lb, squares: 1x1, example: Elf }
Large:      { movement:  1, health:  1, dodge: -1, size defense:  0, reach:  1, damage:  1,
              length: 2-4 yards, weight: "500-1,000 lb", squares: 2x2, example: Troll }
Great:      { movement:  1, health:  1, dodge: -1, size defense:  0, reach:  1, damage:  1,
              length: 2-6 yards, weight: "1,000 lb-2 tons", squares: 2x2, example: Horse }
Huge:       { movement:  2, health:  2, dodge: -2, size defense:  0, reach:  2, damage:  2,
              length: 3+ yards, weight: 2-8 tons, squares: 3x3, example: Nogg }
Giant:      { movement:  3, health:  3, dodge: -2, size defense:  0, reach:  3, damage:  3,
              length: 10+ yards, weight: 8-16 tons, squares: 4x4, example: Grand Nogg }
Enormous:   { movement:  4, health:  4, dodge: -3, size defense:  0, reach:  4, damage:  4,
              length: 15+ yards, weight: 16-40 tons }
Gargantuan: { movement:  5, health:  5, dodge: -3, size defense:  0, reach:  5, damage:  5,
              length: 20+ yards, weight: 40+ tons }
Colossal:   { movement:  6, health:  6, dodge: -4, size defense:  0, reach:  6, damage:  6,
              length: 30+ yards, weight: 100+ tons }
Draconian:  { movement:  8, health:  8, dodge: -4, size defense:  0, reach:  8, damage:  8,
              length: 50+ yards, weight: 200+ tons, example: Dragon }
