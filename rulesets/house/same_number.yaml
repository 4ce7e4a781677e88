# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: same_number
title: Same number
text: After a number card, lay more cards of that number. They go down one by one, in any colours.
extends: [official, extra_cards]

rules:
  same_number:
    text: An extra card may have the same number as the card before it.
    in: lay_more
    offers:
      play: card.rank == played.rank
