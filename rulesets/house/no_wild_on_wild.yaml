# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: no_wild_on_wild
title: No wild on a wild
text: A wild cannot be played on a wild. Only an answer to a stack is let through.
extends: official

rules:
  no_wild_on_wild:
    text: On your turn, you cannot play a wild on a wild.
    adds:
      playable: not (card.wild and top.wild)
