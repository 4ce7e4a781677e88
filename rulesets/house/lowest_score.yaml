# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: lowest_score
title: Lowest score wins
text: >-
  Players score the cards that they are left with, and the lowest total wins. The match ends when
  someone reaches the target, and players who tie share the win.
extends: official

change:
  options:
    target_score: {text: Points at which a player has lost.}

define:
  match_is_over: any(p in players where score[p] >= target_score)

rules:
  score_your_leftovers:
    text: When a player goes out, each of their opponents scores their own side's leftover cards.
    instead_of: score_round
    do:
      - for: p in players where opponents(p, winner)
        do: add_score(p, sum(leftovers(q) for q in players where not opponents(p, q)))

  lowest_total_wins:
    text: When the match ends, the lowest total wins it. Players who tie share the win.
    instead_of: decide_match
    do:
      - for: p in players where match_is_over and score[p] == min(score[q] for q in players)
        do: win_match(p)

public:
  match_is_over: Whether the scores end the match.
