/* The order in which a network's events can first occur, which is the order to draw them in. */
#pragma once

#include "analysis/network/network.h"

/* A depth for each node. Free it with g_free(). */
guint32 *norn_network_find_depths (const NornNetwork *network);
