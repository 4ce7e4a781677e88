# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: must_play
title: Must play
text: You may not draw while you can play. You may always accept a penalty, and keep a card that you drew.
extends: official

rules:
  must_play:
    text: You may not draw while you have a card that you can play.
    forbids:
      draw: any(c in hand[mover] where legal(mover, play, c))
