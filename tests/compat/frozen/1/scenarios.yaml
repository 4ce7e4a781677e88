format: 1
ruleset: official
with: [house_rule.yaml, jump_in]
options: {gift: 2}
scenarios:
  - name: a 7 that jumps in gives cards
    players: 3
    given:
      hand: {p1: [blue_1], p2: [red_7, green_1, green_2], p3: [joker]}
      discard_pile: [red_7]
      draw_pile: [yellow_1, yellow_2, yellow_3, yellow_4]
      rest: out
    steps:
      - expect: {moves: {p2: [play red_7]}, can: {p3: [suggest p1 joker]}}
      - p2: play red_7
      - expect: {waiting: p3, hand: {p1: [blue_1, yellow_1, yellow_2], p3: 3}, draw_pile: 0}
      - p3: play joker
      - p3: color green
      - expect: {waiting: p2, direction: -1, color: green, top: joker}

  - name: a stacked deal
    with: []
    options: {hand_size: 1, target_score: 9}
    players: 2
    given: {dealer: p2, deck: [red_1, blue_9, red_5]}
    steps:
      - p1: play red_1
      - expect: {winners: [p1], score: {p1: 9}, round: 1, waiting: []}
