/* Keeps pinned histories up with the names of their project. */
#pragma once

#include "compiler/compilation.h"
#include "compiler/edits/patch.h"
#include "compiler/histories/pin.h"
#include "compiler/symbols/renaming.h"

/* Of NornRenaming: one for each entry of `renamed`, in each kind that has the new name and lacks
 * the old. */
GPtrArray *norn_list_renamed (const NornCompilation *compilation);
/* Gives a history those names. The compilation must have a program. */
void norn_pin_follow_renamed (NornPin *pin, const NornCompilation *compilation,
                              const GPtrArray *renamings);

/* Adds the histories among the index's sources to the rename of a symbol. One that cannot be read
 * is left to `renamed`. */
void norn_pins_rename (const NornSymbolIndex *index, const NornIndexedSymbol *symbol,
                       const NornRenaming *renaming, NornPatch *patch);
