"""The offers with every legal aim. Players are not offered blows at their own side, although the rules allow them."""

from collections.abc import Iterator
from dataclasses import replace

from tischrunde.core.decision import Aim, Decision, Offer
from tischrunde.ctf.viewing.views import View

_MOST_TARGETS = 12
"""As many as any harmful spell takes. A refused offer does not tell its own limit, but the referee applies it."""


def legal_offers(decision: Decision, view: View) -> Iterator[Offer]:
    friends = [figure.id for figure in view.figures.values() if figure.side == view.side]
    for offer in decision.offers():
        aim = offer.aim or (_open_aim(offer) if offer.refusal else None)
        if aim and aim.field != "square":
            unoffered = (friend for friend in friends if friend not in aim.choices)
            if more := [friend for friend in unoffered if decision.refusal(aim.fill(offer.answer, friend)) is None]:
                offer = replace(offer, aim=replace(aim, choices=[*aim.choices, *more]), refusal=None)
        if offer.refusal is None:
            yield offer


def _open_aim(refused: Offer) -> Aim | None:
    if getattr(refused.answer, "target", None) == "":
        return Aim("target", ())
    return Aim("targets", (), _MOST_TARGETS, repeats=True) if getattr(refused.answer, "targets", None) == () else None
