"""`official` and the exact house rules, written again from their text, with none of the engine's code.

It shuffles nothing: it is told which cards the engine drew, and checks that they were there to draw.
"""

from collections import Counter, deque

COLORS = ["red", "yellow", "green", "blue"]
SYMBOLS = ["0", *[*"123456789", "skip", "reverse", "draw_two"] * 2]
FOUR = "wild_draw_four"
DECK = [f"{color}_{symbol}" for color in COLORS for symbol in SYMBOLS] + ["wild", FOUR] * 4


def is_wild(card):
    return card.startswith("wild")


def color_of(card):
    return None if is_wild(card) else card.split("_")[0]


def symbol_of(card):
    return card if is_wild(card) else card.split("_", 1)[1]


def points_of(card):
    return 50 if is_wild(card) else int(symbol_of(card)) if symbol_of(card).isdigit() else 20


class Chance:
    """The cards that left the draw pile in the engine's game, by where they went."""

    def __init__(self, game):
        self.game = game
        self.drawn = {player: deque() for player in game.players}
        self.turned = deque()
        self.read = Counter()
        self.watch()

    def watch(self):
        for player in self.game.players:
            for event in self.game.events(player, self.read[player]):
                self.read[player] += 1
                if event["kind"] == "put" and event["source"]["zone"] == "draw_pile":
                    if event["target"]["player"] == player:
                        self.drawn[player].append(event["card"])
                    elif event["target"]["zone"] == "discard_pile" and player == self.game.players[0]:
                        self.turned.append(event["card"])

    @property
    def used_up(self):
        return not self.turned and not any(self.drawn.values())


