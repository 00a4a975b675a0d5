/* JSON with comments and trailing commas, read into a tree that knows where each value stands. */
#pragma once

#include "compiler/diagnostics.h"

#define NORN_MAX_NESTING 256

typedef enum
{
  NORN_JSON_BROKEN, /* already reported: say no more about it */
  NORN_JSON_OBJECT,
  NORN_JSON_ARRAY,
  NORN_JSON_STRING,
  NORN_JSON_NUMBER,
  NORN_JSON_BOOLEAN,
  NORN_JSON_NULL,
} NornJsonKind;

/* Values lie in one array, each followed by all that it holds. In an object, each key is followed
 * by its value. */
typedef struct
{
  NornJsonKind kind;
  guint size; /* it and all that it holds */
  NornSpan span;
  union
  {
    const char *string;
    double number;
    gboolean boolean;
    gboolean is_whole; /* of an object or array: no part of it was lost to an error */
  };
} NornJson;

typedef struct NornJsonDocument NornJsonDocument;

/* Reports every syntax error, and gives the best tree that it can. */
NornJsonDocument *norn_json_read (const NornSource *source, guint file,
                                  NornDiagnostics *diagnostics);
/* Quicker for a long ruleset: most objects in the root's arrays are left empty and not whole, but
 * not the one at `byte`. */
NornJsonDocument *norn_json_skim (const NornSource *source, guint byte,
                                  NornDiagnostics *diagnostics);
const NornJson *norn_json_root (const NornJsonDocument *document);
void norn_json_document_free (NornJsonDocument *document);

/* Whether the outermost object has one of `keys`, in any case. The list ends in NULL. */
gboolean norn_json_has_key (const NornSource *source, const char *const *keys);

/* An array's items, or an object's keys: the value of `key` is `key + 1`. */
static inline const NornJson *
norn_json_first (const NornJson *container)
{
  return container->size > 1 ? container + 1 : NULL;
}

static inline const NornJson *
norn_json_next (const NornJson *container, const NornJson *child)
{
  child += container->kind == NORN_JSON_OBJECT;
  child += child->size;
  return child < container + container->size ? child : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornJsonDocument, norn_json_document_free)
