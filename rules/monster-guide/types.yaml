# The book gives these numbers on each type's own page. Fill them in like this:
#   Demon: { template: Outsider, base speed: 4, inherent: { armor: 1 }, powers: [Fireball] }
# Types of Spirit may join them, with `template: Spirit`.
Angel:       { template: Outsider, base speed: 0 }
Abomination: { template: Outsider, base speed: 0 }
Arcadian:    { template: Outsider, base speed: 0 }
Demon:       { template: Outsider, base speed: 0 }
Mechanica:   { template: Outsider, base speed: 0 }
Stygian:     { template: Outsider, base speed: 0 }
Wilding:     { template: Outsider, base speed: 0 }
