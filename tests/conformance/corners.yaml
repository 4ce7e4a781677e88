format: 1
ruleset: official
scenarios:
  - name: O1 the deck has 108 cards, with one 0 and two of each other coloured card
    players: 2
    given:
      hand:
        p1: [red_0, red_1, red_1, red_2, red_2, red_3, red_3, red_4, red_4, red_5, red_5, red_6, red_6, red_7, red_7,
             red_8, red_8, red_9, red_9, red_skip, red_skip, red_reverse, red_reverse, red_draw_two, red_draw_two]
        p2: [wild, wild, wild, wild, wild_draw_four, wild_draw_four, wild_draw_four, wild_draw_four]
      discard_pile: [blue_0]
    steps:
      - expect: {draw_pile: 74, leftovers: {p1: 210, p2: 400}}

  - name: O1 O2 ten players are dealt seven cards each
    players: 10
    given: {dealer: p10, deck: []}
    seed: 2
    steps:
      - expect: {hand: {p2: 7, p5: 7, p10: 7}, discard_pile: 1, round: 1}

  - name: O3 a turned Wild Draw Four goes to the very bottom
    players: 2
    options: {hand_size: 1}
    given: {dealer: p2, deck: [red_1, blue_1, wild_draw_four, green_5, green_6]}
    steps:
      - p1: draw
      - expect: {hand: {p1: [red_1, green_6]}, top: green_5}

  - name: O3 O14 nobody may call while the opening Wild waits for its colour
    players: 2
    options: {hand_size: 2}
    given: {dealer: p2, deck: [red_1, blue_1, red_2, blue_2, wild]}
    steps:
      - expect: {color: none, cannot: {p1: [uno, draw, play red_1], p2: [color red]}}

  - name: O3 with two players an opening Skip gives the dealer the first turn
    players: 2
    options: {hand_size: 2}
    given: {dealer: p2, deck: [red_1, blue_1, red_2, blue_2, green_skip]}
    steps:
      - expect: {waiting: p2}

  - name: O4 a number does not match a symbol, and one symbol does not match another
    players: 2
    given:
      hand: {p1: [blue_0, blue_reverse, blue_draw_two], p2: [red_2]}
      discard_pile: [red_skip]
    steps:
      - expect: {moves: {p1: [draw]}}

  - name: O4 O18 a player who was given no cards has not gone out
    players: 3
    given:
      hand: {p1: [red_1, red_2, red_3]}
      discard_pile: [red_5]
    steps:
      - p1: play red_1
      - expect: {round: 1, waiting: p2, moves: {p2: [draw]}}

  - name: O5 nobody draws twice, and a drawn card takes its effect
    players: 3
    given:
      hand: {p1: [blue_1, blue_2], p2: [green_1], p3: [green_2]}
      discard_pile: [red_5]
      draw_pile: [red_skip]
    steps:
      - p1: draw
      - expect: {cannot: {p1: [draw]}}
      - p1: play red_skip
      - expect: {waiting: p3}

  - name: O5 O17 cards drawn for advice are not the drawn card
    players: 2
    given:
      hand: {p1: [blue_1, blue_2], p2: [green_1]}
      discard_pile: [red_5]
      draw_pile: [red_1, red_2, red_3, red_4, red_6]
    steps:
      - p1: draw
      - p1: suggest p2 wild
      - expect: {hand: {p1: 7}, moves: {p1: [play red_1, pass]}}

  - name: O6 O8 with two players a Skip and a Draw Two each give another turn
    players: 2
    given:
      hand: {p1: [red_skip, red_draw_two, blue_1, blue_2], p2: [green_1]}
      discard_pile: [red_5]
    steps:
      - p1: play red_skip
      - p1: play red_draw_two
      - expect: {waiting: p1, hand: {p2: 3}}

  - name: O9 a wild goes on a wild, and may name the colour already in force
    players: 2
    given:
      hand: {p1: [wild, blue_1, blue_2], p2: [green_1]}
      discard_pile: [wild]
      called_color: green
    steps:
      - p1: play wild
      - expect: {color: none}
      - p1: color green
      - expect: {color: green, waiting: p2}

  - name: O10 O12 a challenge counter-clockwise
    players: 3
    given:
      hand: {p1: [wild_draw_four, blue_1, blue_2], p2: [green_1], p3: [green_2]}
      discard_pile: [red_5]
      direction: -1
    steps:
      - p1: play wild_draw_four
      - p1: color blue
      - expect: {waiting: p3, cannot: {p2: [challenge, accept], p3: [draw, pass]}}
      - p3: challenge
      - expect: {waiting: p2, hand: {p3: 7}}

  - name: O13 O14 no early call in the forced play, and its four cards shut the window
    players: 3
    given:
      hand: {p1: [wild_draw_four, red_skip], p2: [green_1], p3: [green_2]}
      discard_pile: [red_5]
    steps:
      - p1: play wild_draw_four
      - p1: color blue
      - p2: challenge
      - expect: {moves: {p1: [play red_skip], p2: [], p3: []}}
      - p1: play red_skip
      - expect: {waiting: p3, hand: {p1: 5, p2: 1}, cannot: {p2: [catch p1]}}

  - name: O13 O15 O16 a bluffer who cannot draw is left open to a catch
    players: 2
    given:
      hand: {p1: [wild_draw_four, red_1], p2: [green_1]}
      discard_pile: []
      called_color: red
      rest: out
    steps:
      - p1: play wild_draw_four
      - p1: color blue
      - p2: challenge
      - p1: play red_1
      - expect: {hand: {p1: [wild_draw_four]}, can: {p2: [catch p1]}}

  - name: O14 no call with three cards, out of turn, or before a penalty
    players: 3
    given:
      hand: {p1: [wild_draw_four, blue_1, blue_2], p2: [green_1, green_2], p3: [green_3, green_4]}
      discard_pile: [red_5]
    steps:
      - expect: {cannot: {p1: [uno], p2: [uno]}}
      - p1: play wild_draw_four
      - expect: {cannot: {p1: [uno]}}
      - p1: color blue
      - expect: {cannot: {p2: [uno]}}

  - name: O14 an early call outlasts advice and a wild's colour, and is not made twice
    players: 2
    given:
      hand: {p1: [wild, blue_1], p2: [green_1, green_2]}
      discard_pile: [red_5]
    steps:
      - p1: uno
      - p2: suggest p1 wild
      - expect: {cannot: {p1: [uno]}}
      - p1: play wild
      - expect: {cannot: {p1: [uno], p2: [catch p1]}}

  - name: O15 O17 another's advice leaves the window open, and one's own shuts it
    players: 3
    given:
      hand: {p1: [red_1, blue_2], p2: [green_2, green_5], p3: [green_3, green_4]}
      discard_pile: [red_5]
    steps:
      - p1: play red_1
      - p3: suggest p2 green_2
      - expect: {can: {p2: [catch p1]}}
      - p1: suggest p2 green_2
      - expect: {hand: {p1: 5}, cannot: {p2: [catch p1], p1: [uno]}}

  - name: O15 a play shuts one window and opens the next
    players: 3
    given:
      hand: {p1: [red_1, blue_2], p2: [red_2, green_5], p3: [green_3, green_4, green_6]}
      discard_pile: [red_5]
    steps:
      - p1: play red_1
      - p2: play red_2
      - expect: {moves: {p1: [catch p2], p2: [uno], p3: [draw, catch p2]}}

  - name: O16 the pile is not refilled until a card must be drawn
    players: 2
    given:
      hand: {p1: [blue_1, blue_2], p2: [green_1, green_2]}
      discard_pile: [red_5, red_6, red_7]
      draw_pile: [yellow_1]
      rest: out
    steps:
      - p1: draw
      - p1: pass
      - expect: {draw_pile: 0, discard_pile: 3}

  - name: O16 O9 a reshuffle leaves the named colour in force
    players: 2
    given:
      hand: {p1: [blue_1, blue_2], p2: [green_1, green_2]}
      discard_pile: [wild, wild]
      called_color: green
      rest: out
    steps:
      - p1: draw
      - expect: {color: green, discard_pile: [wild], moves: {p1: [play wild, pass]}}

  - name: O17 the penalty is an option, and advice can come while a colour is named
    players: 2
    options: {advice_penalty: 1}
    given:
      hand: {p1: [wild, blue_1, blue_2], p2: [green_1]}
      discard_pile: [red_5]
    steps:
      - p1: play wild
      - p2: suggest p1 blue_1
      - expect: {hand: {p2: 2}, waiting: p1}

  - name: O18 a last Draw Two hits the next player counter-clockwise
    players: 3
    options: {target_score: 1}
    given:
      hand: {p1: [red_draw_two], p2: [blue_1], p3: [blue_2]}
      discard_pile: [red_5]
      direction: -1
    steps:
      - p1: play red_draw_two
      - expect: {hand: {p2: 1, p3: 3}, winners: [p1]}

  - name: O20 the next round starts afresh
    players: 3
    seed: 3
    given:
      hand: {p1: [blue_1], p2: [red_1], p3: [blue_2]}
      discard_pile: [wild]
      called_color: red
      direction: -1
      turn: p2
      rest: out
    steps:
      - p2: play red_1
      - expect:
          round: 2
          dealer: p2
          direction: 1
          called_color: none
          hand: {p1: 7, p2: 7, p3: 7}
          draw_pile: 86
          waiting: p3
