/* Claims and queries. Each takes what it uses from `*budget`. */
#pragma once

#include "runtime/rules/facts.h"

NornStatus norn_ask_claim (NornRules *rules, const NornSyntax *syntax,
                           const NornStatement *statement, int64_t *budget, bool *out_holds);
/* With a NULL `out_facts`, it only counts. */
NornStatus norn_ask_query (NornRules *rules, const NornSyntax *syntax,
                           const NornStatement *statement, int64_t *budget, NornFacts **out_facts,
                           uint32_t *out_count);
/* Copies a request for a settled world to ask. After a failure, `out` must still be freed. */
NornStatus norn_ask_import (NornWorld *world, const NornRequest *request, int64_t *budget,
                            NornSyntax *out);
void norn_ask_release (NornWorld *world, NornSyntax *imported);
