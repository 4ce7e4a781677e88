# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# Add a card with an effect of its own:   uno play --with examples/new_card.yaml
format: 1
name: robin_hood
title: Robin Hood
text: Four new cards slow down whoever is closest to going out.
extends: official

cards:
  robin_hood:
    text: >-
      Whichever other player holds the fewest cards draws two, and keeps their turn. Players who tie
      all draw. As the last card or the opening card it does nothing.
    each: {color: Color}  # red_robin_hood, yellow_robin_hood, and so on
    glyph: RH
    points: 30
    effect:  # These steps see `player` and `card`. `uno names` lists what else they can use.
      - let fewest = min(size(hand[p]) for p in players where is_rival(p, player))
      - for: p in players where is_rival(p, player) and size(hand[p]) == fewest
        do: draw_penalty(p, 2)

define:
  # Other rules can put players out of the round, so look only at those who are in it.
  is_rival(other Player, player Player): other != player and not out[other]

scenarios:
  - name: the smallest hands draw two, and nobody loses a turn
    players: 4
    given:
      hand: {p1: [red_robin_hood, blue_1, blue_2], p2: 3, p3: 5, p4: 3}
      discard_pile: [red_5]
    steps:
      - p1: play red_robin_hood
      - expect: {waiting: p2, hand: {p1: 2, p2: 5, p3: 5, p4: 5}}

  - name: it matches by colour or by symbol, like any action card
    players: 2
    given:
      hand: {p1: [blue_robin_hood, red_1, green_1], p2: 3}
      discard_pile: [red_robin_hood]
    steps:
      - expect: {moves: {p1: [play blue_robin_hood, play red_1, draw]}}
