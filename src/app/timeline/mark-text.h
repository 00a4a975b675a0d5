/* The words and icons for the marks in a storyline's lane. */
#pragma once

#include "app/model/session.h"

/* As the lane shows it, without its storyline. */
char *norn_mark_title (NornMark mark, const NornWorld *world, guint32 branch);
/* NULL for a plain draw. */
const char *norn_mark_icon (NornMark mark, const NornWorld *world, guint32 branch);
/* All that befell a storyline in a column of the playhead's branch, for a tooltip or a screen
 * reader. */
char *norn_describe_cell (NornSession *session, guint32 storyline, guint column);
/* Its name, and when it begins and ends on that branch. */
char *norn_describe_storyline (NornSession *session, guint32 storyline);
