/* The pages of docs/, which the program carries as resources.
 *
 * A link leads to the web, or else is a path from the top of the project: a page, perhaps with an
 * anchor, or a sample.
 */
#pragma once

#include "app/help/markdown.h"

#define NORN_RESOURCES "/dev/norn/Norn/"

typedef struct
{
  char *path;
  const char *title;
  GPtrArray *blocks; /* of NornManualBlock; the first is its heading */
} NornManualPage;

typedef struct
{
  guint page, block;
} NornManualPlace;

/* An array of NornManualPage. The first is the README's table of contents, and the rest are in the
 * order of that table. */
GPtrArray *norn_manual_load (void);
/* False unless the link is to a page, and to an anchor that it has. */
gboolean norn_manual_follow (const GPtrArray *manual, const char *link, NornManualPlace *out_place);
/* The heading that a block stands under, or is. */
const NornManualBlock *norn_manual_find_heading (const NornManualPage *page, guint block);

/* What is searched for in a query, in lower case. */
GStrv norn_manual_split_query (const char *query);
/* An array of NornManualPlace: each section's first block that has all the words, headings first.
 */
GArray *norn_manual_search (const GPtrArray *manual, char **words);
