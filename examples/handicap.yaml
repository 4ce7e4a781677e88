# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# Remember something from one round to the next:   uno play --with examples/handicap.yaml
format: 1
name: handicap
title: Handicap
text: The winner of each round starts the next with one more card.
extends: official

state:
  # `round_winner` is reset before the next deal, so keep a copy that lasts.
  last_winner: {type: Player or none, lasts: match}

rules:
  remember_the_winner:
    text: Only the latest win counts, so the extra cards never add up.
    after: end_round
    do: last_winner = round_winner

  one_more_card:
    text: After the deal, the winner of the last round is dealt one more card.
    requires: size(players) * hand_size + 1 < deck_size
    after: deal
    when: last_winner != none and not out[last_winner]
    do:
      - draw_one(last_winner)
      - say: $last_winner got one more card, for winning the last round.

display:
  handicap: {per: player, value: player == last_winner}

scenarios:
  - name: the first round is dealt evenly
    players: 2
    given:
      deck: []
    steps:
      - expect: {hand: {p1: 7, p2: 7}}

  - name: the winner starts the next round with eight cards
    players: 3
    given:
      hand: {p1: [red_1], p2: [green_3], p3: [green_4]}
      discard_pile: [red_9]
    steps:
      - p1: play red_1
      - expect: {round: 2, hand: {p1: 8, p2: 7, p3: 7}, told: {p2: p1 got one more card}}

  - name: a second win adds no second card
    players: 2
    given:
      hand: {p1: [red_1], p2: [green_3]}
      discard_pile: [red_9]
      last_winner: p1
    steps:
      - p1: play red_1
      - expect: {hand: {p1: 8}}

  - name: the handicap passes to a player who wins by jumping in on a stack
    players: 3
    with: [stacking, jump_in]
    given:
      hand: {p1: [red_draw_two, blue_1, blue_2], p2: [green_3], p3: [red_draw_two]}
      discard_pile: [red_9]
      last_winner: p1
    steps:
      - p1: play red_draw_two
      - p3: play red_draw_two
      - expect: {last_winner: p3, hand: {p1: 7, p2: 7, p3: 8}}

  - name: the extra card is dealt face down
    players: 2
    options: {hand_size: 1}
    given:
      dealer: p2
      last_winner: p2
      deck: [red_1, red_2, blue_8, red_9]
    steps:
      - expect:
          top: red_9
          sees: {p2: {hand: {p2: [red_2, blue_8]}}, p1: {hand: {p2: hidden}}}
          not_told: {p1: blue_8}
