# The book gives these numbers on each type's own page. Fill them in like this:
#   Demon: { base speed: 4, inherent: { armor: 1 } }
# Types of Spirit may join them.
Angel:       { base speed: 0 }
Abomination: { base speed: 0 }
Arcadian:    { base speed: 0 }
Demon:       { base speed: 0 }
Mechanica:   { base speed: 0 }
Stygian:     { base speed: 0 }
Wilding:     { base speed: 0 }
