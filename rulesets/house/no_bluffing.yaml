# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: no_bluffing
title: No bluffing
text: >-
  A Wild Draw Four is refused while you hold the colour in force. So there is nothing to challenge.
  One that answers a stack is always allowed.
extends: official

conflicts:
  free_wild_four: One refuses a Wild Draw Four from a player who holds the colour, and the other allows it.

rules:
  only_when_honest:
    text: On your turn, a wild draw card can be played only if you hold no card of the colour in force.
    adds:
      playable: honest(turn) or not (card.wild and card.draws > 0)

  nothing_to_challenge:
    text: Nobody can bluff, so nobody may challenge.
    adds:
      challengeable: false
