/* A project that is edited through its forms, without a window. */
#pragma once

#include "app/forms/form.h"

typedef struct
{
  NornCompilation *compilation;
  guint file, cursor;
  GHashTable *toggled;
  NornForm *form; /* for those */
} Desk;

/* It takes `sources`. */
Desk desk_open (GPtrArray *sources);
void desk_close (Desk *desk);
NornSource *desk_source_new (const char *path, const char *text);
const char *desk_text (const Desk *desk);
void desk_go_to (Desk *desk, guint file, guint cursor);
/* Compiles the patched sources, and moves the cursor as an editor would. */
void desk_apply (Desk *desk, const NornPatch *patch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Desk, desk_close)
