# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: open_hands
title: Open hands
text: Everyone sees every hand. It is a good way to teach the game.
extends: official

change:
  zones:
    hand: {seen_by: everyone}
