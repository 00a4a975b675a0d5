/* How each storyline begins. */
#pragma once

#include "analysis/network/network.h"

/* By test: whether it is a clause, or holds in its ruleset's starting state. Free it. */
bool *norn_network_try_openings (const NornProgram *program);
/* Links each ruleset's junction to the events that its starting labels allow. */
void norn_network_link_openings (NornNetwork *network);
