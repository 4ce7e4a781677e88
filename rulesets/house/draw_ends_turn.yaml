# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: draw_ends_turn
title: Drawing ends your turn
text: A card that you draw cannot be played in that turn.
extends: official

conflicts:
  play_drawn_card: One says that a drawn card must be played, and the other that it cannot be.

rules:
  draw_ends_turn:
    text: Your turn ends as soon as you have drawn.
    instead_of: draw
    do: draw_for_turn(mover)

drop:
  rules: drawn_card
