format: 1
name: every_construct
title: Every construct
text: A whole game that uses each part of the language.
players: {min: 2, max: 5, usual: 3}

options:
  dealt: {default: 4, min: 1, max: 9, text: Cards dealt.}
  mood: {default: calm, one_of: [calm, fierce], text: Whether a moon takes a card.}
  loud: {default: on, text: Whether the bid is told.}

enums:
  Sky:
    sun: {paint: "#f4b400", symbol: S, label: Sun}
    moon: {paint: "#1668c9", symbol: M}
  Mark: [low, high]

fields:
  sky: {type: Sky or none}
  worth: {type: int, default: 1}
  effect: {type: steps}

cards:
  pip:
    each: {sky: Sky, worth: 1..6}
    name: ${sky}_$worth
    label: $worth of $sky
    glyph: $sky$worth
    copies: 2 if worth <= 3 else 1
  comet:
    title: The comet
    text: Everything turns over, and everyone bids.
    copies: 4
    worth: 0
    effect:
      - turn_over(stock)
      - ask_everyone(p in players where p != player or size(players) > 2, sealed_bid)
      - let top_bid = max(bid[p] for p in players)
      - for: p in seats_after(player, -1) where bid[p] == top_bid
        do:
          - score[p] += 2
          - say: $p bid $top_bid [coin|coins] ($$).
            when: loud
  star:
    each: {sky: [sun, moon]}
    effect:
      - exchange(hand[player], hand[after(player)]) when card.sky == sun and size(hand[player]) > 0
      - ask_anyone(p in players where p != player, race)

deck:
  starts_in: stock
  copies: 2
  backs: {sun_6: moon_6, sun_5: [moon_5]}

zones:
  stock: {top_back_seen_by: everyone}
  heap: {top_seen_by: everyone}
  hand: {per: player, seen_by: owner, backs_seen_by: others}

state:
  leader: {type: Player, start: random(players), lasts: match}
  score: {type: int, per: player, start: seat(player), lasts: match}
  bid: {type: int, per: player, lasts: turn, seen_by: owner}
  last: {type: Card or none}
  waved: {type: bool, per: player, lasts: question}
  resting: {type: bool, per: player}
  mark: {type: Mark, start: low, seen_by: nobody}

define:
  active(player Player): not resting[player]
  after(player Player): first(p in seats_after(player, 1) where active(p))
  fits(card Card):
    all: last == none or card.sky == last.sky or card.worth >= last.worth or card.kind in [comet, star]
  cheerful:
    any: all(size(hand[p]) > 1 for p in players where active(p))
  bonus(player Player):
    sum: min(count(c in heap where c.sky == sun), 5) - (score[player] - 7) // 3 % 2

questions:
  main: {text: Lay or take.}
  sealed_bid: {text: Bid.}
  race: {text: Grab.}

moves:
  lay:
    takes:
      card: Card in hand[mover]
    says: $mover laid ${card}.
    do:
      - put(card, hand[mover], heap)
      - last = card
      - run(card.effect, mover)
      - if: size(hand[mover]) == 0
        then:
          - round_winner = mover
          - stop round
        else: mark = high if mark == low else low
  take: {tap: stock, automatic: true, do: take_one(mover)}
  offer:
    takes: {coins: int in 0..3}
    secret: true
    do: bid[mover] = coins
  grab:
    label: Grab!
    takes: {sky: Sky}
    do:
      - repeat: 2 if sky == moon else 1
        do: take_one(mover)
      - stop turn
  wave:
    answers: false
    armable: true
    do: waved[mover] = true
  rest:
    answers: false
    listed: false
    do: resting[mover] = true

procedures:
  setup():
    - shuffle(stock)
    - while: any(p in players where size(hand[p]) < dealt)
      do:
        - for: p in players
          do: take_one(p)
    - turn = leader
  take_turn(): ask(turn, main)
  next_turn(): turn = after(turn)
  take_one(player Player):
    text: An empty stock is made again from the heap.
    do:
      - if: size(stock) == 0
        then:
          - put_all(heap, stock)
          - shuffle(stock)
      - put(first(stock), stock, hand[player]) when first(stock) != none
  end_round():
    - score[round_winner] += bonus(round_winner) + sum(size(hand[p]) for p in players)
    - leader = round_winner
    - say: You held ${hand[after(leader)]}.
      to: after(leader)
    - win(leader) when score[leader] >= 40 or round == 4

rules:
  enough:
    text: There must be $dealt cards each.
    requires: dealt * size(players) < deck_size
  lay_or_take:
    text: Lay a card that fits, or take one.
    in: main
    offers: {lay: fits(card), take: true}
  cut_in:
    text: Others may lay the same card.
    in: main
    by: others
    offers: {lay: card == last}
  must_lay:
    text: A player with many cards lays one if they can.
    forbids:
      take: size(hand[mover]) > 3 and any(c in hand[mover] where legal(mover, lay, c))
  bidding: {text: Bid in secret., in: sealed_bid, offers: {offer: true}}
  grabbing: {text: Grab., in: race, by: anyone, offers: {grab: true}}
  asides:
    text: Wave or rest.
    in: anytime
    offers:
      wave: cheerful and not waved[mover]
      rest: count(p in players where active(p)) > 2
  a_moon_takes:
    text: A moon sends a card under the stock.
    after: lay
    when: mood == fierce and card.sky == moon and size(hand[mover]) > 1
    follows: tidy
    do: put_under(random(hand[mover]), hand[mover], stock)
  tidy:
    text: The mark is high after a big card.
    after: lay
    do: mark = high when card.worth not in 0..4
  empty_heap:
    text: Anything goes on an empty heap.
    after: zone_changed
    when: zone == heap and size(heap) == 0
    do: last = none

display:
  score:
    role: score
    per: player
    value: score[player]
  dealer: {role: dealer, per: player, value: player == leader}
  worth: {label: To beat, value: last.worth, when: last != none, words: {0: nothing}}

public:
  fits: Whether a card can be laid.
  bonus: Points for the winner.
  after: The next player.
  take_one: A player takes a card.
  hand: Each player's cards.
  score: Each player's points.

scenarios:
  - name: bids are sealed
    players: 3
    given:
      hand: {p1: [comet, sun_1], p2: [sun_6/moon_6], p3: 3}
      score: {p2: 0}
    steps:
      - p1: lay comet
      - p2: offer 3
      - expect:
          waiting: [p1, p3]
          sees: {p1: {bid: {p2: hidden}}, p2: {bid: {p2: 3}, hand: {p2: [sun_6]}}}
          not_told: {p1: "3"}
      - p3: rest
      - p1: offer 0
      - expect: {waiting: p2, score: {p2: 2}, told: {p3: p2 bid 3 coins}, cannot: {p3: [wave]}}
