/* Reads a project's rule files into its program. */
#pragma once

#include "compiler/rules/parser.h"

/* A file that another loads is read there, and the others in their order. */
void norn_rulebook_read_all (NornBuild *build);
/* Finds or adds a relation, with room for a pattern, or for a fact if it `is_given`. */
uint32_t norn_rulebook_add_relation (NornBuild *build, NornValue name, guint fields,
                                     gboolean is_given);
/* States a fact of a relation that has room for it, after the statements so far. */
void norn_rulebook_add_fact (NornBuild *build, uint32_t relation, const NornPlainFact *fact);
/* The paths of the files and folders that a source loads. */
GPtrArray *norn_rulebook_find_loads (const NornSource *source);
