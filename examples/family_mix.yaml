# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# Keep your table's rules in one file:   uno play examples/family_mix.yaml
format: 1
name: family_mix
title: Our house
text: Stack any draw card, jump in, swap on sevens, and be in bed by nine.

# The order does not matter. `uno list` shows the rules that you can add.
extends: [official, stacking, jump_in, seven_zero, no_wild_finish]

# New defaults for the options of those files. `--set` still overrides them.
change:
  options:
    stack_mix: {default: any}
    target_score: {default: 200}

scenarios:
  - name: a Draw Two answers a Wild Draw Four, and its twin jumps in
    players: 4
    given:
      hand:
        p1: [wild_draw_four, blue_1, blue_2]
        p2: [green_draw_two, blue_3, blue_4]
        p3: [yellow_1]
        p4: [green_draw_two, blue_5, blue_6]
      discard_pile: [red_5]
    steps:
      - p1: play wild_draw_four
      - p1: color green
      - p2: play green_draw_two
      - p4: play green_draw_two
      - p1: accept
      - expect: {waiting: p2, hand: {p1: 10, p3: 1}}

  - name: 200 points win the match
    players: 2
    given:
      hand: {p1: [red_1], p2: [wild]}
      discard_pile: [red_5]
      score: {p1: 150}
    steps:
      - p1: play red_1
      - expect: {winners: [p1]}
