/* A project's graphs as plain data, for documents: its events, its rules, its quests, and the plan
 * of each quest that has one. */
#pragma once

#include "analysis/layout/graph.h"
#include "compiler/export/output.h"

typedef enum
{
  NORN_OUTLINE_BOX,
  NORN_OUTLINE_FINAL, /* an ending or a goal */
  NORN_OUTLINE_QUIET, /* what stands between, or for, the others */
  NORN_OUTLINE_RULES,
  NORN_OUTLINE_QUEST,
} NornOutlineKind;

/* They differ in their heads, and not only in colour. */
typedef enum
{
  NORN_ARROW_PLAIN,
  NORN_ARROW_BAR,
  NORN_ARROW_DASHED,
  NORN_ARROW_DOTTED,
  NORN_N_ARROWS,
} NornArrowKind;

typedef struct
{
  char *title, *note; /* the second may be NULL */
  NornOutlineKind outline;
} NornPictureNode;

typedef struct
{
  NornGraphEdge ends; /* which may be one node */
  NornArrowKind kind;
  char *label; /* or NULL */
} NornPictureArrow;

typedef struct
{
  char *title;
  NornGraphDirection direction;
  const char *legend[NORN_N_ARROWS]; /* NULL for a kind that it does not have */
  GArray *nodes, *arrows;
} NornPicture;

/* Of NornPicture. It adds a refusal if there is nothing to draw, or the quests cannot be planned.
 */
GPtrArray *norn_draw_pictures (const NornExportRequest *request, NornOutput *output);
const char *norn_arrow_colour (NornArrowKind kind);

/* Both are a NornExportFunc. Only the second runs Graphviz. */
gboolean norn_export_dot (const NornExportRequest *request, NornOutput *output, GError **error);
gboolean norn_export_svg (const NornExportRequest *request, NornOutput *output, GError **error);
