# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: no_action_finish
title: No action finish
text: You can go out only on a number card. A player left with any other card has to draw.
extends: official

rules:
  no_action_finish:
    text: Only a number card can be played as your last card.
    forbids:
      play: card.rank == none and size(hand[mover]) == 1
