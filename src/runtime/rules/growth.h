/* A cycle that makes numbers can grow so wide that it would never get through its rounds. This
 * tells when one need not be waited for. */
#pragma once

#include "runtime/rules/net.h"

/* Sets whether a join computes, is unbounded, and feeds itself. */
void norn_judge_growth (const NornNet *net, NornJoin *join);
/* By the rounds and the work that a trigger has taken in this settling. */
bool norn_grows_without_end (NornNet *net, NornTrigger *trigger);
