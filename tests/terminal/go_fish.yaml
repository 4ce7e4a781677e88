# A game unlike Uno: two parameters, three zones a player, a secret move and a question put to everyone.
format: 1
name: go_fish
title: Go Fish
players: {min: 2, max: 6, usual: 3}

enums:
  Suit:
    clubs: {paint: "#111111", symbol: ♣}
    hearts: {paint: "#cc2222", symbol: ♥}

fields:
  rank: {type: int}
  suit: {type: Suit}

cards:
  pip:
    each: {suit: Suit, rank: 1..13}
    name: ${suit}_$rank
    glyph: $rank

deck: {starts_in: pond}

zones:
  pond: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  pairs: {per: player, seen_by: everyone}
  stash: {per: player, seen_by: owner}

questions:
  stashing: {text: Put a card aside.}
  fishing: {text: Ask someone for a rank.}

moves:
  hide:
    text: Put a card aside, face down.
    takes: {card: "Card in hand[mover]"}
    secret: true
    says: $mover put a card aside.
    do: put(card, hand[mover], stash[mover])
  request:
    text: Ask a player for a rank that you hold.
    takes: {other: Player, rank: int in 1..13}
    says: $mover asked $other for a $rank.
    do:
      - if: any(c in hand[other] where c.rank == rank)
        then: put(first(c in hand[other] where c.rank == rank), hand[other], hand[mover])
        else:
          - say: $mover went fishing.
          - put(first(pond), pond, hand[mover]) when size(pond) > 0
      - for: c in hand[mover] where c.suit == clubs and any(d in hand[mover] where d.rank == c.rank and d != c)
        do:
          - put(c, hand[mover], pairs[mover])
          - put(first(d in hand[mover] where d.rank == c.rank), hand[mover], pairs[mover])

rules:
  stash_one:
    text: Everyone first puts one card aside.
    in: stashing
    offers: {hide: true}
  ask_for_what_you_hold:
    text: Ask another player for a rank that you hold.
    in: fishing
    offers:
      request: other != mover and any(c in hand[mover] where c.rank == rank)

procedures:
  setup():
    - shuffle(pond)
    - for: p in players
      do:
        - repeat: 18 // size(players)
          do: put(first(pond), pond, hand[p])
  take_turn():
    - ask_everyone(p in players, stashing) when size(stash[turn]) == 0
    - stop round when size(hand[turn]) == 0 or size(pond) == 0
    - ask(turn, fishing)
  next_turn(): turn = first(p in seats_after(turn, 1) where true)
  end_round():
    - for: p in players where all(size(pairs[p]) >= size(pairs[q]) for q in players)
      do: win(p)
