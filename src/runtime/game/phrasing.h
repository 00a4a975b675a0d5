/* Reads a game's pattern, such as `price(%s, Food, ?)`, and says what it means in a world. */
#pragma once

#include <stdarg.h>

#include "runtime/world.h"

typedef enum
{
  NORN_GIVEN_BARE, /* a number, dice or a name, as it turns out */
  NORN_GIVEN_NAME,
  NORN_GIVEN_BLANK,
} NornGivenKind;

typedef struct
{
  NornWorld *world;
  NornChars text; /* the head and then the fields, each with a NUL */
  uint32_t count;
  struct
  {
    NornGivenKind kind;
    uint32_t start;
  } fields[NORN_MAX_FIELDS];
} NornPhrasing;

/* A fact or a pattern of facts. A blank is NORN_UNBOUND. */
typedef struct
{
  NornValue name;
  const NornTie *tie; /* or NULL */
  uint32_t count;
  NornValue fields[NORN_MAX_FIELDS];
} NornFactPattern;

/* The head of one that `names_event` may have brackets of its own. Free it whatever comes of it. */
NornStatus norn_phrasing_read (NornPhrasing *self, NornWorld *world, bool names_event,
                               const char *pattern, va_list *arguments);
void norn_phrasing_free (NornPhrasing *self);

/* These need a phrasing that has been read. The texts of a play are the phrasing's. */
NornStatus norn_phrasing_as_values (const NornPhrasing *self, NornValue *out_values);
NornStatus norn_phrasing_as_fact (const NornPhrasing *self, NornFactPattern *out_pattern);
bool norn_phrasing_as_play (const NornPhrasing *self, NornPlay *out_play);
bool norn_phrasing_as_move (const NornPhrasing *self, NornMove *out_move);

/* One that states, withdraws or asks for a pattern. NULL means no memory. */
NornRequest *norn_request_from_pattern (const NornWorld *world, NornStatementKind kind,
                                        const NornFactPattern *pattern);

static inline const char *
norn_phrasing_head (const NornPhrasing *self)
{
  return self->text.at;
}

/* NULL for a blank. */
static inline const char *
norn_phrasing_field (const NornPhrasing *self, uint32_t index)
{
  return self->fields[index].kind != NORN_GIVEN_BLANK ? self->text.at + self->fields[index].start
                                                      : NULL;
}
