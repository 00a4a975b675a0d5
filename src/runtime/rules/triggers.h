/* Which joins a batch of rows can concern.
 *
 * Where many joins read one table, each is filed under the rarest constant that it asks for there,
 * so a row about one town does not wake the rules of every other.
 */
#pragma once

#include "runtime/rules/net.h"

/* Once the net has all its joins. */
void norn_net_list_triggers (NornNet *net);
/* Fills in `due` for the batch in hand. */
void norn_net_find_due (NornNet *net);
