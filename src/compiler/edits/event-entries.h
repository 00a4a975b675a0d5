/* The preconditions, effects and influences of an event or an outcome, by what they mean. Each
 * piece of a string such as "-village; +town" is one *entry*. Edits work as in event-edits.h. */
#pragma once

#include "compiler/edits/event-edits.h"

typedef enum
{
  NORN_PRECONDITIONS,
  NORN_EFFECTS,
  NORN_INFLUENCES,
} NornSection;

typedef enum
{
  /* Tests of a tag, */
  NORN_VERB_HAS,
  NORN_VERB_LACKS, /* but has some other label */
  NORN_VERB_HAS_ANY,
  NORN_VERB_HAS_NONE,
  /* and of a variable. */
  NORN_VERB_AT_LEAST,
  NORN_VERB_AT_MOST,
  NORN_VERB_ABOVE,
  NORN_VERB_BELOW,
  NORN_VERB_EQUALS,
  NORN_VERB_DIFFERS,
  /* Effects on a tag, */
  NORN_VERB_BECOMES,
  NORN_VERB_GAINS,
  NORN_VERB_LOSES,
  NORN_VERB_IS_CLEARED,
  /* on a variable, */
  NORN_VERB_RISES,
  NORN_VERB_FALLS,
  NORN_VERB_IS_SET,
  /* and on the history. Its tag is not read. */
  NORN_VERB_ENDS,
  NORN_N_VERBS
} NornVerb;

typedef struct
{
  const char *tag;
  NornVerb verb;
  const char *object; /* a label or an amount, if the verb takes one */
} NornTagPhrase;

typedef struct
{
  NornTagPhrase phrase;
  NornSection section;
  const NornJson *owner;  /* the event or outcome */
  const NornJson *key;    /* its tag */
  const NornJson *string; /* that holds it. An influence's is a key, whose value is the weight */
  guint start, end;       /* within that string's value */
  gboolean is_unread;     /* its text has a mistake, so the phrase says nothing */
} NornEntry;

const char *norn_section_key (NornSection section);
gboolean norn_verb_takes_object (NornVerb verb);
/* The first of those that suit a tag there; `out_last` gets the last. */
NornVerb norn_list_verbs (const NornRulesetText *text, NornSection section, const char *tag,
                          NornVerb *out_last);

/* Of NornEntry, in the order of the text. */
GArray *norn_list_entries (const NornRulesetText *text, const NornJson *owner, NornSection section);

/* `weight` is a number as typed, and only for an influence. */
gboolean norn_add_entry (const NornRulesetText *text, NornJsonEditor *editor, const NornJson *owner,
                         NornSection section, NornTagPhrase phrase, const char *weight,
                         GError **error);
/* Adds a test of the same tag to an influence, which then needs both. */
gboolean norn_narrow_influence (const NornRulesetText *text, NornJsonEditor *editor,
                                const NornEntry *entry, NornTagPhrase phrase, GError **error);
/* An influence takes its other tests along to a new tag. */
gboolean norn_change_entry (const NornRulesetText *text, NornJsonEditor *editor,
                            const NornEntry *entry, NornTagPhrase phrase, GError **error);
void norn_remove_entry (const NornRulesetText *text, NornJsonEditor *editor,
                        const NornEntry *entry);
/* With all its tests. */
void norn_remove_influence (const NornRulesetText *text, NornJsonEditor *editor,
                            const NornEntry *entry);
