import click
import pytest
from reference import leaves
from rosebook.cli.blue_rose import arcana, combat
from rosebook.cli.framework import registry
from rosebook.cli.framework.app import App
from rosebook.cli.framework.fields import Argument, Option, PartialCommand, fields_of, rolls_of
from rosebook.cli.prompt.completion import complete
from rosebook.core.rules.game import GAMES


@pytest.mark.parametrize("system", GAMES)
def test_every_parameter_says_what_it_holds_and_can_offer_its_choices(new_table, system):
    table = new_table(system)
    table.given("add Ila")
    draft = PartialCommand(table.campaign.view(), {"who": "Ila"})
    for name, command in (*leaves(registry.COMMON), *leaves(registry.game_commands(system).menu)):
        assert all(isinstance(each, Argument | Option) for each in command.params), name
        for field in fields_of(command).values():
            assert field.label[0].isupper(), (name, field.name)
            assert field.holds.choices or field.holds.kind != "choice", (name, field.name)
            assert all(isinstance(word, str) for word in field.holds.offered(draft)), (name, field.name)
        assert all(each.metavar for each in command.params if isinstance(each, click.Option) and not each.is_flag)


def test_a_field_has_its_option_label_and_choices(table):
    fields = fields_of(combat.attack)
    weapon, dice = fields["weapon"], fields["dice"].holds
    assert (weapon.option, weapon.label, weapon.required) == ("--with", "Weapon", False)
    assert weapon.holds.offered(PartialCommand(table.campaign.view(), {"who": "Aria"})) == ["heavy blade"]
    assert (dice.kind, dice.count, dice.sides) == ("faces", 3, 6)


def test_the_actors_rolls_are_in_order_without_an_opponents():
    rolls = [field.name for field in rolls_of(arcana.cast)]
    assert rolls == ["dice", "damage_dice", "heal_dice", "fatigue_dice", "corruption_dice"]


def test_a_subcommand_called_add_completes_a_character(table):
    assert complete(App(table.campaign), "fatigue add K") == ["Kel"]
