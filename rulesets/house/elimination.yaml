# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: elimination
title: Elimination
text: >-
  Players score the cards that they are left with, and drop out at the target. The last one left
  wins the match.
extends: [official, lowest_score]

change:
  define:
    match_is_over: >-
      not any(p in players where survives(p)
      and any(q in players where survives(q) and opponents(p, q)))

define:
  survives(player Player): score[player] < target_score

rules:
  drop_out:
    text: >-
      A player who has reached $target_score [point|points] is dealt no more cards. The match ends
      when nobody who is left has an opponent.
    before: deal
    do:
      - for: p in players where not survives(p)
        do:
          - out[p] = true
          - say: $p sat out, with ${score[p]} [point|points].
