# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: play_for_places
title: Play for places
text: >-
  The round goes on for second and later places. It is scored each time a player goes out, and ends
  when nobody has an opponent left. First place wins the round.
extends: official

state:
  places_taken: {type: int}
  first_out: {type: Player or none}

define:
  in_the_race(one Player, player Player): one != player and not out[one]
  goes_on_without(player Player): >-
    any(p in players where in_the_race(p, player)
    and any(q in players where in_the_race(q, player) and opponents(p, q)))

rules:
  take_a_place:
    text: >-
      A player who goes out takes the next place, and scores as the winner of a round does. The
      others play on, while any two of them are opponents.
    instead_of: go_out
    when: goes_on_without(player)
    do:
      - places_taken += 1
      - say: $player went out, and took place $places_taken!
      - first_out = player when first_out == none
      - score_round(player)
      - leave_round(player)

  last_card_takes_effect:
    text: While the round goes on, a last card does what is printed on it.
    instead_of: resolve_last_card
    when: goes_on_without(player)
    do: run(card.effect, player)

  first_place_wins:
    text: The first player to go out wins the round. If several pass the target, the highest total wins.
    before: decide_match
    when: first_out != none
    do: round_winner = first_out
