# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: stacking
title: Stacking
text: >-
  Answer a draw card with another, and the next player owes the sum. Only a wild draw card that
  opens a stack can be challenged, by its first victim. The opening card cannot be answered.
extends: official

options:
  stack_mix:
    default: same
    one_of: [same, upward, any]
    text: >-
      Which draw cards answer the last one: the same kind; upward, also any that draws as many or
      more; or any, also a smaller one of the colour in force.

define:
  stacks(card Card):
    all: >-
      card.draws > 0 and (card.kind == penalty_card.kind
      or (stack_mix != same and card.draws >= penalty_card.draws)
      or (stack_mix == any and card.color == color))

rules:
  stack:
    text: >-
      The victim of a draw card may accept the whole sum, or answer with a draw card that fits
      (mix: $stack_mix). That adds to the sum and passes it on. They may call uno first.
    adds:
      victim_is_asked: true
    in: answer_penalty
    offers:
      play: stacks(card)
      uno: may_call_early(mover)

  tell_the_sum:
    text: The sum is owed in full, even if the player who added to it went out.
    after: attack
    when: not opens_penalty
    do:
      - say: The stack grew to $penalty cards.

public:
  stacks: Whether a card may answer the penalty.
