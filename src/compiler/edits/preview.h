/* A patch, line by line, to be read before it is applied. */
#pragma once

#include "compiler/edits/patch.h"

typedef struct
{
  const NornFilePatch *file;
  guint line;                 /* of the old text, from 1 */
  char *before, *after;       /* without their indents, and cut short if they are long */
  guint mark_start, mark_end; /* the bytes of `after` that hold the changes */
} NornChangedLine;

/* Of NornChangedLine, by file. Changes far apart on one line come separately. */
GArray *norn_patch_preview (const NornPatch *patch);
