# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# Add a wild, and an option for its copies:   uno play --with examples/everyone_draws.yaml
format: 1
name: everyone_draws
title: Everyone draws
text: A new wild makes every other player draw two cards.
extends: official

options:
  everyone_wilds: {default: 4, min: 1, max: 8, text: Copies of Wild Everyone Draws in the deck.}

cards:
  wild_everyone:
    title: Wild Everyone Draws
    label: Wild Everyone Draws
    text: >-
      As a Wild, and every other player draws two cards at once, even if it was its player's last
      card. Nobody loses a turn, and it cannot be challenged or stacked. As the opening card it is a
      plain Wild.
    glyph: ++2
    copies: everyone_wilds
    points: 50
    wild: true
    # It has no `draws`: that would make it a draw card, which `stacking` lets a victim answer with.
    effect:
      - ask(player, choose_color)
      - others_draw(player)
    as_last: others_draw(player)
    as_opener: ask(player, choose_color)

procedures:
  others_draw(player Player):
    - say: $player made everyone else draw.
    - for: p in seats_after(player, direction) where p != player
      do: draw_penalty(p, 2)

# This is added to the bot's own score for the move.
bots:
  smart:
    scores:
      play: 60 if card == wild_everyone and any(p in players where p != mover and size(hand[p]) == 1) else 0

scenarios:
  - name: the others draw two once the colour is named, and nobody loses a turn
    players: 3
    given:
      hand: {p1: [wild_everyone, red_1, red_2], p2: [blue_1], p3: [blue_2]}
      discard_pile: [red_5]
      draw_pile: [green_1, green_2, green_3, green_4]
    steps:
      - p1: play wild_everyone
      - expect: {waiting: p1, hand: {p2: 1, p3: 1}}
      - p1: color blue
      - expect:
          waiting: p2
          color: blue
          hand: {p1: 2, p2: [blue_1, green_1, green_2], p3: [blue_2, green_3, green_4]}
          told: {p3: made everyone else draw}
          sees: {p1: {hand: {p2: hidden, p3: hidden}}}

  - name: as the last card, what the others draw is scored
    players: 3
    given:
      hand: {p1: [wild_everyone], p2: [blue_1], p3: [blue_2]}
      discard_pile: [red_5]
      draw_pile: [green_1, green_2, green_3, green_4]
    steps:
      - p1: play wild_everyone
      - expect: {score: {p1: 13}}

  - name: as the opening card it is a plain Wild
    players: 2
    options: {hand_size: 1}
    given:
      dealer: p2
      deck: [red_1, red_2, wild_everyone]
    steps:
      - p1: color red
      - expect: {waiting: p1, hand: {p1: 1, p2: 1}}

  - name: when the cards run out, the later players draw what there is
    players: 3
    given:
      hand: {p1: [wild_everyone, red_1, red_2], p2: [blue_1], p3: [blue_2]}
      discard_pile: [red_5]
      draw_pile: [green_1, green_2]
      rest: out
    steps:
      - p1: play wild_everyone
      - p1: color blue
      - expect: {hand: {p2: 3, p3: [blue_2, red_5]}}

  - name: it does not answer a stack
    players: 3
    with: [stacking]
    options: {stack_mix: any}
    given:
      hand: {p1: [red_draw_two, red_1, red_2], p2: [wild_everyone, blue_1, blue_2], p3: 3}
      discard_pile: [red_5]
    steps:
      - p1: play red_draw_two
      - expect: {moves: {p2: [accept]}}

  - name: its twin cannot jump in
    players: 3
    with: [jump_in]
    given:
      hand: {p1: [wild_everyone, red_1, red_2], p2: 3, p3: [wild_everyone, blue_2]}
      discard_pile: [red_5]
    steps:
      - p1: play wild_everyone
      - p1: color blue
      - expect: {cannot: {p3: [play wild_everyone]}}
