#pragma once

#include "app/editor/buffer.h"
#include "compiler/edits/patch.h"

/* Makes a patch's replacements in a buffer that holds its base, as one step to undo. */
void norn_splice_buffer (NornEditorBuffer *buffer, const NornFilePatch *file);
