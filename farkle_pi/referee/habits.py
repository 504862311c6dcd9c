"""The ways that new dice can come into the tray. A new habit is one more function in HABITS."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.dice import in_order, plain, spell, without
from farkle_pi.referee import costs
from farkle_pi.referee.story import ASIDE, Assumed, Doubt, Flaw, Landing, Status, Story, shown_by
from farkle_pi.support.words import _

LATE_DIE_COMES_WITHIN = 5.0  # Seconds. One that takes longer may as well be a spare.


@dataclass(frozen=True)
class Newcomers:
    """The dice that are truly new to the tray."""

    places: list[int]  # Their indices in `tray`.
    tray: tuple[Die, ...]
    counted: bool
    picture: str | None
    tipped: tuple[int, ...] = ()  # The old dice in `tray` that now show another face.
    after_unseen_push: bool = False
    kept_dice_went: bool = False
    any_dice_went: bool = False
    dice_hit: int = 0  # How many old dice have moved.
    lost: int = 0
    covered: bool = False
    put_down: bool = False  # They all came out from under a hand or a cup.
    rolled: bool = False  # They were all seen to roll in.
    at: float = 0

    @property
    def dice(self) -> tuple[Die, ...]:
        """The new dice."""
        return tuple(self.tray[place] for place in self.places)

    @property
    def beside(self) -> tuple[int, ...]:
        """The faces of the old dice."""
        return tuple(die.face for place, die in enumerate(self.tray) if place not in self.places)

    def cast(self, story: Story, roles: Sequence[int]) -> Story:
        """The story with these roles given to the new dice."""
        given = dict(zip(self.places, roles, strict=True))
        return replace(story, roles=tuple(given.get(i, role) for i, role in enumerate(story.roles)))


def only_unsure_went(story: Story) -> bool:
    """Whether every die of the last throw that was read for sure is still in the tray."""
    dice = story.landing.dice if story.landing else ()
    return all(role in story.roles or not die.sure for role, die in enumerate(dice))


def _could_be_dropped_back(story: Story, new: Newcomers) -> bool:
    """Whether these may be the keep: they show its faces, or the leftovers are still lying."""
    game = story.game
    leftovers = game.position.leftovers
    if not leftovers or len(new.dice) != leftovers.dice:
        return False
    last = game.last.move if game.last else None
    if isinstance(last, moves.Bank) and last.keep == shown_by(new.dice, game):
        return True
    return (
        len(new.tray) <= game.rules.dice and without(new.beside, plain(leftovers.faces)) is not None
    )


def next_throw(story: Story, new: Newcomers) -> Iterator[Story]:
    """The next throw of the turn, or the first of the next player."""
    unfinished = story.unfinished
    story = story.without_misfit()
    game = story.game
    if game.turn is None or not game.may_be_thrown_in_the_tray:
        return
    if new.beside and not game.dice and not game.position.roll_off:
        story = story.plus(costs.LEFTOVERS)
    if new.put_down and story.evidence.pushed and not story.lying:
        story = story.plus(costs.LAID_BESIDE_A_KEEP)
    if story.returned and game.dice and len(new.dice) in game.throw_sizes:
        story = story.plus(costs.PLAYED_ON_AFTER_DROPPING)
    if story.status is Status.UNSURE and story.lying and only_unsure_went(story):
        story = story.plus(costs.ONLY_THE_UNSURE_UNKEPT)
    evidence = replace(
        story.evidence,
        lying=story.lying if game.dice else (),
        pushed_unseen=new.after_unseen_push,
        kept_dice_went=new.kept_dice_went,
    )
    doubtful = _could_be_dropped_back(story, new)
    kept = _kept_dice(story) if game.dice and not game.declines_the_try(len(new.dice)) else ()
    story = replace(story, roles=(ASIDE,) * len(story.roles), kept=kept)
    landing = Landing(game, evidence, new.dice, new.counted, new.picture, lost=new.lost, at=new.at)
    story = story.landed(
        replace(landing, beside_a_cover=new.covered, laid=new.put_down, rolled=new.rolled)
    )
    if doubtful:
        story = replace(story, doubt=Doubt.PIGGYBACK)
    if unfinished:
        story = story.never_completed(unfinished)
    if new.after_unseen_push:
        faces = spell(evidence.lying)
        sentence = _(
            "It looks as if {faces} was pushed aside, and the other dice were thrown.", faces=faces
        )
        story = replace(story, assumed=Assumed(_("Kept {faces}?", faces=faces), sentence))
    yield new.cast(_noting_tipped_keep(story, new), range(len(new.dice)))


def _kept_dice(story: Story) -> tuple[tuple[int, int], ...]:
    """The dice kept earlier, and now also those of the last throw that are still in the tray."""
    thrown = story.landing.dice if story.landing else ()
    lying = [(place, thrown[role].face) for place, role in enumerate(story.roles) if role != ASIDE]
    return tuple(sorted([*story.kept, *lying]))


def _noting_tipped_keep(story: Story, new: Newcomers) -> Story:
    for place, face in story.kept:
        if place in new.tipped and new.tray[place].face != face:
            sentence = _("A kept {face} was tipped over. It still counts as a {face}.", face=face)
            return replace(
                story, assumed=Assumed(_("Tipped {face} counts.", face=face), sentence, True)
            )
    return story


def _joined(story: Story, new: Newcomers, taken: list[int]) -> Story:
    """The story with the new dice in its last throw, in place of the roles `taken` and after."""
    landing = story.landing
    assert landing
    more = len(new.dice) - len(taken)
    story = new.cast(story, [*taken, *range(len(landing.dice), len(landing.dice) + more)])
    # A die that the newcomers hit counts as it now lies. But a fix is surer than a reading.
    places = (*new.places, *new.tipped) if landing.unfixed else range(len(new.tray))
    by_role = dict(enumerate(landing.dice)) | {story.roles[i]: new.tray[i] for i in places}
    dice = tuple(by_role[role] for role in range(len(landing.dice) + more))
    evidence = replace(story.evidence.untouched(landing.faces), left=())
    landing = replace(landing, dice=dice, counted=new.counted, picture=new.picture)
    story = replace(story, evidence=evidence).amended(
        replace(landing, lost=max(landing.lost - more, new.lost), beside_a_cover=new.covered)
    )
    sentence = _(
        "A late die joined the throw, which is now {dice}.", dice=spell(shown_by(dice, story.game))
    )
    story = replace(story, assumed=Assumed(_("Late die counts."), sentence))
    return _noting_tipped_keep(story, new)


def late_dice(story: Story, new: Newcomers) -> Iterator[Story]:
    """Dice that missed the tray, and join the throw that they belong to."""
    landing = story.landing
    if not landing or not story.lying or len(landing.dice + new.dice) > story.game.rules.dice:
        return
    cost = costs.LATE_DIE + costs.EACH_MORE_LATE * (len(new.dice) - 1)
    if len(landing.dice) < landing.evidence.promised:
        cost = costs.FEWER_THAN_PROMISED
    if landing.laid and new.put_down:
        cost = costs.EACH_LAID_NEXT * len(new.dice)
    elif landing.laid and len(new.dice) > len(landing.dice):
        cost += costs.ROLLED_TO_LAID_DICE
    elif landing.lost or (landing.beside_a_cover and not new.covered):
        cost -= costs.LATE_DIE / 2
    if story.lying != landing.faces or story.returned or new.after_unseen_push:
        cost += costs.LATE_AFTER_TOUCHING
    if new.kept_dice_went:
        cost += costs.KEPT_DIE_TAKEN
    yield _joined(story.plus(cost), new, [])


def thrown_again(story: Story, new: Newcomers) -> Iterator[Story]:
    """A cocked die, picked up and thrown again. A die that left the tray may come with it."""
    landing = story.landing
    if not landing or new.after_unseen_push:
        return
    taken = [role for role in range(len(landing.dice)) if role not in story.roles]
    sure = sum(landing.dice[role].sure for role in taken)
    late = len(new.dice) - len(taken)
    if not taken or late not in (0, 1) or len(landing.dice) + late > story.game.rules.dice:
        return
    if sure > 1 or (sure and not story.lying):
        return
    cost = costs.SURE_DIE_RETHROWN if sure else costs.COCKED
    if late:
        cost += costs.LATE_DIE
    if new.kept_dice_went:
        cost += costs.KEPT_DIE_TAKEN
    yield _joined(story.plus(cost), new, taken)


def dropped_back(story: Story, new: Newcomers) -> Iterator[Story]:
    """Kept dice, put back with the others for the next player to pick up."""
    full = story.game.rules.dice
    returned = story.returned + len(new.dice)
    if returned >= full or story.misfit or story.game.position.roll_off:
        return
    if _could_be_dropped_back(story, new):
        return  # The players are asked about that.
    cost = costs.DROPPED_BACK + costs.EACH_HIT_BY_DROPPING * new.dice_hit
    partly_gathered = story.landing and story.lying not in ((), story.landing.faces)
    if new.any_dice_went or (partly_gathered and not story.game.dice):
        cost += costs.DROPPED_AFTER_LIFTING
    if story.game.dice:
        cost += costs.DROPPED_BEFORE_BANK
    if story.lying != story.game.dice and any(
        k.dice == story.lying for k in story.game.legal_keeps
    ):
        cost += costs.DROPPED_BESIDE_THE_KEEP
    if not new.beside and len(new.dice) + max(new.lost, new.covered) >= full:
        return  # It is a throw with dice out of sight.
    if not new.beside:
        cost += costs.DROPPED_IN_AN_EMPTY_TRAY
    if story.lying and full not in (len(story.roles), len(story.lying) + returned):
        cost += costs.FIRST_HANDFUL
    elif story.lying and story.returned:
        cost -= costs.FIRST_HANDFUL
    yield replace(story.plus(cost).accepted(), returned=returned)


def turn_already_begun(story: Story, new: Newcomers) -> Iterator[Story]:
    """A second, smaller handful in an emptied tray: the first was a turn that began unseen."""
    between_turns = story.game.turn and not story.game.dice
    if between_turns and not new.beside and len(new.dice) < story.returned:
        yield replace(story.plus(costs.SECOND_SHORT_THROW), doubt=Doubt.MISSED_THROW)


def _may_be_one_too_many(story: Story, new: Newcomers) -> bool:
    """Whether one more die would rewrite a throw that the camera or the keep showed to be whole."""
    landing = story.landing
    if not landing or len(new.dice) > 1 or story.lying != landing.faces:
        return False
    before, evidence, count = landing.before, landing.evidence, len(landing.dice)
    if story.status is not Status.COUNTED or landing.lost or landing.beside_a_cover:
        return False
    has_room = count + 1 in evidence.throw_sizes(before)
    is_overdue = new.rolled and new.at - landing.at > LATE_DIE_COMES_WITHIN
    return has_room and (is_overdue or not evidence.leaves_room_for_more(before, count))


def strays(story: Story, new: Newcomers) -> Iterator[Story]:
    """Dice that are no part of the game. This one always fits."""
    is_open = story.landing and story.lying and (story.landing.lost or story.landing.laid)
    completes_a_throw = story.misfit or is_open or story.flaw not in (None, Flaw.GUESS)
    first = costs.SPARE_DIE if new.put_down and not completes_a_throw else costs.STRAY
    if not new.put_down and _may_be_one_too_many(story, new):
        first = costs.SPARE_DIE_ROLLED
    yield story.plus(first + costs.LATE_DIE * (len(new.dice) - 1))


def keep_put_down(story: Story, new: Newcomers) -> Iterator[Story]:
    """Kept dice, which were picked up with the others and are now put down in view."""
    faces = shown_by(new.dice, story.game)
    if not new.put_down or story.misfit or story.lying == story.game.dice:
        return
    with_others = (*story.evidence.pushed, *faces)
    if any(without(keep.dice, with_others) is not None for keep in story.game.legal_keeps):
        evidence = replace(story.evidence, pushed=in_order(with_others))
        kept = (*story.kept, *((place, new.tray[place].face) for place in new.places))
        yield replace(story.plus(costs.KEEP_PUT_DOWN), evidence=evidence, kept=tuple(sorted(kept)))


HABITS: list[Callable[[Story, Newcomers], Iterator[Story]]] = [
    next_throw,
    late_dice,
    thrown_again,
    dropped_back,
    turn_already_begun,
    keep_put_down,
    strays,
]
