# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# Add an option and a move:   uno play --with examples/new_move.yaml --set trades=3
format: 1
name: trade_in
title: Trade in
text: Before you play or draw, you may trade a card for a new one from the pile.
extends: official

options:
  trades: {default: 1, min: 1, max: 10, text: Trades that each player has in a round.}

state:
  trades_left: {type: int, per: player, start: trades}  # Each round starts it afresh.

# A move says what happens...
moves:
  trade:
    text: Put a card under the draw pile, and take the top one.
    takes:
      card: Card in hand[mover]
    says: $mover traded a card.
    secret: true    # The others do not learn which card.
    answers: false  # The player must still play or draw.
    do:
      - trades_left[mover] -= 1
      - put_under(card, hand[mover], draw_pile)
      - draw_one(mover)

# ...and a rule says when it is allowed.
rules:
  trade_in:
    text: At the start of your turn you may trade a card, up to $trades [time|times] in a round.
    in: turn_start
    offers:
      trade: trades_left[mover] > 0

# The terminal and the browser show this beside each player.
display:
  trades_left:
    per: player
    value: trades_left[player]

# A bot makes a move that it could decline only if the score is above 0.
bots:
  casual: &trade_when_stuck
    scores:
      trade: -1 if any(c in hand[mover] where playable(c)) else 1 + card.points
  smart: *trade_when_stuck

scenarios:
  - name: a trade brings a new card, and the turn goes on
    players: 2
    given:
      hand: {p1: [blue_1, blue_2, blue_3], p2: [green_1]}
      discard_pile: [red_5]
      draw_pile: [red_9]
    steps:
      - expect: {cannot: {p2: [trade green_1]}}
      - p1: trade blue_1
      - expect: {hand: {p1: [red_9, blue_2, blue_3]}, moves: {p1: [play red_9, draw]}}

  - name: the option allows more trades
    players: 2
    options: {trades: 2}
    given:
      hand: {p1: [blue_1, blue_2, blue_3], p2: [green_1]}
      discard_pile: [red_5]
    steps:
      - p1: trade blue_1
      - p1: trade blue_2
      - expect: {trades_left: {p1: 0, p2: 2}, cannot: {p1: [trade blue_3]}}
