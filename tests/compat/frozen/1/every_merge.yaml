format: 1
name: every_merge
extends: every_construct.yaml
conflicts: {stacking: It is for another game.}
x-said: &said {text: A card that is taken is worth a point.}

change:
  players: {max: 4}
  options:
    mood: {default: fierce}
  enums:
    Sky: [dusk]
  define:
    bonus: inherited * 2
  cards:
    comet:
      copies: inherited + 1
      effect:
        - score[player] += 1
        - inherited
  rules:
    must_lay:
      forbids:
        take: inherited and round < 4

drop:
  rules: cut_in
  display: worth

rules:
  a_point_for_a_card:
    <<: *said
    before: take
    do: score[mover] += 1
  full_hands:
    text: A full hand takes nothing.
    instead_of: take_one
    when: size(hand[player]) >= 8
    precedes: [round_two, absent.rule]
    do: []
  round_two:
    text: A full hand in round two is told.
    instead_of: take_one
    when: round == 2 and size(hand[player]) >= 7
    do:
      - say: $player had enough.
  no_ones_on_dusk:
    text: The terms of open definitions.
    adds: {fits: card.sky != dusk or card.worth > 1, bonus: 1}
  never:
    text: This waits for a file that is absent.
    beside: stacking
    after: attack
    do: []
