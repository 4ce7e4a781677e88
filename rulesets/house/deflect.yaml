# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: deflect
title: Deflect
text: >-
  Send a draw penalty back with a Reverse, or hand it on with a Skip. The card must have the colour
  in force, and has no other effect. A deflected card can no longer be challenged.
extends: official

define:
  reverses(card Card):
    any: card.kind == reverse
  hands_on(card Card):
    any: card.kind == skip

rules:
  deflect:
    text: >-
      The victim of a draw card may accept it, or play a Reverse or a Skip of the colour in force.
      They may call uno first.
    adds:
      victim_is_asked: true
    in: answer_penalty
    offers:
      play: card.color == color and (reverses(card) or hands_on(card))
      uno: may_call_early(mover)

  penalty_moves_on:
    text: Such a Reverse changes the direction, and such a Skip skips nobody. The next player owes the cards.
    instead_of: [resolve_card, resolve_last_card]
    when: penalty > 0 and (reverses(card) or hands_on(card))
    precedes: play_for_places.last_card_takes_effect
    do:
      - opens_penalty = false
      - reverse_direction() when reverses(card)
      - say: $player deflected $penalty [card|cards] to ${next(player)}.

public:
  reverses: Whether a card sends a penalty back.
  hands_on: Whether a card hands a penalty on.
