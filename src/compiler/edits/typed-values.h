/* What a designer types, as a ruleset must have it. */
#pragma once

#include "compiler/edits/patch.h"

typedef enum
{
  NORN_TYPED_NAME, /* of an event, a symbol or a file */
  NORN_TYPED_TAG,
  NORN_TYPED_LABEL,
  NORN_TYPED_AMOUNT, /* what a variable is compared with or changed by */
  NORN_TYPED_LOCAL,  /* the name of a roll or a parameter */
  NORN_TYPED_ENTISH,
  NORN_TYPED_CHANGE, /* under `do` */
  NORN_TYPED_RULE,   /* Tracery. A #, bracket or backslash that is no part of it gets escaped */

  /* These are JSON as they stand. */
  NORN_TYPED_NUMBER,
  NORN_TYPED_WHOLE_NUMBER,
  NORN_TYPED_BOOLEAN,
} NornTypedKind;

/* NULL, with NORN_EDIT_ERROR, if it cannot be one. */
char *norn_typed_spell (NornTypedKind kind, const char *typed, GError **error);
/* The same as JSON. */
char *norn_typed_to_json (NornTypedKind kind, const char *typed, GError **error);
/* Without the space around it. */
char *norn_typed_trim (const char *typed);
gboolean norn_typed_is_blank (const char *typed);
