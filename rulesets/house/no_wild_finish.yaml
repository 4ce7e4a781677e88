# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: no_wild_finish
title: No wild finish
text: You cannot go out on a wild. A player left with only a wild has to draw.
extends: official

rules:
  no_wild_finish:
    text: A wild cannot be played as your last card.
    forbids:
      play: card.wild and size(hand[mover]) == 1
