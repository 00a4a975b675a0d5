/* The common English words that break the rules of english.c. */
#pragma once

#include <stddef.h>

typedef enum
{
  NORN_IRREGULAR_ARTICLES,      /* by how a word begins: the longest that is listed decides */
  NORN_IRREGULAR_WHOLE_NOUNS,   /* with those that only seem to have one of the endings */
  NORN_IRREGULAR_NOUN_ENDINGS,  /* "wolf" stands for "werewolf" too */
  NORN_IRREGULAR_VERBS,         /* each may follow a prefix */
  NORN_IRREGULAR_VERB_PREFIXES, /* these two have no forms */
  NORN_IRREGULAR_VERBS_IN_LY,
  NORN_N_IRREGULAR_KINDS,
} NornIrregularKind;

/* Entries in byte order, each `word>form` or just `word`, of small letters, one space apart. */
typedef struct
{
  const char *start, *end;
} NornIrregulars;

NornIrregulars norn_irregulars (NornIrregularKind kind);
/* `word` is in lower case. NULL if it is not listed. A form ends at a space or a NUL. */
const char *norn_irregular_form (NornIrregularKind kind, const char *word, size_t length);
