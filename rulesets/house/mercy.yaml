# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: mercy
title: Mercy
text: >-
  A player who holds too many cards is out of the round. Their hand still counts in the scoring,
  and the last player left wins the round.
extends: official

options:
  mercy_limit: {default: 25, min: 2, max: 200, text: Cards in hand that put a player out.}

state:
  forfeit: {type: int, per: player, text: The points that a player was knocked out with.}

define:
  knock_out_points(player Player): leftovers(player)

rules:
  room_to_play:
    text: The limit of $mercy_limit cards must be more than the $hand_size dealt.
    requires: mercy_limit > hand_size

  knock_out:
    text: >-
      A player who holds $mercy_limit cards is out of the round at once, and owes nothing more.
      Their hand goes under the discards, to return at the next reshuffle.
    after: draw_one
    when: size(hand[player]) >= mercy_limit
    do:
      - say: $player reached $mercy_limit cards, and was knocked out!
      - forfeit[player] = knock_out_points(player)
      - for: c in hand[player]
        do: put_under(c, hand[player], discard_pile)
      - leave_round(player)

  forfeit_counts:
    text: A player who was knocked out still counts in the scoring.
    adds:
      leftovers: forfeit[player]

public:
  knock_out_points: What a player who is being knocked out will count for in the scoring.
