# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: auto_uno
title: Automatic uno
text: Nobody has to call uno, and nobody can be caught.
extends: official

rules:
  called_for_you:
    text: The call is made for anyone who plays down to one card.
    adds:
      has_called: true

  announce_the_call:
    text: The table is told when a player is down to one card.
    before: resolve_card
    when: size(hand[player]) == 1
    do:
      - say: UNO! $player had one card left.

drop:
  rules: [call_early, call_late]
