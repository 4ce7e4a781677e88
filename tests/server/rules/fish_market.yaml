# Nothing like the shipped games: it has every kind of move and zone that a page must cope with.
format: 1
name: fish_market
title: Fish market
text: Bid in secret for the first turn, then ask the others for cards and collect books of four.
players: {min: 2, max: 4, usual: 3}

enums:
  Suit:
    clubs: {paint: "#20242e", symbol: ♣}
    diamonds: {paint: "#c62828", symbol: ♦}
    hearts: {paint: "#c62828", symbol: ♥}
    spades: {paint: "#20242e", symbol: ♠}
fields:
  rank: {type: int}
  suit: {type: Suit}
cards:
  pip:
    each: {rank: 2..10, suit: Suit}
    name: ${suit}_$rank
    label: $rank of $suit
    glyph: $rank
deck: {starts_in: pond}

zones:
  books: {per: player, seen_by: everyone}
  hand: {per: player, seen_by: owner}
  pond: {seen_by: nobody}
  stall: {seen_by: everyone}

state:
  offer: {type: int, per: player, seen_by: owner}
  bells: {type: int}

display:
  bells: {label: Bells rung, value: bells, when: bells > 0}

questions:
  bidding: {text: Bid in secret.}
  fishing: {text: Ask someone for a rank that you hold.}

moves:
  bid:
    text: The highest bid goes first.
    takes: {amount: int in 1..9}
    secret: true
    says: $mover made a bid.
    do:
      - offer[mover] = amount
      - put(first(pond), pond, hand[mover])
  request:
    text: Take all of a player's cards of one rank.
    takes: {other: Player, rank: int in 2..10}
    says: $mover asked $other for every $rank.
    do:
      - let had = size(hand[mover])
      - for: c in hand[other] where c.rank == rank
        do: put(c, hand[other], hand[mover])
      - put(first(pond), pond, hand[mover]) when size(hand[mover]) == had and size(pond) > 0
      - lay_books(mover)
  ring:
    text: Ring the market bell.
    takes: {times: int in 1..3, loudly: bool}
    answers: false
    listed: false
    says: $mover rang the bell.
    do: bells += times * (2 if loudly else 1)

rules:
  bid_once: {text: Everyone bids., in: bidding, offers: {bid: true}}
  ask_for_your_own:
    text: Ask another player for a rank that you hold.
    in: fishing
    offers:
      request: other != mover and any(c in hand[mover] where c.rank == rank)
  bell: {text: Anyone may ring the bell., in: anytime, offers: {ring: true}}

procedures:
  setup():
    - shuffle(pond)
    - put(first(pond), pond, stall)
    - for: p in players
      do:
        - repeat: 5
          do: put(first(pond), pond, hand[p])
    - ask_everyone(p in players, bidding)
    - turn = first(p in players where offer[p] == max(offer[q] for q in players))
  take_turn():
    - stop round when size(hand[turn]) == 0 or size(pond) == 0
    - ask(turn, fishing)
  next_turn():
    - turn = first(p in seats_after(turn, 1))
  lay_books(player Player):
    - for: rank in 2..10 where count(c in hand[player] where c.rank == rank) == 4
      do:
        - for: c in hand[player] where c.rank == rank
          do: put(c, hand[player], books[player])
  end_round():
    - for: p in players where size(books[p]) == max(size(books[q]) for q in players)
      do: win(p)
