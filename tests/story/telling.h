/* Short ways to hear a world. A fault is told as "line:column: message". */
#pragma once

#include "support/project.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornTeller, norn_teller_free)

NornTeller *test_teller (NornWorld *world);
/* The step at which the world stands, which it settles first. */
char *test_tell (const TestRules *game, guint32 variant);
char *test_describe (const TestRules *game, guint32 variant);
char *test_preview (const TestRules *game, NornWording wording, guint32 variant);
/* Pieces must nest, and start and end between the characters of their text. */
void test_assert_pieces (const NornProse *prose);
