"""The weapons and armour that `gear=` takes."""

from combat_es.kit import Gear

GEAR = {
    "hand weapon": Gear("damage=sb", aliases=("sword", "axe", "hammer", "mace", "club")),
    "great weapon": Gear("damage=sb qualities=impact,slow"),
    "leather jack": Gear("armour-body+=1 armour-arms+=1"),
}
