#pragma once

#include "compiler/links/census.h"

/* Warns of relations that are read but never given, patterns that no fact is long enough for, and
 * facts that nothing reads under a name close to one that is read. */
void norn_warn_of_relations (const NornCensus *census);
