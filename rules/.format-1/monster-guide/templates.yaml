Outsider:
  power slots: yes
  ranks:
    1: { class: Servant,  trait points: 20, core max: 7 }
    2: { class: Soldier,  trait points: 26, core max: 9 }
    3: { class: Knight,   trait points: 33, core max: 12 }
    4: { class: Baron,    trait points: 41, core max: 16 }
    5: { class: Lord,     trait points: 52, core max: 21 }
    6: { class: Duke,     trait points: 87, core max: 27 }

Spirit:
  power slots: no
  ranks:
    1: { class: Small,    trait points: 16, core max: 6 }
    2: { class: Medium,   trait points: 23, core max: 8 }
    3: { class: Large,    trait points: 33, core max: 10 }
    4: { class: Huge,     trait points: 42, core max: 12 }
    5: { class: Greater,  trait points: 56, core max: 17 }
    6: { class: Elder,    trait points: 77, core max: 26 }

Revenant:
  power slots: no
  ranks:
    1: { class: Zombie,   trait points: 9,  core max: 4 }
    2: { class: Skeleton, trait points: 12, core max: 6 }
    3: { class: Ghoul,    trait points: 18, core max: 8 }
    4: { class: Ghast,    trait points: 24, core max: 10 }
    5: { class: Wight,    trait points: 30, core max: 12 }