class Model:
    def __init__(self, players, dealer, house_rules, options, chance):
        self.players, self.rules, self.options, self.chance = players, house_rules, options, chance
        self.score = dict.fromkeys(players, 0)
        self.winner = None
        self.deal(dealer)

    def after(self, player, seats=1):
        return self.players[(self.players.index(player) + seats * self.direction) % len(self.players)]

    def ask(self, player, question="turn"):
        self.asked, self.question = player, question

    def deal(self, dealer):
        self.pile, self.discards, self.hand = Counter(DECK), [], {player: [] for player in self.players}
        self.direction, self.owed = 1, 0
        self.exposed = self.called_early = self.named = None
        for player in self.players:
            self.take(player, self.options["hand_size"])
        opener, first = self.chance.turned.popleft(), self.after(dealer)
        assert opener != FOUR
        self.pile[opener] -= 1
        self.discards.append(opener)
        self.ask(first, "opening color" if opener == "wild" else "turn")
        if symbol_of(opener) == "reverse":
            self.direction = -1
            self.ask(dealer)
        elif symbol_of(opener) in ("skip", "draw_two"):
            self.take(first, 2 if symbol_of(opener) == "draw_two" else 0)
            self.ask(self.after(first))

    def take(self, player, cards=1):
        """Gives the last card taken, if there was any."""
        card = None
        for _ in range(cards):
            if not self.pile.total() and len(self.discards) > 1:
                self.pile, self.discards = Counter(self.discards[:-1]), [self.chance.turned.popleft()]
            if self.pile.total():
                card = self.chance.drawn[player].popleft()
                assert self.pile[card] > 0
                self.pile[card] -= 1
                self.hand[player].append(card)
                self.exposed = None if self.exposed == player else self.exposed
        return card

    @property
    def color(self):
        return self.named or color_of(self.discards[-1])

    def playable(self, card):
        return (
            is_wild(card) or color_of(card) == self.color or symbol_of(card) == symbol_of(self.discards[-1])
        )

    def stacks(self, card):
        mix = self.options["stack_mix"]
        if self.discards[-1] == FOUR:
            return card == FOUR or (mix == "any" and card == f"{self.named}_draw_two")
        return symbol_of(card) == "draw_two" or (card == FOUR and mix != "same")

    def plays(self, player, fits):
        barred = "no_wild_finish" in self.rules and len(self.hand[player]) == 1
        return {f"play {card}" for card in self.hand[player] if fits(card) and not (barred and is_wild(card))}

    def moves(self, player):
        if self.winner:
            return set()
        moves = set()
        if player == self.asked:
            moves = self.answers(player)
            may_call = ["turn", "drawn", *["victim"] * ("stacking" in self.rules)]
            if self.question in may_call and len(self.hand[player]) == 2 and self.called_early != player:
                moves.add("uno")
        elif "jump_in" in self.rules and self.question in ("turn", "victim"):
            moves = self.plays(player, lambda card: card == self.discards[-1] and not is_wild(card))
        if self.exposed:
            moves.add("uno" if self.exposed == player else f"catch {self.exposed}")
        return moves

    def answers(self, player):
        match self.question:
            case "turn":
                plays = self.plays(player, self.playable)
                return plays if plays and "must_play" in self.rules else plays | {"draw"}
            case "drawn":
                plays = self.plays(player, lambda card: card == self.drawn and self.playable(card))
                return plays if plays and "play_drawn_card" in self.rules else plays | {"pass"}
            case "victim":
                plays = self.plays(player, self.stacks) if "stacking" in self.rules else set()
                return plays | {"accept", *["challenge"] * self.challengeable}
            case "replay":
                return self.plays(player, lambda card: color_of(card) == self.color)
            case "swap":
                return {f"swap {other}" for other in self.players if other != player}
        return {f"color {color}" for color in COLORS}

    def apply(self, player, move):
        match move.split():
            case ["uno"] if self.exposed == player:
                self.exposed = None
            case ["uno"]:
                self.called_early = player
            case ["catch", other]:
                self.exposed = None
                self.take(other, 2)
            case ["suggest", _, _]:
                self.take(player, 4)
            case [name, *arguments]:
                self.exposed = self.exposed if name in ("color", "pass") else None
                getattr(self, f"answer_{name}")(player, *arguments)
                self.called_early = None

    def answer_draw(self, player):
        self.drawn = self.take(player)
        while "draw_until_playable" in self.rules and self.drawn and not self.playable(self.drawn):
            self.drawn = self.take(player)
        self.ask(player, "drawn")

    def answer_pass(self, player):
        self.ask(self.after(player))

    def answer_color(self, player, color):
        self.named = color
        self.ask(self.after(player, self.question == "color"), "victim" if self.owed else "turn")

    def answer_swap(self, player, other):
        self.hand[player], self.hand[other] = self.hand[other], self.hand[player]
        self.ask(self.after(player))

    def answer_accept(self, player):
        self.take(player, self.owed)
        self.owed = 0
        self.ask(self.after(player))

    def answer_challenge(self, player):
        self.owed = 0
        if not self.bluffed:
            self.take(player, 6)
            self.ask(self.after(player))
        elif "modern_challenge" in self.rules:
            self.take(self.attacker, 4)
            self.ask(player)
        else:
            self.hand[self.attacker].append(self.discards.pop())
            self.named = self.earlier_color
            self.ask(self.attacker, "replay")

    def answer_play(self, player, card):
        hand = self.hand[player]
        self.attacker, self.earlier_color = player, self.color
        self.bluffed = any(color_of(held) == self.color for held in hand)
        hand.remove(card)
        self.discards.append(card)
        self.named = None
        self.exposed = player if len(hand) == 1 and self.called_early != player else None
        self.take(player, 4 if self.question == "replay" else 0)
        self.challengeable = card == FOUR and not self.owed
        self.owed += {FOUR: 4, "draw_two": 2}.get(symbol_of(card), 0)
        if hand:
            self.resolve(player, card)
        else:
            self.go_out(player)

    def resolve(self, player, card):
        self.ask(self.after(player))
        match symbol_of(card):
            case "wild" | "wild_draw_four":
                self.ask(player, "color")
            case "skip":
                self.ask(self.after(player, 2))
            case "reverse":
                self.direction *= -1
                self.ask(player if len(self.players) == 2 else self.after(player))
            case "draw_two" if "stacking" in self.rules:
                self.ask(self.after(player), "victim")
            case "draw_two":
                self.answer_accept(self.after(player))
            case "7" if "seven_zero" in self.rules:
                self.ask(player, "swap")
            case "0" if "seven_zero" in self.rules:
                self.hand = {self.after(owner): hand for owner, hand in self.hand.items()}
                self.exposed = None

    def go_out(self, player):
        self.take(self.after(player), self.owed)
        self.score[player] += sum(points_of(card) for hand in self.hand.values() for card in hand)
        if self.score[player] >= self.options["target_score"]:
            self.winner = player
        else:
            self.deal(player)
