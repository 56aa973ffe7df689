"""The events that define an arcanum or a talent."""

from msgspec import field

from ..common.definitions import Defined


class ArcanumDefined(Defined, frozen=True, tag="arcanum-defined"):
    """An arcanum was defined. Its `damage` or `heal` may name an ability of the caster, or `outcome`."""

    test: str | None = None
    tn: int | str | None = None
    fatigue_tn: int | str | None = None
    fatigue_test: str | None = None
    action: str | None = None
    sorcery: bool | None = None
    vs: str | None = None
    damage: str | None = None
    heal: str | None = None
    penetrating: bool | None = None
    lasts: str | None = None
    text: str | None = None


class TalentDefined(Defined, frozen=True, tag="talent-defined"):
    """A talent, class power or racial trait was defined.

    `test` is for the tests `on` these abilities and focuses, and `attack` and `damage` for these weapon `groups`.
    """

    test: int | None = None
    on: tuple[str, ...] | None = None
    attack: int | str | None = None
    damage: str | None = None
    groups: tuple[str, ...] | None = field(default=None, name="with")
    defense: int | None = None
    armor: int | None = None
    speed: int | None = None
    stunt_points: int | None = None
    offered: bool | None = None
    text: str | None = None
