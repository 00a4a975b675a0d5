/* A test sees two things: whether its label is there, and whether any label is. An event treats
 * each label of a tag apart from the others, so each label has a set of possible "moves", from
 * there or not before the event to there or not after it. "Any label" moves as the OR of them all.
 *
 * Every tag also has labels that the event does not name, since a designer can add any by hand.
 */
#include "analysis/network/flips.h"

enum
{
  AFTER = 1 << 0,
  BEFORE = 1 << 1,
  N_MOVES = 4,
};

/* A bit for each move. */
typedef guint Moves;
#define MOVE(move) (1U << (move))

/* What the event says of one tag or one label. */
typedef struct
{
  bool required, forbidden;

  /* A label loses `removed` of its old copies, and is left with `added` new ones. */
  guint removed, added;

  /* A tag is emptied last by the effect `wiped_at`. */
  bool wiped;
  guint32 wiped_at;
  guint labels_by_moves[MOVE (N_MOVES)];
} Mention;

struct NornFlips
{
  GHashTable *mentions; /* by term */
};

static const Mention unmentioned;

static Mention *
find_mention (const NornFlips *flips, NornTerm term)
{
  return g_hash_table_lookup (flips->mentions, GUINT_TO_POINTER (term));
}

static Mention *
mention (NornFlips *flips, NornTerm term)
{
  Mention *found = find_mention (flips, term);

  if (found == NULL)
    {
      found = g_new0 (Mention, 1);
      g_hash_table_insert (flips->mentions, GUINT_TO_POINTER (term), found);
    }
  return found;
}

static bool
demand (NornFlips *flips, NornTerm term, bool holds)
{
  Mention *demanded = mention (flips, term);

  demanded->required |= holds;
  demanded->forbidden |= !holds;
  return !(demanded->required && demanded->forbidden);
}

static bool
note_preconditions (NornFlips *flips, const NornProgram *program, NornRange preconditions)
{
  for (guint32 i = preconditions.start; i < preconditions.end; i++)
    {
      const NornTest *test = &program->tests.at[i];

      if (test->kind == NORN_TEST_CLAUSE)
        continue;
      if (!demand (flips, test->tag, test->kind != NORN_TEST_NONE))
        return false;
      if (test->fact != NORN_NONE && !demand (flips, test->fact, test->kind == NORN_TEST_HAS))
        return false;
    }
  return true;
}

static void
note_effects (NornFlips *flips, const NornProgram *program, NornRange effects)
{
  for (guint32 i = effects.start; i < effects.end; i++)
    {
      const NornEffect *effect = &program->effects.at[i];
      Mention *tag = mention (flips, effect->tag);

      if (effect->kind == NORN_EFFECT_REPLACE || effect->kind == NORN_EFFECT_CLEAR)
        {
          tag->wiped = true;
          tag->wiped_at = i;
        }
    }

  for (guint32 i = effects.start; i < effects.end; i++)
    {
      const NornEffect *effect = &program->effects.at[i];
      Mention *label;

      if (effect->kind == NORN_EFFECT_CLEAR || i < mention (flips, effect->tag)->wiped_at)
        continue;

      label = mention (flips, effect->fact);
      if (effect->kind != NORN_EFFECT_REMOVE)
        label->added++;
      else if (label->added > 0)
        label->added--;
      else
        label->removed++;
    }
}

static Moves
label_moves (const Mention *tag, const Mention *label)
{
  Moves moves = 0;

  if (!label->required)
    moves |= MOVE (label->added > 0 ? AFTER : 0);
  if (!label->forbidden)
    {
      /* There may always have been more copies than are removed. */
      if (label->added > 0 || !tag->wiped)
        moves |= MOVE (BEFORE | AFTER);
      if (label->added == 0 && (tag->wiped || label->removed > 0))
        moves |= MOVE (BEFORE);
    }
  return moves;
}

static void
tally_labels (NornFlips *flips, const NornCatalog *catalog)
{
  GHashTableIter iter;
  gpointer key, label;

  g_hash_table_iter_init (&iter, flips->mentions);
  while (g_hash_table_iter_next (&iter, &key, &label))
    if (!norn_catalog_is_tag (catalog, GPOINTER_TO_UINT (key)))
      {
        Mention *tag =
            find_mention (flips, norn_catalog_relation (catalog, GPOINTER_TO_UINT (key)));

        tag->labels_by_moves[label_moves (tag, label)]++;
      }
}

static Moves
either (Moves first, Moves second)
{
  Moves moves = 0;

  for (guint a = 0; a < N_MOVES; a++)
    for (guint b = 0; b < N_MOVES; b++)
      if ((first & MOVE (a)) && (second & MOVE (b)))
        moves |= MOVE (a | b);
  return moves;
}

/* How "some other label is there" can move. `label` is NULL if the event does not name it. */
static Moves
other_labels_moves (const Mention *tag, const Mention *label)
{
  Moves own = label != NULL ? label_moves (tag, label) : 0;
  Moves others = label_moves (tag, &unmentioned);

  for (Moves moves = 1; moves < MOVE (N_MOVES); moves++)
    {
      guint count = tag->labels_by_moves[moves] - (moves == own);

      /* A move has two bits, so a third label of the same kind can add nothing. */
      for (guint i = 0; i < MIN (count, 2); i++)
        others = either (others, moves);
    }
  return others;
}

static bool
test_holds (NornTestKind kind, bool has_label, bool has_any)
{
  switch (kind)
    {
    case NORN_TEST_HAS:
      return has_label;
    case NORN_TEST_LACKS:
      return has_any && !has_label;
    case NORN_TEST_ANY:
      return has_any;
    default:
      return !has_any;
    }
}

NornFlips *
norn_flips_new (const NornProgram *program, guint32 event)
{
  const NornEvent *source = &program->events.at[event];
  NornFlips *flips = g_new0 (NornFlips, 1);

  flips->mentions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  if ((source->ends && source->ruleset == 0)
      || !note_preconditions (flips, program, source->preconditions))
    {
      norn_flips_free (flips);
      return NULL;
    }
  note_effects (flips, program, source->effects);
  tally_labels (flips, &program->catalog);
  return flips;
}

void
norn_flips_free (NornFlips *flips)
{
  if (flips == NULL)
    return;
  g_hash_table_unref (flips->mentions);
  g_free (flips);
}

guint
norn_flips_of_test (const NornFlips *flips, const NornTest *test)
{
  const Mention *tag = find_mention (flips, test->tag);
  const Mention *label = find_mention (flips, test->fact);
  Moves own_moves, other_moves;
  guint found = 0;

  if (tag == NULL)
    return 0;

  own_moves = label_moves (tag, label != NULL ? label : &unmentioned);
  other_moves = other_labels_moves (tag, label);
  for (guint own = 0; own < N_MOVES; own++)
    for (guint other = 0; other < N_MOVES; other++)
      {
        guint any = own | other;
        bool before = test_holds (test->kind, own & BEFORE, any & BEFORE);
        bool after = test_holds (test->kind, own & AFTER, any & AFTER);
        bool ruled_out = (any & BEFORE) ? tag->forbidden : tag->required;

        if ((own_moves & MOVE (own)) && (other_moves & MOVE (other)) && !ruled_out
            && before != after)
          found |= after ? NORN_FLIP_TO_TRUE : NORN_FLIP_TO_FALSE;
      }
  return found;
}
