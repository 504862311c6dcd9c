"""Two devices play through the routes, and the box must always agree with a pencil and paper."""

from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.web.browser import ANY_BANK, bare_box, state

NAMES = st.sampled_from(["Ann", "Bob", "Cy", "Di"])
PLACES = st.integers(0, 3)
THROWS = {(1, 2, 3, 3, 4, 6): 100, (2, 3, 3, 4, 5, 6): 50}
RULES = ANY_BANK.changed(target=100_000)


@dataclass(eq=False)
class Player:
    name: str
    score: int = 0
    away: bool = False


@dataclass
class Paper:
    players: list
    mover: Player
    worth: int = 0  # of the throw on the table
    turns: list = field(default_factory=list)  # each with its player and its points

    def end_turn(self, points):
        self.mover.score += points
        self.turns.append([self.mover, points])
        self.pass_on()

    def pass_on(self):
        place = self.players.index(self.mover) + 1
        following = self.players[place:] + self.players[:place]
        self.mover, self.worth = next(player for player in following if not player.away), 0


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch, self.running = TemporaryDirectory(), ExitStack()
        self.start(players=("Ann", "Bob", "Cy"))
        players = [Player(name) for name in ("Ann", "Bob", "Cy")]
        self.paper = Paper(players, players[0])
        self.earlier = []  # The paper before each thing that was done, and whether that was a fix.
        self.done, self.ids = [], count()
        self.other_device = state(self.box)  # It looks only now and then.

    def start(self, players=None):
        rules = RULES if players else None
        self.box = self.running.enter_context(bare_box(Path(self.scratch.name), players, rules))

    def teardown(self):
        self.running.close()
        self.scratch.cleanup()

    def send(self, allowed, do, **values):
        body = {"do": do, "step": state(self.box)["step"], "id": str(next(self.ids)), **values}
        reply = self.box.client.post("order", json=body)
        assert reply.is_success == bool(allowed), reply.text
        outcome = self.box.client.get(f"orders/{body['id']}").json()["outcome"]
        assert outcome == ("done" if allowed else "refused")
        if allowed:
            self.done.append(body)
        return allowed

    def act(self, allowed, do, **values):
        if self.send(allowed, do, **values):
            self.earlier.append((deepcopy(self.paper), do == "fix"))
        return allowed

    def close_the_throw(self):
        """A fix can be taken back alone only while its throw is the last one."""
        fixes = [place for place, (_, is_a_fix) in enumerate(self.earlier) if is_a_fix]
        del self.earlier[: fixes[-1] + 1 if fixes else 0]

    def seat(self, place):
        place %= len(self.paper.players)
        return self.paper.players[place], state(self.box)["board"]["seats"][place]["id"]

    @precondition(lambda self: not self.paper.worth)
    @rule(faces=st.sampled_from(list(THROWS)))
    def throw(self, faces):
        self.close_the_throw()
        self.act(True, "dice", faces=faces)
        self.paper.worth = THROWS[faces]

    @precondition(lambda self: self.paper.worth)
    @rule()
    def fix(self):
        faces = next(faces for faces, worth in THROWS.items() if worth != self.paper.worth)
        self.act(True, "fix", faces=faces)
        self.paper.worth = THROWS[faces]

    @rule()
    def bank(self):
        if self.act(self.paper.worth, "press", button="BANK"):
            self.paper.end_turn(self.paper.worth)
            self.close_the_throw()

    @precondition(lambda self: not self.paper.worth)
    @rule(points=st.sampled_from([0, 300, 523]))
    def enter_points(self, points):
        if self.act(points != 523, "points", points=points):
            self.paper.end_turn(points)

    @rule(place=PLACES)
    def adjust(self, place):
        player, seat = self.seat(place)
        self.act(True, "adjust", seat=seat, points=150)
        player.score += 150

    @precondition(lambda self: self.paper.turns)
    @rule(back=PLACES, more=st.sampled_from([50, 400]))
    def correct(self, back, more):
        number = len(self.paper.turns) - back % len(self.paper.turns)
        player, points = turn = self.paper.turns[number - 1]
        if self.act(player in self.paper.players, "correct", turn=number, points=points + more):
            player.score, turn[1] = player.score + more, points + more

    @rule(place=PLACES, name=NAMES)
    def rename(self, place, name):
        player, seat = self.seat(place)
        others = [other.name for other in self.paper.players if other is not player]
        if name != player.name and self.act(name not in others, "rename", seat=seat, new_name=name):
            player.name = name

    @rule(place=PLACES)
    def come_or_go(self, place):
        player, seat = self.seat(place)
        if player.away or sum(not other.away for other in self.paper.players) > 1:
            self.act(True, "back" if player.away else "away", seat=seat)
            player.away = not player.away
            if player is self.paper.mover:
                # Going away in mid-turn gives the turn up.
                self.paper.end_turn(0) if self.paper.worth else self.paper.pass_on()
                self.close_the_throw()

    @precondition(lambda self: sum(not player.away for player in self.paper.players) > 1)
    @rule(place=PLACES)
    def leave(self, place):
        player, seat = self.seat(place)
        self.act(True, "remove", seat=seat)
        if player is self.paper.mover:
            self.paper.pass_on()
            self.close_the_throw()
        self.paper.players.remove(player)

    @precondition(lambda self: len(self.paper.players) < 5)
    @rule()
    def join(self):
        name = f"Guest {next(self.ids)}"
        self.act(True, "add", name=name, start=200)
        self.paper.players.append(Player(name, 200))

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        assert state(self.box)["turn"]["undo"]
        self.send(True, "press", button="UNDO")
        self.paper, _ = self.earlier.pop()

    @precondition(lambda self: self.done)
    @rule(back=PLACES)
    def lose_a_reply_and_send_again(self, back):
        body = self.done[-1 - back % len(self.done)]
        assert self.box.client.post("order", json=body).is_success

    @rule()
    def the_other_device_banks_what_it_last_saw(self):
        now, seen = state(self.box), self.other_device
        if now["step"] != seen["step"]:
            self.send(False, "press", button="BANK", step=seen["step"])
        self.other_device = now

    @rule()
    def restart(self):
        self.running.close()
        self.start()
        self.close_the_throw()

    @invariant()
    def the_box_agrees_with_the_paper(self):
        board, paper = state(self.box)["board"], self.paper
        seats = [(seat["name"], seat.get("score", 0), "away" in seat) for seat in board["seats"]]
        assert seats == [(player.name, player.score, player.away) for player in paper.players]
        assert board["mover"] == board["seats"][paper.players.index(paper.mover)]["id"]
        assert board["worth"] == paper.worth


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=10, stateful_step_count=40, phases=[Phase.generate])
