# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: double_deck
title: Double deck
text: Two decks are shuffled together, and up to 20 can play.
extends: official

change:
  deck: {copies: 2}
  players: {max: 20}

scenarios:
  - name: twenty players are dealt from 216 cards
    players: 20
    options: {hand_size: 1}
    with: [number_start]
    given:
      deck: [red_0, red_0]
    steps:
      - expect: {hand: {p20: 1}, discard_pile: 1, draw_pile: 195}
