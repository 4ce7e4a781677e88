# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: partners
title: Partners
text: >-
  Opposite seats are a team. When either partner goes out, both score the cards in their opponents'
  hands, and they win the match together.
extends: official

rules:
  even_table:
    text: Partners needs an even number of players, and at least four.
    requires: size(players) % 2 == 0 and size(players) >= 4

  teams:
    text: The player opposite you is your partner, and not an opponent.
    adds:
      opponents: seat(other) != (seat(one) + size(players) // 2) % size(players)
