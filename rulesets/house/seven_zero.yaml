# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: seven_zero
title: Seven-Zero
text: >-
  A 7 swaps your hand with another player's, and a 0 moves every hand one seat. As the last card or
  the opening card they do nothing.
extends: [official, swapping]

rules:
  seven_swaps:
    text: The player of a 7 must swap hands with another player, and can be caught until they do.
    after: resolve_card
    when: card.rank == 7
    do: ask(player, choose_swap)

  zero_rotates:
    text: A 0 moves every hand one seat in the direction of play.
    after: resolve_card
    when: card.rank == 0
    do:
      - say: Every hand moved one seat.
      # One seat swaps with each of the others in turn, which hands every hand on.
      - let hub = next(player)
      - for: p in seats_after(hub, direction) where can_swap(hub, p)
        do: swap_hands(hub, p)
