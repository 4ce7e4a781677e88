# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: jump_in
title: Jump in
text: >-
  Play a card identical to the top card out of turn, and play goes on from you. The earlier card's
  effect stands, and yours takes its own. On a stack it adds to the sum, which passes to the player
  after you. A jump-in cancels any early uno, and the jumper can only call late.
extends: official

rules:
  jump_in:
    text: >-
      While the game waits for a turn to begin, or for an answer to a draw card, any other player
      may play a card identical to the top card, unless it is wild. It becomes their turn.
    in: [turn_start, answer_penalty]
    by: others
    offers:
      play: card == top and not card.wild

  tell_of_the_jump:
    text: Play goes on from the player who jumped in.
    before: play_card
    when: player != turn
    do:
      - say: $player jumped in!
