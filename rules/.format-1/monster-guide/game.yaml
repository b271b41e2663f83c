title: Monster Guide
about: Monsters are built by spending trait points, within the limits of their template and rank.
