"""Everything that one client is sent in a whole match, checked against the match itself."""

import json
import re

import pytest
from server.support import Guest, play_on
from unorules import Game

TARGET = {"target_score": 1, "hand_size": 5}


def known_to(game, viewer):
    """The faces that a viewer could name now, worked out without the viewer's own view."""
    own = {player: game.view(player)["zones"] for player in game.players}
    public = own[game.players[0]]
    faces = {*public["discard_pile"]["cards"], public["draw_pile"]["top_back"]}
    if viewer:
        faces |= set(own[viewer]["hand"][viewer]["cards"])
        others = [player for player in game.players if player != viewer]
        faces |= {back for player in others for back in public_backs(own, player)}
    return faces


def public_backs(own, player):
    neighbour = next(other for other in own if other != player)
    return own[neighbour]["hand"][player]["backs"] or []


def named_in(message, cards):
    """By name or by label, wherever in the message it stands."""
    text = json.dumps(message)
    return {
        name
        for name, card in cards.items()
        if f'"{name}"' in text or f' {name}"' in text or f'"{card["label"]}"' in text
    }


@pytest.mark.parametrize(("game", "viewer"), [("official", "Ann"), ("official", None), ("flip", "Ann")])
def test_a_client_is_never_sent_a_hidden_card_or_the_seed(site, game, viewer):
    guests = site.table(["Ann", "Bo", "Cy"], game=game, options=TARGET)
    watcher = guests[0] if viewer else Guest(site, guests[0].table)
    play_on(guests, moves=2)
    early = site.get(f"/t/{watcher.table}/match.json")
    assert (early.status_code, early.json()["code"]) == (400, "unfinished")
    play_on(guests)
    finished = Game.restore(site.get(f"/t/{watcher.table}/match.json").text)
    assert finished.over

    replay = Game(finished.ruleset, finished.players, finished.seed)
    cards = finished.ruleset.appearance()["cards"]
    before, withheld = set(), set()
    for message in watcher.catch_up().received:
        assert str(finished.seed) not in json.dumps(message)
        assert not any(guest.token in json.dumps(message) for guest in guests)
        if message["type"] == "state":
            for player, move in finished.history[len(replay.history) : message["version"]]:
                replay.apply(player, move)
                # A card is played in the open, even if it then turns itself over.
                before |= {move.removeprefix("play ")} & cards.keys()
            if replay.over or replay.round > 1:
                break  # the rules show the leftover hands
            known = known_to(replay, viewer)
            # Events tell of the way here, so they may name what could be seen a move ago, or when dealt.
            assert named_in(message["view"]["zones"], cards) <= known
            assert named_in(message, cards) <= known | before | turned_up(message, viewer)
            for event in message["events"]:
                if event["kind"] == "put" and event["target"]["player"] not in (None, viewer):
                    assert event["card"] is None
            before |= known
            withheld |= set(replay.view("Bo")["zones"]["hand"]["Bo"]["cards"]) - before
        elif message["type"] != "rules":
            assert not named_in(message, cards)
    assert withheld


def turned_up(message, viewer):
    """Cards dealt to the viewer or the pile, which the opening card may already have turned away."""
    dealt = [event for event in message["events"] if event["kind"] == "put" and message["version"] == 0]
    return {
        e["card"] for e in dealt if e["target"]["zone"] == "discard_pile" or e["target"]["player"] == viewer
    }


def test_a_challenge_shows_the_hand_to_the_challenger_alone(site):
    stacked = site.stack(
        "wild_draw_four yellow_9 yellow_8",
        "blue_1",
        "blue_2",
        draws="red_1 " * 2 + "red_2 " * 2 + "red_3 " * 2,
    )
    ann, bo, cy = site.table(["Ann", "Bo", "Cy"], house_rules=[stacked])
    ann.move("play wild_draw_four")
    ann.move("color blue")
    bo.move("challenge")
    told = {
        guest.name: json.dumps([m for m in guest.catch_up().received if m["type"] != "rules"])
        for guest in (bo, cy)
    }
    assert "yellow_9" in told["Bo"]
    assert "yellow_9" not in told["Cy"]


def test_a_secret_move_keeps_its_argument_secret(site):
    ann, bo = site.table(game="fish_market")
    ann.move("bid 7")
    state = bo.catch_up().latest["state"]
    assert [event["arguments"] for event in state["events"] if event["kind"] == "move"] == [None]
    assert state["view"]["state"]["offer"] == {"Bo": 0}


def test_tokens_and_addresses_are_long_and_the_database_holds_no_token(site):
    table, token = site.create()
    assert re.fullmatch("[0-9a-f]{16}", table) and len(token) >= 32
    stored = b"".join(path.read_bytes() for path in site.folder.glob("tables.db*"))
    assert table.encode() in stored and token.encode() not in stored
    assert Guest(site, table, token[:-1]).name is None
