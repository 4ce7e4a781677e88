format: 1
name: endless_seven
text: A 7 sets off a loop that never ends.
extends: official
rules:
  never_done:
    text: It never ends.
    after: resolve_card
    when: card.rank == 7
    do:
      - while: skips >= 0
        do: skips = 0
