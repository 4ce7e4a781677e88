format: 1
name: house_rule
extends: [official, stacking]

options:
  gift: {default: 1, min: 1, max: 3, text: Cards that a 7 gives.}

cards:
  joker:
    text: A wild that turns the game round.
    copies: 2
    wild: true
    points: 40
    effect:
      - reverse_direction()
      - ask(player, choose_color)

rules:
  lucky_seven:
    text: After a 7, every other player draws $gift [card|cards].
    after: resolve_card
    when: card.rank == 7
    do:
      - for: p in players where p != player
        do: draw_penalty(p, gift)
