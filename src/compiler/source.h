/* One source file's text, and positions in it. A source never changes, so threads may share it. */
#pragma once

#include <gio/gio.h>

#include "runtime/studio.h"

#define NORN_MAX_SOURCE_BYTES ((gsize) 256 * 1024 * 1024)

typedef struct NornSource NornSource;

/* `line` and `column` count from 1, `offset` from 0. Columns and offsets count characters. */
typedef struct
{
  guint line, column, offset;
} NornPosition;

/* Drops any byte-order mark. */
NornSource *norn_source_new (const char *path, GBytes *bytes);
/* A file that cannot be read gives an empty source with a fault. */
NornSource *norn_source_load (const char *path);
/* An empty source with that fault. `repair` is kept, not copied. */
NornSource *norn_source_new_missing (const char *path, const char *fault, const char *repair);
/* It has the same text, but no fault. */
NornSource *norn_source_copy (const NornSource *source);
void norn_source_free (NornSource *source);
/* Makes a new source a file of lang/, which gives the story in another human language. */
void norn_source_mark_translation (NornSource *source);
gboolean norn_source_is_translation (const NornSource *source);

const char *norn_source_path (const NornSource *source);
/* The path as UTF-8, to show. */
const char *norn_source_name (const NornSource *source);
/* Valid UTF-8, ended by a NUL. It stops short at a fault. */
const char *norn_source_text (const NornSource *source);
guint norn_source_length (const NornSource *source);
/* Why the text stops short, and what to do about it; or NULL. `out_repair` may be NULL. */
const char *norn_source_fault (const NornSource *source, const char **out_repair);

guint norn_source_line (const NornSource *source, guint byte);
guint norn_source_line_start (const NornSource *source, guint line);
NornPosition norn_source_position (const NornSource *source, guint byte);
guint norn_source_byte_at_offset (const NornSource *source, guint offset);

gboolean norn_source_equal (const NornSource *source, const NornSource *other);
/* The number of the one with that path, which may be NULL; or NORN_NONE. */
guint norn_sources_find (const GPtrArray *sources, const char *path);
gboolean norn_sources_equal (const GPtrArray *sources, const GPtrArray *others);
/* Where a byte of one version of a file is in another, taking all that differs as one edit. */
guint norn_source_map (const NornSource *from, const NornSource *to, guint byte);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSource, norn_source_free)
