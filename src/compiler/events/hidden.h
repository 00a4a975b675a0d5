/* Rules that no source has. Each is put together from its leaves up, and all of it is at one span.
 */
#pragma once

#include "compiler/rules/parser.h"

typedef struct
{
  NornBuild *build;
  NornParser parser;
  NornSpan span;
} NornHiddenRule;

/* Its brackets keep it apart from any name in a source. */
NornValue norn_hidden_name (NornBuild *build, const char *word, guint number);
guint32 norn_add_hidden_relation (NornBuild *build, NornValue name, guint fields);

NornHiddenRule norn_hidden_rule_begin (NornBuild *build, NornSpan span);
/* Adds it to the rulebook. */
void norn_hidden_rule_end (NornHiddenRule *rule, guint32 head, guint32 body);

/* These give a node. */
guint32 norn_hidden_leaf (NornHiddenRule *rule, NornNodeKind kind, NornValue value);
guint32 norn_hidden_call (NornHiddenRule *rule, NornOp op, const guint32 *operands, guint count);
guint32 norn_hidden_pattern (NornHiddenRule *rule, NornValue name, const guint32 *fields,
                             guint count);
/* A pattern of a hidden relation: the node `first`, and then variables. */
guint32 norn_hidden_row (NornHiddenRule *rule, guint32 relation, guint32 first,
                         const NornValue *variables, guint count);
/* The pattern that reads a clause's rows, once that has its rule. */
guint32 norn_hidden_match (NornHiddenRule *rule, guint32 clause, const NornValue *variables,
                           guint count);
/* The one that holds while a ruleset's binding does. */
guint32 norn_hidden_guard (NornHiddenRule *rule, guint32 ruleset);
