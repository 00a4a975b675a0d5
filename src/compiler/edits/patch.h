/* An edit as small replacements in the text of one or more files. It remembers the text that it was
 * made for, and is applied to no other. */
#pragma once

#include "compiler/source.h"

/* Its messages are whole sentences for a designer. */
#define NORN_EDIT_ERROR (norn_edit_error_quark ())
GQuark norn_edit_error_quark (void);

/* Sets that error, and returns FALSE. */
gboolean norn_refuse_edit (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

typedef struct
{
  guint start, end; /* bytes of the base */
  char *text;
} NornSplice;

typedef struct
{
  char *path;
  GBytes *base;    /* as norn_source_text() has it */
  GArray *splices; /* of NornSplice, in order and apart */
  gboolean is_new; /* the file must first be made, with the base as its text */
  const char *line_end;
} NornFilePatch;

typedef struct
{
  GPtrArray *files; /* of NornFilePatch; one may have no splices */

  /* Where the designer goes afterwards, unless `path` is NULL. */
  struct
  {
    const char *path;
    guint byte; /* of the patched text */
  } goal;

  /* Unless `name` is NULL, the patch changes a name where it is declared, in its only file.
   * norn_rename_from_patch() gives the patch that is to be applied in its stead. */
  struct
  {
    char *name;
    guint byte; /* of the old one */
  } rename;
} NornPatch;

NornPatch *norn_patch_new (void);
NornPatch *norn_patch_ref (NornPatch *patch);
/* Drops a reference. */
void norn_patch_free (NornPatch *patch);
gboolean norn_patch_is_empty (const NornPatch *patch);
/* NULL if it leaves that file alone. */
const NornFilePatch *norn_patch_find (const NornPatch *patch, const char *path);

/* Replacements may come in any order, but must not overlap. Insertions at one place keep their
 * order. Line ends in `text` become the file's own. */
void norn_patch_replace (NornPatch *patch, const NornSource *source, guint start, guint end,
                         const char *text);
/* For a source whose file does not exist yet. */
void norn_patch_mark_new (NornPatch *patch, const NornSource *source);

/* Sends the designer to a byte of the source. At a replacement, that is where the new text begins;
 * `further` then counts bytes into it, as it was given. Call it after the replacements. */
void norn_patch_go_to (NornPatch *patch, const NornSource *source, guint byte, guint further);

GBytes *norn_file_patch_apply (const NornFilePatch *file);
/* A new source, patched or not. */
NornSource *norn_patch_apply (const NornPatch *patch, const NornSource *source);
/* The same for an array of them, to which it adds no new file. */
GPtrArray *norn_patch_apply_to_all (const NornPatch *patch, const GPtrArray *sources);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPatch, norn_patch_free)
