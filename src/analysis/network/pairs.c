/* Pairwise reachability, as in planning's h². A *literal* says that a term holds, or that it does
 * not. Two literals go together if they do at the start, or if some event that may occur brings
 * about one, while it brings about the other too or leaves it alone. That is grown to a fixed
 * point.
 */
#include "analysis/network/pairs.h"

#define MAX_TERMS 1024
#define WORDS (2 * MAX_TERMS / 64)

typedef struct
{
  guint64 words[WORDS];
} Literals;

typedef struct
{
  Literals needed, brought, undone; /* undone: surely false afterwards */
  Literals alongside;               /* what goes with all that it needs */
  gboolean may_occur;
} EventState;

struct NornPairs
{
  Literals reachable;
  Literals *partners; /* by literal */
  EventState *events;
};

static guint
literal (NornTerm term, bool holds)
{
  return 2 * term + holds;
}

static gboolean
has (const Literals *set, guint member)
{
  return ((set->words[member / 64] >> (member % 64)) & 1) != 0;
}

static void
put (Literals *set, guint member, gboolean is_in)
{
  guint64 bit = G_GUINT64_CONSTANT (1) << (member % 64);

  set->words[member / 64] = is_in ? set->words[member / 64] | bit : set->words[member / 64] & ~bit;
}

/* The first member from `from` on, or NORN_NONE. */
static guint
next_member (const Literals *set, guint from)
{
  for (; from < WORDS * 64; from++)
    if (set->words[from / 64] >> (from % 64) == 0)
      from |= 63;
    else if (has (set, from))
      return from;
  return NORN_NONE;
}

static void
surely_make (EventState *state, NornTerm term, bool holds)
{
  put (&state->brought, literal (term, holds), TRUE);
  put (&state->undone, literal (term, holds), FALSE);
  put (&state->brought, literal (term, !holds), FALSE);
  put (&state->undone, literal (term, !holds), TRUE);
}

/* Other copies, or other labels, may keep the term. */
static void
perhaps_remove (EventState *state, NornTerm term)
{
  put (&state->brought, literal (term, false), TRUE);
  put (&state->undone, literal (term, false), FALSE);
}

static void
note_effect (EventState *state, const NornCatalog *catalog, const NornEffect *effect)
{
  if (effect->kind == NORN_EFFECT_REPLACE || effect->kind == NORN_EFFECT_CLEAR)
    for (NornTerm term = 0; term < catalog->terms.count; term++)
      if (norn_catalog_relation (catalog, term) == effect->tag)
        surely_make (state, term, false);
  if (effect->kind == NORN_EFFECT_REMOVE)
    {
      perhaps_remove (state, effect->fact);
      perhaps_remove (state, effect->tag);
    }
  else if (effect->kind != NORN_EFFECT_CLEAR)
    {
      surely_make (state, effect->fact, true);
      surely_make (state, effect->tag, true);
    }
}

static void
note_event (EventState *state, const NornProgram *program, const NornEvent *event)
{
  for (guint32 i = event->preconditions.start; i < event->preconditions.end; i++)
    {
      NornDemand demands[2];

      for (guint32 j = norn_test_demands (&program->tests.at[i], demands); j-- > 0;)
        put (&state->needed, literal (demands[j].term, demands[j].holds), TRUE);
    }
  for (guint32 i = event->effects.start; i < event->effects.end && !event->ends; i++)
    note_effect (state, &program->catalog, &program->effects.at[i]);
  if (event->repeats == NORN_REPEATS_NEVER)
    put (&state->needed, literal (event->mark, false), TRUE);
  if (event->repeats == NORN_REPEATS_NEVER && !event->ends)
    surely_make (state, event->mark, true);
}

/* Lets each of `firsts` go with each of `seconds`. Returns whether that is news. */
static gboolean
join (NornPairs *self, const Literals *firsts, const Literals *seconds)
{
  gboolean is_news = FALSE;

  for (guint first = next_member (firsts, 0); first != NORN_NONE;
       first = next_member (firsts, first + 1))
    for (guint word = 0; word < WORDS; word++)
      {
        guint64 added = seconds->words[word] & ~self->partners[first].words[word];

        self->partners[first].words[word] |= added;
        self->reachable.words[word] |= added;
        is_news |= added != 0;
        for (guint second = word * 64; added != 0; second++, added >>= 1)
          if (added & 1)
            put (&self->partners[second], first, TRUE);
      }
  return is_news;
}

static gboolean
try_event (NornPairs *self, EventState *state)
{
  Literals after;

  state->alongside = self->reachable;
  for (guint needed = next_member (&state->needed, 0); needed != NORN_NONE;
       needed = next_member (&state->needed, needed + 1))
    for (guint word = 0; word < WORDS; word++)
      state->alongside.words[word] &= self->partners[needed].words[word];

  for (guint word = 0; word < WORDS; word++)
    {
      if (state->needed.words[word] & ~state->alongside.words[word])
        return FALSE;
      after.words[word] =
          state->brought.words[word] | (state->alongside.words[word] & ~state->undone.words[word]);
    }
  state->may_occur = TRUE;
  return join (self, &state->brought, &after);
}

NornPairs *
norn_pairs_new (const NornProgram *program)
{
  guint terms = program->catalog.terms.count;
  EventState start = { 0 };
  gboolean is_growing = TRUE;
  NornPairs *self;

  if (program->is_joined || terms > MAX_TERMS || program->effects.count > 8 * MAX_TERMS)
    return NULL;
  self = g_new (NornPairs, 1);
  *self = (NornPairs){ { { 0 } },
                       g_new0 (Literals, (gsize) 2 * terms),
                       g_new0 (EventState, program->events.count) };

  for (NornTerm term = 0; term < terms; term++)
    surely_make (&start, term, false);
  for (guint32 i = 0; i < program->starting_state.count; i++)
    note_effect (&start, &program->catalog, &program->starting_state.at[i]);
  join (self, &start.brought, &start.brought);

  for (guint32 event = 0; event < program->events.count; event++)
    note_event (&self->events[event], program, &program->events.at[event]);
  while (is_growing)
    {
      is_growing = FALSE;
      for (guint32 event = 0; event < program->events.count; event++)
        is_growing |= try_event (self, &self->events[event]);
    }
  return self;
}

void
norn_pairs_free (NornPairs *pairs)
{
  g_free (pairs->partners);
  g_free (pairs->events);
  g_free (pairs);
}

gboolean
norn_pairs_allow (const NornPairs *pairs, guint32 event, const NornTest *test, bool result)
{
  NornDemand demands[2];
  guint32 count = norn_test_demands (test, demands), allowed = 0;

  if (pairs == NULL || !pairs->events[event].may_occur)
    return TRUE;
  /* A test passes if all of its demands do, and fails if any does. */
  for (guint32 i = 0; i < count; i++)
    allowed += has (&pairs->events[event].alongside,
                    literal (demands[i].term, demands[i].holds == result));
  return result ? allowed == count : allowed > 0;
}
