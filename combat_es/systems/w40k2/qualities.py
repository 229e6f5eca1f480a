"""The qualities of weapons."""

from combat_es.kit import Modifier, Trait
from combat_es.systems.w40k2 import sums

ONE_HANDED = Trait(
    "one-handed",
    "A close combat weapon for one hand. A model that is given two such weapons or pistols has "
    "`two-weapons`, unless the line says otherwise.",
    "reading",
    among="qualities",
)
IS_PISTOL = Trait(
    "pistol",
    "The winner may use a pistol, or any other weapon that has no `weapon-range`. Name it in "
    "using=; under book=full it is offered when it is better. A weapon is a pistol by this "
    "quality or by its name.",
    among="qualities",
)
ALWAYS_WOUNDS = Trait("always-wounds", "Every hit wounds, with no roll.", "base", among="qualities")
BLAST = Trait(
    "blast", "A model with a `blast-save` takes that against it.", "base", among="qualities"
)
LANCE = Trait(
    "lance",
    "+2 to the score when charging. It is then expended.",
    "base",
    among="qualities",
    modifiers=[Modifier(sums.SCORE, 2, only="charging")],
    unless=lambda model: model.expended,
)
