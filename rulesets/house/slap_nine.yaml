# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: slap_nine
title: Slap the nine
text: >-
  After a 9 everyone slaps the pile, and the last to do so draws a card. As the last card or the
  opening card it does nothing.
extends: official

state:
  slowest: {type: Player or none, lasts: turn}

questions:
  slap_now: {text: Slap the pile!}

moves:
  slap:
    text: Slap the pile before the others do.
    says: $mover slapped the pile.
    tap: discard_pile
    do: slowest = mover

rules:
  slap_nine:
    text: After a 9 everyone must slap, its player too. The last to do so draws one card.
    after: resolve_card
    when: card.rank == 9
    do:
      - ask_everyone(p in players, slap_now)
      - draw_penalty(slowest, 1)

  slap_once:
    text: Each player slaps once, in any order.
    in: slap_now
    offers:
      slap: true
