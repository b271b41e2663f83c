Physical Defense: { points: = 2 * rank }
Damage Reduction: { points: = rank }
