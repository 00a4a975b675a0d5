/* What the lanes say in tooltips, and to a screen reader. */
#pragma once

#include "app/model/session.h"

char *norn_describe_step (NornSession *session, NornPlace place);
/* Its name, or how each simulated timeline on it ended. */
char *norn_describe_branch (NornSession *session, guint32 branch);
/* What to say at the end of a branch that a replay has cut short, or NULL. */
char *norn_describe_shortfall (NornPlayback *playback, guint32 branch);
