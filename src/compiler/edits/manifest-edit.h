/* Editing norn.json, whether or not a project has one yet. */
#pragma once

#include "compiler/edits/json-edit.h"

typedef struct
{
  NornSource *blank; /* it stands for a file that is yet to be made; else NULL */
  NornJsonDocument *document;
  NornJsonEditor *editor;
  const NornJson *root, *member; /* the second is NULL if the key is not there yet */
} NornManifestEdit;

/* For a `key` that holds an object. If `sources` has no norn.json, `patch` makes one in `folder`.
 * False if that is NULL then, or the file has a mistake. `edit` must be cleared either way. */
gboolean norn_manifest_edit_begin (NornManifestEdit *edit, const GPtrArray *sources,
                                   const char *folder, const char *key, NornPatch *patch);
void norn_manifest_edit_clear (NornManifestEdit *edit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornManifestEdit, norn_manifest_edit_clear)
