/* The places where Entish names a relation: in the rule files, and in the phrases of rulesets. */
#pragma once

#include "compiler/build.h"

typedef enum
{
  NORN_USE_READ,
  NORN_USE_STATE, /* a fact, or a `do` that adds one */
  NORN_USE_DERIVE,
  NORN_USE_WITHDRAW,
  NORN_USE_OVERRIDE,
} NornUseKind;

typedef struct
{
  NornUseKind kind;
  guint32 relation;
  guint count;
  const NornValue *fields; /* NORN_UNBOUND for any that is not a constant */
  NornSpan span;           /* for a fact, only its start is known */
  const NornSyntax *syntax;
  guint32 node; /* its pattern, or NORN_NONE for a fact */
} NornUse;

typedef void (*NornUseVisitor) (void *data, const NornUse *use);

/* In the order of the text, rule files first. */
void norn_visit_uses (NornBuild *build, NornUseVisitor visit, void *data);
/* The same without the facts of rule files, which may be very many. */
void norn_visit_patterns (NornBuild *build, NornUseVisitor visit, void *data);

NornSpan norn_use_locate_name (const NornBuild *build, const NornUse *use);
NornSpan norn_use_locate_field (const NornBuild *build, const NornUse *use, guint field);
/* Whether the name that stands there is in quotation marks, which JSON escapes. */
gboolean norn_is_quoted_at (const NornBuild *build, NornSpan span);
