#pragma once

#include "runtime/story/teller.h"

/* Where the prose and its pieces stood before something was added. */
typedef struct
{
  uint32_t prose, pieces, foreign_rules;
} NornMark;

static inline NornMark
norn_teller_mark (const NornTeller *self)
{
  return (NornMark){ self->prose.text.count, self->pieces.count, self->foreign_rules };
}

/* pushes.c: drops all that follows a mark. */
void norn_teller_go_back (NornTeller *self, NornMark mark);
/* Applies a range of nodes, none of them a list, to all that follows a mark. */
void norn_teller_modify (NornTeller *self, NornMark mark, NornRange modifiers);
/* Puts words in place of the `dropped` bytes before a mark that has prose after it. */
void norn_teller_splice (NornTeller *self, NornMark mark, uint32_t dropped, const char *words);
