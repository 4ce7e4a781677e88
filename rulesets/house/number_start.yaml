# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: number_start
title: Number start
text: Only a number card opens the discard pile.
extends: official

rules:
  number_opens:
    text: Cards are turned until a number opens the discard pile. The others go under the draw pile.
    adds:
      can_open: card.rank != none
