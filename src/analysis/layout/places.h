/* A project's boards, and the file that keeps them. docs/projects.md has its format. Lines that
 * cannot be read are written back as they were. */
#pragma once

#include "analysis/layout/board.h"

#define NORN_PLACES_FORMAT 1

typedef struct
{
  GHashTable *boards; /* by the name of a view */
  GHashTable *unread; /* likewise, of GString; "" is for the lines before any view */
  const char *line_end;
  gboolean has_mark;   /* of byte order */
  gboolean is_foreign; /* the file is of a newer format, or no text, and must stay as it is */
} NornPlaces;

/* The file for a project's folder, or for its one source. */
char *norn_places_locate (const char *project);
/* The view that a map is of, or NULL for a tag's or a neighbourhood, whose places are not kept. */
char *norn_places_name_view (const NornNetworkMap *map);

NornPlaces *norn_places_new (void);
void norn_places_free (NornPlaces *places);
/* It is made if there is none. */
NornBoard *norn_places_board (NornPlaces *places, const char *view);

/* The file's places are then the kept ones. Others stay as they are. `file` may be NULL. */
void norn_places_read (NornPlaces *places, GBytes *file);
/* NULL if there is nothing to keep. */
GBytes *norn_places_write (const NornPlaces *places);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPlaces, norn_places_free)
