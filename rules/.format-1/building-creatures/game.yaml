title: Building Creatures
about: Everything that a creature is, it buys with fractions of dice.
