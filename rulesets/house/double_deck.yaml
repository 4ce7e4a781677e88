# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: double_deck
title: Double deck
text: Two decks are shuffled together, and up to 20 can play.
extends: official

change:
  deck: {copies: 2}
  players: {max: 20}
