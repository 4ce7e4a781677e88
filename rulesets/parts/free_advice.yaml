# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: free_advice
title: Free advice
text: The boxed editions have no penalty for advising another player.
extends: official

change:
  options:
    advice_penalty: {default: 0}
  rules:
    advice:
      text: Players may advise each other on what to play. It costs $advice_penalty [card|cards].

scenarios:
  - name: advice costs nothing
    players: 3
    given:
      hand: {p1: [red_1], p2: [red_2], p3: [red_3]}
      discard_pile: [red_5]
    steps:
      - p2: suggest p1 red_1
      - expect: {waiting: p1, hand: {p2: 1}}
