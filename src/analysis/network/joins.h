/* The links of a network that go through rules, quests, `when`, `do`, variables and outcomes. */
#pragma once

#include "analysis/network/uses.h"

/* `flips` has each event's NornFlips. It sorts `uses`. */
void norn_network_link_uses (NornNetwork *network, NornUses *uses, GPtrArray *flips);
/* Drops the junctions that no event acts on and that act on none, with their links. */
void norn_network_prune (NornNetwork *network);
