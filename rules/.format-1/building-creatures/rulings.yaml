characteristic cost:
  question: What does a level of a characteristic cost?
  answer: 1
  reason: This text gives no price. The game's own page (hardholm.xyz/characteristics) prices Might at 1.

size cost:
  question: What does a level of a size cost?
  answer: 1
  reason: Assumed, as the book gives no price.

skill cost:
  question: What does a level of a skill cost?
  answer: 1/4
  reason: The equipment lists charge this much.

proficiency cost:
  question: What does a level of a proficiency cost?
  answer: 1/4
  reason: Assumed, as the book gives no price.

attunement cost:
  question: What does a level of an attunement cost?
  answer: 1/4
  reason: Assumed, as the book gives no price.

sense cost:
  question: What does a sense cost?
  answer: 1/4
  reason: Assumed, as the book gives no price.

always on cost:
  question: What does it cost to make an attack Always On?
  answer: 0
  reason: The book names Always On and gives it no price.

misprinted equipment:
  question: Do the Medium Shield and the Extra-Large Weapon stand as printed?
  options: [as printed, corrected]
  answer: as printed
  reason: >-
    Their lines do not add up to their prices. Corrected, the Medium Shield gives +2 Dodge
    and +2 Duck for 1/2, and the Extra-Large Weapon gives +4 Dodge and costs 1-3/4.

direct spiritual virulence:
  question: May Spiritual Virulence be Direct?
  options: [misprint, allowed]
  answer: misprint
  reason: >-
    The book's own rule makes all Virulence Indirect. Yet three of the four listed attacks
    that break it have this one form, so it may be meant.
