"""Everything that a rule system is written with. See docs/writing-a-system.md."""

from combat_es.kit.action import Act, Action, Argument, Offer
from combat_es.kit.clock import Schedule
from combat_es.kit.common import FORCE_HINT
from combat_es.kit.dice import D3, D6, D10, D100, Dice, Expression, Faces
from combat_es.kit.fields import ByLocation, Field, OptionalField, PerFighter
from combat_es.kit.fighter import ArmedFighter, Clock, Fighter
from combat_es.kit.gear import Gear
from combat_es.kit.health import Harm, Health, Tests
from combat_es.kit.kinds import (
    COUNT,
    DICE,
    FIGHTER,
    FLAG,
    NAME,
    NUMBER,
    TEXT,
    Kind,
    Number,
    OneOf,
    SomeOf,
)
from combat_es.kit.labels import Labels, RatedTrait
from combat_es.kit.options import Option, Options
from combat_es.kit.rule import Key, Rule
from combat_es.kit.sums import TESTS, Modifier, NamedSum, Situation
from combat_es.kit.system import System
from combat_es.kit.table import Caption, Table, Target, stage
from combat_es.kit.traits import ACT, Condition, Defence, Trait
from combat_es.model.arithmetic import Sum, Term
from combat_es.model.data import Value
from combat_es.model.modifiers import FieldTest, FieldTests
from combat_es.model.rulebook import Phrase

__all__ = [
    "ACT", "COUNT", "D3", "D6", "D10", "D100", "DICE", "FIGHTER", "FLAG", "FORCE_HINT", "NAME",
    "NUMBER", "TESTS", "TEXT", "Act", "Action", "Argument", "ArmedFighter", "ByLocation", "Caption",
    "Clock", "Condition", "Defence", "Dice", "Expression", "Faces", "Field", "FieldTest",
    "FieldTests", "Fighter", "Gear", "Harm", "Health", "Key", "Kind", "Labels", "Modifier",
    "NamedSum", "Number", "Offer", "OneOf", "Option", "OptionalField", "Options", "PerFighter",
    "Phrase", "RatedTrait", "Rule", "Schedule", "Situation", "SomeOf", "Sum", "System", "Table",
    "Target", "Term", "Tests", "Trait", "Value", "stage",
]  # fmt: skip
