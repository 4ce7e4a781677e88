# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# Write on the blank wilds of `modern`:   uno play modern --with examples/blank_wild.yaml
format: 1
name: blank_wild
title: Everyone draws
text: A blank wild makes every other player draw a card.
extends: modern

change:
  cards:
    blank_wild:
      title: Wild Everyone Draws
      label: Wild Everyone Draws
      glyph: +1
      text: As a Wild, and every other player draws a card. As the last or opening card it is a plain Wild.
      effect:
        - for: p in seats_after(player, direction) where p != player
          do: draw_penalty(p, 1)
        - inherited  # what the card did before: its player names the colour

scenarios:
  - name: everyone else draws one, and nobody loses a turn
    players: 3
    given:
      hand: {p1: [blank_wild, red_1, red_2], p2: [blue_1], p3: [blue_2]}
      discard_pile: [red_5]
    steps:
      - p1: play blank_wild
      - p1: color blue
      - expect: {waiting: p2, color: blue, hand: {p1: 2, p2: 2, p3: 2}}
