# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: extra_cards
title: Extra cards
text: Lets the player of a number card lay more cards. Rules offer `play` in the question `lay_more`.
extends: official

state:
  done_laying: {type: bool, lasts: turn}

questions:
  lay_more: {text: Lay another card or say that you are done.}

moves:
  done:
    text: Lay no more cards, and end your turn.
    says: $mover laid no more.
    automatic: true
    do: done_laying = true

rules:
  lay_until_done:
    text: >-
      After a number card, its player lays extra cards one by one until they are done. Each takes
      its full effect.
    after: follow_up
    do:
      - while: played.rank != none and not done_laying and not out[player]
        do: ask(player, lay_more)

  stop_at_will:
    text: You may stop at any point, and may call uno before an extra card.
    in: lay_more
    offers:
      done: true
      uno: may_call_early(mover)

  new_hand_ends_it:
    text: Once hands have changed owners, no more cards can be laid in that turn.
    beside: swapping
    after: swap_hands
    do: done_laying = true

public:
  lay_more: Asks the player of a number card for another card.

bots:
  casual: &lay_all_that_fit
    scores: {done: -1}
  smart: *lay_all_that_fit

scenarios:
  - name: no more cards are laid once a 0 has moved the hands
    with: [same_number, seven_zero]
    players: 2
    given:
      hand: {p1: [red_0, blue_1, blue_2], p2: [green_0, green_1, green_2]}
      discard_pile: [red_5]
    steps:
      - p1: play red_0
      - expect: {waiting: p2, moves: {p1: []}}
