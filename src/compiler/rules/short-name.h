/* A name of up to 16 bytes as two words, so that it is hashed and compared without a loop. */
#pragma once

#include "compiler/rules/lexer.h"

#define NORN_SHORT_HASH_BITS 8

/* Its bytes, and then zeros. All zero is none. */
typedef struct
{
  guint64 words[2];
} NornShortName;

/* None if it is too long, or too near the end of the lexer's text. */
static inline NornShortName
norn_short_name (const NornLexer *lexer, const char *start, gsize length)
{
  static const guint64 ones_then_zeros[4] = { G_MAXUINT64, G_MAXUINT64 };
  NornShortName name = { 0 }, mask;

  if (length > sizeof name || lexer->text + lexer->end - start < (gssize) sizeof name)
    return name;
  memcpy (&name, start, sizeof name);
  memcpy (&mask, (const char *) ones_then_zeros + sizeof name - length, sizeof mask);
  return (NornShortName){ { name.words[0] & mask.words[0], name.words[1] & mask.words[1] } };
}

/* None is the same as nothing. */
static inline gboolean
norn_short_name_is (NornShortName name, NornShortName other)
{
  return name.words[0] != 0
         && ((name.words[0] ^ other.words[0]) | (name.words[1] ^ other.words[1])) == 0;
}

static inline guint
norn_short_name_hash (NornShortName name)
{
  return (guint) ((name.words[0] + name.words[1] * 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15
                  >> (64 - NORN_SHORT_HASH_BITS));
}
