/* What the checks of one language share. */
#pragma once

#include "compiler/story/writing.h"

typedef struct
{
  guint32 rule, node;
} NornSymbolUse;

typedef struct
{
  GArray *uses;      /* of NornSymbolUse, or NULL */
  GArray *pushes;    /* likewise */
  gboolean is_bound; /* by some cast or condition */
} NornMentions;

typedef struct
{
  NornBuild *build;
  const NornGrammar *grammar;
  guint32 language;
  const gboolean *is_told; /* by text */
  NornMentions *mentions;  /* by symbol */
  guint32 *text_of;        /* by rule; NORN_NONE where the language has no use for it */
  /* The last symbol, plus one, that each was found to push or to need. */
  guint32 *rule_pushes, *text_pushes, *text_needs;
} NornChecker;

/* forms.c and endings.c */
void norn_check_forms (NornChecker *self);
void norn_check_endings (NornChecker *self);

static inline const NornStoryText *
norn_checker_text_of (const NornChecker *self, guint32 rule)
{
  return &self->grammar->texts.at[self->text_of[rule]];
}

static inline guint32
norn_checker_find_text (const NornChecker *self, guint32 symbol)
{
  return norn_grammar_text (self->grammar, self->language, NORN_TEXT_OF_SYMBOL, symbol);
}

static inline gboolean
norn_checker_covers (const NornChecker *self, guint32 text)
{
  const NornStoryText *at = &self->grammar->texts.at[text];

  return self->is_told[text] || (at->language == self->language && at->of != NORN_NONE);
}

static inline guint
norn_count_uses (const GArray *uses)
{
  return uses != NULL ? uses->len : 0;
}

static inline gboolean
norn_checker_is_given (const NornChecker *self, guint32 symbol)
{
  return self->mentions[symbol].is_bound || self->mentions[symbol].pushes != NULL;
}
