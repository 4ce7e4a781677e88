# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: keep_turn
title: Keep your turn
text: The victim of a draw card draws, and then takes a turn.
extends: official

rules:
  keep_turn:
    text: After drawing for a draw card, or for a wrong challenge, you take an ordinary turn.
    instead_of: lose_turn
    do: ask(victim, turn_start)
