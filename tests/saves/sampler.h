/* One small project with something of all that a save keeps. The stored saves were made from it, so
 * it stays as it is. */
#pragma once

#include "compiler/compilation.h"

/* For test_play(), up to a NULL. */
extern const char *const test_sampler_edits[];

/* A later version, in which things are renamed, removed, added and changed. */
extern const char *const test_sampler_patches[];
#define TEST_SAMPLER_MANIFEST "{'renamed': {'Storm': 'Tempest', 'hill': 'ridge', 'might': 'brawn'}}"

/* With `patches`: a text and then what replaces it everywhere, up to a NULL. `manifest` is the text
 * of norn.json. Both may be NULL. */
NornCompilation *test_sampler (const char *const *patches, const char *manifest);
/* A world that has caught up after so many steps of test_roam(). */
NornWorld *test_sampler_play (const NornCompilation *compilation, guint32 seed, guint steps);
