# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: zero_swap
title: Zero swap
text: The player of a 0 may swap hands with anyone. As the last card or the opening card it does nothing.
extends: [official, swapping]

questions:
  may_swap: {text: Swap hands with someone or keep yours.}

moves:
  keep:
    text: Keep your own hand.
    says: $mover chose not to swap.

rules:
  zero_swaps:
    text: After a 0, its player is offered a swap.
    after: resolve_card
    when: card.rank == 0
    follows: seven_zero.zero_rotates
    do: ask(player, may_swap)

  swap_or_keep:
    text: The player of a 0 may swap hands with any other player, or keep their own.
    in: may_swap
    offers:
      swap: can_swap(mover, other)
      keep: true
