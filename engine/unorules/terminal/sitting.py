"""A match in progress at one keyboard: its people, its bots and its file. It neither reads nor draws."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from unorules.game.errors import RuleFault, SaveError
from unorules.game.game import Game
from unorules.game.notation import Move
from unorules.terminal.journal import Journal
from unorules.terminal.looks import Looks
from unorules.terminal.menu import Choice
from unorules.terminal.save_file import SaveFile
from unorules.terminal.seating import Seating
from unorules.terminal.short_forms import ShortForms


@dataclass(frozen=True)
class Plan:
    """What happens next unless a person is quicker. With no move, the player's bot has yet to choose."""

    player: str
    move: Move | None = None


class Sitting:
    def __init__(self, game: Game, seating: Seating, looks: Looks) -> None:
        self.game, self.seating, self.looks = game, seating, looks
        self.people = [player for player in game.players if player not in seating.bots]
        self.short_forms = ShortForms(looks, game.players)
        self.file: SaveFile | None = None
        self.save_error: SaveError | None = None
        self._notes: list[str] = []
        self._journals: dict[str | None, Journal] = {}
        self._chances: set[Choice] = set()

    def journal(self, viewer: str | None) -> Journal:
        if viewer not in self._journals:
            self._journals[viewer] = Journal(self.game, viewer, self.looks)
        return self._journals[viewer].catch_up()

    @property
    def usual_viewer(self) -> str | None:
        """Whose view can stay on show: with several people, only an onlooker's."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def asked(self) -> list[str]:
        """The people who have something to decide."""
        return [player for player in self.game.waiting if player in self.people and not self._forced(player)]

    def choices(self, person: str) -> list[Choice]:
        forced = self._forced(person)
        return [
            Choice(person, move)
            for move in self.game.legal_moves(person)
            if not forced or not (move.required or self.looks.moves[move.name]["armable"])
        ]

    def new_chances(self) -> list[Choice]:
        """The races that people could enter now, and could not at the last look."""
        racing = len(self.game.waiting) > 1
        chances = [
            choice
            for person in self.people
            for choice in self.choices(person)
            if racing or not choice.move.required
        ]
        new = [choice for choice in chances if choice not in self._chances]
        self._chances = set(chances)
        return new

    def plan(self) -> Plan | None:
        """None if only a person can move the game on. Between answers, each bot speaks up once at most."""
        game, history = self.game, self.game.history
        moment = len(history)
        while moment and not self.looks.moves[history[moment - 1][1].split()[0]]["answers"]:
            moment -= 1
        spoken = {player for player, _ in history[moment:]}
        first = moment % len(game.players)
        for player in game.players[first:] + game.players[:first]:
            if player in self.seating.bots and player not in spoken:
                free = any(not move.required for move in game.legal_moves(player))
                if free and (move := self.seating.bot(player, -moment).interject(game, player)):
                    return Plan(player, move)
        waiting = [player for player in game.players[first:] + game.players[:first] if player in game.waiting]
        for player in waiting:
            if player in self.seating.bots:
                return Plan(player)
            if move := self._forced(player):
                return Plan(player, move)
        return None

    def follow(self, plan: Plan) -> None:
        move = plan.move or self.seating.bot(plan.player, len(self.game.history) + 1).answer(
            self.game, plan.player
        )
        self.make(plan.player, move)

    def sidestep(self, plan: Plan) -> bool:
        """After a fault in the plan, makes any other answer that works, if a bot owes one."""
        for player in self.game.waiting:
            for move in self.game.legal_moves(player) if player in self.seating.bots else []:
                try:
                    if move.required and Plan(player, move) != plan:
                        self.make(player, move)
                        return True
                except RuleFault:
                    continue
        return False

    def make(self, player: str, move: Move | str) -> None:
        self.game.apply(player, move)
        self.save()

    def save(self) -> None:
        """A disk that fails does not end the match: the next move tries again."""
        if self.file is None:
            return
        try:
            self.note(self.file.write(self.game, self.seating))
            self.save_error = None
        except SaveError as error:
            self.note(None if self.save_error else f"{error} Type `save FILE` to save somewhere else.")
            self.save_error = error

    def save_to(self, path: Path) -> None:
        file = SaveFile(path)
        self.note(file.write(self.game, self.seating))
        self.file, self.save_error = file, None

    def note(self, text: str | None) -> None:
        self._notes += [text] if text else []

    def take_notes(self) -> list[str]:
        notes, self._notes = self._notes, []
        return notes

    def _forced(self, player: str) -> Move | None:
        answers = [move for move in self.game.legal_moves(player) if move.required]
        return answers[0] if len(answers) == 1 and self.looks.moves[answers[0].name]["automatic"] else None
