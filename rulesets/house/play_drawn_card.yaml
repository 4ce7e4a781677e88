# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: play_drawn_card
title: Play the drawn card
text: If you can play the card that you drew, you must. That holds even if it would be a bluff.
extends: official

rules:
  no_keeping:
    text: You may not pass while the card that you drew can be played.
    forbids:
      pass: drawn[mover] != none and legal(mover, play, drawn[mover])
