# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: draw_until_playable
title: Draw until playable
text: Keep drawing until you get a card that you can play. Penalty draws are unchanged.
extends: official

rules:
  keep_drawing:
    text: >-
      When you draw, take cards until one is playable or none is left. The last one is the card that
      you drew.
    after: draw_for_turn
    do:
      - while: drawn[player] != none and not playable(drawn[player])
        do:
          - say: $player had to draw again.
          - draw_to_play(player)
