# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: modern_challenge
title: Modern challenge
text: A bluff that is challenged stays on the pile, and its player draws the cards. This is the rule in today's box.
extends: official

rules:
  bluff_stands:
    text: >-
      When a challenge finds a bluff, the card and its named colour stand. The bluffer draws the
      penalty, and the challenger takes an ordinary turn.
    instead_of: punish_bluff
    do:
      - serve_penalty(bluffer, 0)
      - ask(challenger, turn_start)

drop:
  rules: replay_the_color
