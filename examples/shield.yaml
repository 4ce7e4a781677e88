# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# Add a card that is played out of turn:   uno play --with examples/shield.yaml
format: 1
name: shield
title: Shield
text: A Shield, raised out of turn, cancels the penalty of a draw card, whoever owes it.
extends: official

cards:
  shield:
    text: >-
      Raise it against a draw card, whatever its colour. On your own turn you can also play it like
      any coloured card, with no effect.
    each: {color: Color}
    glyph: SH
    points: 30

# The move `play` would hand the turn to its player, and cover the top card. So this is a new move.
moves:
  raise:
    text: Put a Shield under the discard pile, and cancel the cards that are owed.
    takes:
      card: Card in hand[mover]
    says: $mover raised $card.
    do:
      - say: $turn no longer owed $penalty [card|cards].
      - penalty = 0
      - put_under(card, hand[mover], discard_pile)
      - exposed = none
      - expect_call(mover)
      - go_out(mover) when size(hand[mover]) == 0
      - ask(turn, turn_start)

rules:
  raise_a_shield:
    text: >-
      Until the victim of a draw card answers, anyone may raise a Shield, the victim too. Nothing is
      owed, and the victim takes an ordinary turn. The top card and the colour stay as they were.
      The opening card cannot be answered.
    adds:
      victim_is_asked: true  # Even with no Shield about, or the wait would give one away.
    in: answer_penalty
    by: anyone
    offers:
      raise: card.kind == shield

# Bots shield themselves and their partners, and anyone at all if that leaves them nearly out.
bots:
  casual: &shield_our_side
    scores:
      raise: 50 if not opponents(mover, turn) or size(hand[mover]) <= 2 else -1
  smart: *shield_our_side

scenarios:
  - name: a bystander shields the victim, who takes a turn
    players: 3
    given:
      hand:
        p1: [red_draw_two, blue_1, blue_2]
        p2: [red_3, green_4, green_6]
        p3: [blue_shield, yellow_7, yellow_8]
      discard_pile: [red_9]
    steps:
      - expect: {cannot: {p3: [raise blue_shield]}}
      - p1: play red_draw_two
      - expect:
          waiting: p2
          moves: {p2: [accept], p3: [raise blue_shield]}
          sees: {p2: {hand: {p3: hidden}}}
          not_told: {p1: Shield, p2: Shield}
      - p3: raise blue_shield
      - expect:
          penalty: 0
          top: red_draw_two
          hand: {p2: 3, p3: 2}
          moves: {p2: [play red_3, draw]}
          told: {p1: p2 no longer owed 2 cards}
      - p2: play red_3
      - expect: {waiting: p3}

  - name: the victim shields a Wild Draw Four, and its colour stands
    players: 3
    given:
      hand: {p1: [wild_draw_four, blue_1, blue_2], p2: [red_shield, green_4, red_6], p3: 3}
      discard_pile: [red_9]
    steps:
      - p1: play wild_draw_four
      - p1: color green
      - p2: raise red_shield
      - expect: {color: green, moves: {p2: [play green_4, draw, uno]}}

  - name: the victim is asked even when nobody has a Shield
    players: 2
    given:
      hand: {p1: [red_draw_two, blue_1, blue_2], p2: [green_4]}
      discard_pile: [red_9]
    steps:
      - p1: play red_draw_two
      - expect: {moves: {p2: [accept]}}

  - name: once the victim accepts it is too late, and a Shield is an ordinary card
    players: 3
    given:
      hand: {p1: [red_draw_two, blue_1, blue_2], p2: [green_4], p3: [red_shield, blue_shield, yellow_8]}
      discard_pile: [red_9]
    steps:
      - p1: play red_draw_two
      - p2: accept
      - expect: {hand: {p2: 3}, moves: {p3: [play red_shield, draw]}}

  - name: shielding down to one card needs a call
    players: 3
    given:
      hand: {p1: [red_draw_two, blue_1, blue_2], p2: 3, p3: [blue_shield, yellow_7]}
      discard_pile: [red_9]
    steps:
      - p1: play red_draw_two
      - p3: raise blue_shield
      - expect: {can: {p1: [catch p3], p3: [uno]}}

  - name: a last Shield wins the round, and nobody draws
    players: 3
    given:
      hand: {p1: [red_draw_two, blue_1, blue_2], p2: [green_4], p3: [blue_shield]}
      discard_pile: [red_9]
    steps:
      - p1: play red_draw_two
      - p3: raise blue_shield
      - expect: {round: 2, score: {p3: 7}}

  - name: it cancels a whole stack, with a jump-in on it
    players: 4
    with: [stacking, jump_in]
    given:
      hand:
        p1: [red_draw_two, blue_1, blue_2]
        p2: [green_draw_two, blue_shield, green_4, green_6]
        p3: [yellow_7, yellow_8]
        p4: [green_draw_two, red_3, red_4]
      discard_pile: [red_9]
    steps:
      - p1: play red_draw_two
      - p2: play green_draw_two
      - p4: play green_draw_two
      - expect: {waiting: p1, penalty: 6}
      - p2: raise blue_shield
      - expect: {waiting: p1, penalty: 0, hand: {p1: 2}, told: {p1: no longer owed 6 cards}}

  - name: a jump-in after a Shield starts a new penalty
    players: 3
    with: [stacking, jump_in]
    given:
      hand:
        p1: [red_draw_two, blue_1, blue_2]
        p2: [blue_shield, green_4, green_6]
        p3: [red_draw_two, red_3, red_4]
      discard_pile: [red_9]
    steps:
      - p1: play red_draw_two
      - p2: raise blue_shield
      - p3: play red_draw_two
      - expect: {waiting: p1, penalty: 2}
