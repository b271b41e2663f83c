power bonus:
  question: Is a power's bonus more dice, or a number added to the roll?
  options: [extra dice, flat]
  answer: extra dice
  reason: >-
    The game's wiki (brillianceandshadow.com, Types of Rolls) makes every roll a pool
    of d10. A bonus of 4 is then 11d10, where flat would be 7d10+4.

power rounding:
  question: Which way is half of slot plus rank rounded?
  options: [down, up]
  answer: down
  reason: The book is silent. The sum is halved first, and rounded once.

effect dice rank:
  question: Whose rank is tripled for a power's effect dice?
  options: [slot, creature]
  answer: slot
  reason: The book lets a higher slot increase a power's effect.

slot bonus points:
  question: How many bonus points does each rank of its slot give Natural Armor or Magic Armor?
  answer: 2
  reason: >-
    The only bonus points that the book defines for a slot are those of Improved Stats.
    This answer does not change Improved Stats.

ascendant bonus:
  question: Do the rank 6 rows already hold an Ascendant's 12 points and 6 core maximum?
  options: [added, in table]
  answer: added
  reason: If they did, a Duke's own core maximum would be no higher than a Lord's.
