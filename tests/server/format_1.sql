PRAGMA application_id = 1970171762;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE deals (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    save TEXT NOT NULL      -- the saved match before its first move
);
INSERT INTO "deals" VALUES('f69cf50dc9f7697e','{"kind":"unorules match","format":1,"game":"fish_market","with":[],"options":{},"players":["Ann","Bo"],"seed":5951730109902361892,"moves":[],"files":[{"name":"fish_market","file":"fish_market.yaml","extends":{},"text":"# Nothing like the shipped games: it has every kind of move and zone that a page must cope with.\nformat: 1\nname: fish_market\ntitle: Fish market\ntext: Bid in secret for the first turn, then ask the others for cards and collect books of four.\nplayers: {min: 2, max: 4, usual: 3}\n\nenums:\n  Suit:\n    clubs: {paint: \"#20242e\", symbol: \u2663}\n    diamonds: {paint: \"#c62828\", symbol: \u2666}\n    hearts: {paint: \"#c62828\", symbol: \u2665}\n    spades: {paint: \"#20242e\", symbol: \u2660}\nfields:\n  rank: {type: int}\n  suit: {type: Suit}\ncards:\n  pip:\n    each: {rank: 2..10, suit: Suit}\n    name: ${suit}_$rank\n    label: $rank of $suit\n    glyph: $rank\ndeck: {starts_in: pond}\n\nzones:\n  books: {per: player, seen_by: everyone}\n  hand: {per: player, seen_by: owner}\n  pond: {seen_by: nobody}\n  stall: {seen_by: everyone}\n\nstate:\n  offer: {type: int, per: player, seen_by: owner}\n  bells: {type: int}\n\ndisplay:\n  bells: {label: Bells rung, value: bells, when: bells > 0}\n\nquestions:\n  bidding: {text: Bid in secret.}\n  fishing: {text: Ask someone for a rank that you hold.}\n\nmoves:\n  bid:\n    text: The highest bid goes first.\n    takes: {amount: int in 1..9}\n    secret: true\n    says: $mover made a bid.\n    do:\n      - offer[mover] = amount\n      - put(first(pond), pond, hand[mover])\n  request:\n    text: Take all of a player''s cards of one rank.\n    takes: {other: Player, rank: int in 2..10}\n    says: $mover asked $other for every $rank.\n    do:\n      - let had = size(hand[mover])\n      - for: c in hand[other] where c.rank == rank\n        do: put(c, hand[other], hand[mover])\n      - put(first(pond), pond, hand[mover]) when size(hand[mover]) == had and size(pond) > 0\n      - lay_books(mover)\n  ring:\n    text: Ring the market bell.\n    takes: {times: int in 1..3, loudly: bool}\n    answers: false\n    listed: false\n    says: $mover rang the bell.\n    do: bells += times * (2 if loudly else 1)\n\nrules:\n  bid_once: {text: Everyone bids., in: bidding, offers: {bid: true}}\n  ask_for_your_own:\n    text: Ask another player for a rank that you hold.\n    in: fishing\n    offers:\n      request: other != mover and any(c in hand[mover] where c.rank == rank)\n  bell: {text: Anyone may ring the bell., in: anytime, offers: {ring: true}}\n\nprocedures:\n  setup():\n    - shuffle(pond)\n    - put(first(pond), pond, stall)\n    - for: p in players\n      do:\n        - repeat: 5\n          do: put(first(pond), pond, hand[p])\n    - ask_everyone(p in players, bidding)\n    - turn = first(p in players where offer[p] == max(offer[q] for q in players))\n  take_turn():\n    - stop round when size(hand[turn]) == 0 or size(pond) == 0\n    - ask(turn, fishing)\n  next_turn():\n    - turn = first(p in seats_after(turn, 1))\n  lay_books(player Player):\n    - for: rank in 2..10 where count(c in hand[player] where c.rank == rank) == 4\n      do:\n        - for: c in hand[player] where c.rank == rank\n          do: put(c, hand[player], books[player])\n  end_round():\n    - for: p in players where size(books[p]) == max(size(books[q]) for q in players)\n      do: win(p)\n"}]}');
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player TEXT NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('f69cf50dc9f7697e',0,'Ann','bid 1');
INSERT INTO "moves" VALUES('f69cf50dc9f7697e',1,'Bo','bid 1');
INSERT INTO "moves" VALUES('f69cf50dc9f7697e',2,'Ann','request Bo 5');
INSERT INTO "moves" VALUES('f69cf50dc9f7697e',3,'Bo','request Ann 2');
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    setup TEXT NOT NULL,    -- JSON: mix, seats, speed, sequel
    touched REAL NOT NULL   -- Unix time of the last change or move
);
INSERT INTO "tables" VALUES('f69cf50dc9f7697e','{"mix":{"game":"fish_market","house_rules":[],"options":{},"source":null},"seats":[{"name":"Ann","bot":null,"key":"452588ebc949b2df19eafe7f96d22a47632a988d1f5142d298c8aa2778b0836e"},{"name":"Bo","bot":null,"key":"7dc6d8463b77e1ea544fb459749abbe2a121657dc1a219569f9de4ad7d0e95e4"}],"speed":"fast","sequel":null}',1.79816399346325302122e+09);
INSERT INTO "tables" VALUES('e5534f46b10de6b8','{"mix":{"game":"official","house_rules":["stacking"],"options":{"hand_size":5},"source":null},"seats":[{"name":"Cy","bot":null,"key":"da17b58475dcae98224b149c0b46cd4a7fbe8c18bb04d36ed291561362235083"},{"name":"Ada","bot":"casual","key":null}],"speed":"normal","sequel":null}',1.79816399392613101007e+09);
COMMIT;
