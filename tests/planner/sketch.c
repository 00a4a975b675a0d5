#include "planner/sketch.h"

#include <string.h>

#define N_TYPES 2
#define MAX_ARITY 2

static const NornAllocator plain = { 0 };

#define push(array, item) g_assert_true (norn_array_push (&plain, (array), (item)))

/* ---- Making one ---- */

typedef struct
{
  GRand *rand;
  NornQuestbook *book;
  guint arity; /* of the action in hand */
} Maker;

static guint
below (Maker *maker, guint limit)
{
  return (guint) g_rand_int_range (maker->rand, 0, (gint32) limit);
}

static NornRange
add_types (Maker *maker, guint bits)
{
  NornIndices *indices = &maker->book->indices;
  uint32_t start = indices->count;

  for (guint type = 0; type < N_TYPES; type++)
    if (bits >> type & 1)
      push (indices, type);
  return (NornRange){ start, indices->count };
}

static void
add_atom (Maker *maker, guint relation, gboolean is_negated)
{
  NornQuestbook *book = maker->book;

  push (&book->atoms, ((NornAtom){ relation, book->indices.count, is_negated }));
  for (guint i = 0; i < norn_relation_arity (book, relation); i++)
    push (&book->indices, maker->arity > 0 && below (maker, 12) > 0
                              ? NORN_PARAMETER | below (maker, maker->arity)
                              : below (maker, book->objects.count));
}

static void
add_atoms (Maker *maker, guint count, gboolean may_negate)
{
  for (guint i = 0; i < count; i++)
    add_atom (maker, below (maker, maker->book->relations.count),
              may_negate && below (maker, 5) == 0);
}

/* Most actions use up what they need and add its like, as real ones do. That makes for groups. */
static void
add_action (Maker *maker)
{
  NornQuestbook *book = maker->book;
  NornAction action = { .parameters.start = book->parameters.count };
  guint n_moved = below (maker, 6) > 0 ? 1 + below (maker, 2) : 0;

  maker->arity = below (maker, 8) > 0 ? 2 + below (maker, 2) : below (maker, 2);
  for (guint i = 0; i < maker->arity; i++)
    push (&book->parameters,
          ((NornParameter){ .types = add_types (maker, below (maker, 5) > 0 ? 1 : 2) }));
  action.parameters.end = book->parameters.count;

  action.pre.start = book->atoms.count;
  add_atoms (maker, n_moved, FALSE);
  add_atoms (maker, below (maker, 3), TRUE);
  action.pre.end = action.rem.start = book->atoms.count;
  for (guint i = 0; i < n_moved; i++)
    push (&book->atoms, ((NornAtom){ book->atoms.at[action.pre.start + i].relation,
                                     book->atoms.at[action.pre.start + i].arguments }));
  add_atoms (maker, below (maker, 6) == 0, FALSE);
  action.rem.end = action.add.start = book->atoms.count;
  for (guint i = 0; i < n_moved; i++)
    {
      NornAtom moved = book->atoms.at[action.pre.start + i];

      add_atom (maker, below (maker, 5) > 0 ? moved.relation : below (maker, book->relations.count),
                FALSE);
      if (norn_relation_arity (book, moved.relation) == 2
          && norn_relation_arity (book, book->atoms.at[book->atoms.count - 1].relation) == 2)
        book->indices.at[book->indices.count - 2] = book->indices.at[moved.arguments];
    }
  add_atoms (maker, n_moved == 0 || below (maker, 6) == 0, FALSE);
  action.add.end = book->atoms.count;
  push (&book->actions, action);
}

static guint64
flag_of (const Sketch *sketch, uint32_t relation, const uint32_t *objects)
{
  guint bit = 0;

  for (guint i = 0; i < norn_relation_arity (&sketch->book, relation); i++)
    bit = bit * SKETCH_MAX_OBJECTS + objects[i];
  return (guint64) 1 << bit;
}

static void
list_moves (Sketch *sketch, NornMove move, guint filled)
{
  const NornQuestbook *book = &sketch->book;

  if (filled == norn_action_arity (book, move.action))
    {
      if (norn_move_is_well_typed (book, &move))
        g_array_append_val (sketch->moves, move);
      return;
    }
  for (guint object = 0; object < norn_range_length (book->quests.at[0].objects); object++)
    {
      gboolean is_new = TRUE;

      for (guint i = 0; i < filled; i++)
        is_new &= move.objects[i] != object;
      move.objects[filled] = object;
      if (is_new)
        list_moves (sketch, move, filled + 1);
    }
}

/* A relation holds of a random few, or of one object in each place. */
static void
fill_start (Maker *maker, Sketch *sketch, guint n_listed)
{
  for (guint relation = 0; relation < sketch->book.relations.count; relation++)
    {
      guint arity = norn_relation_arity (&sketch->book, relation);
      gboolean is_function = below (maker, 3) > 0;

      for (guint a = 0; a < (arity == 2 ? n_listed : 1); a++)
        for (guint i = is_function ? 1 : below (maker, n_listed + 1); i > 0; i--)
          sketch->start.words[relation] |= flag_of (
              sketch, relation,
              (uint32_t[]){ arity == 2 ? a : below (maker, n_listed), below (maker, n_listed) });
    }
}

static SketchState
walk (Maker *maker, const Sketch *sketch)
{
  SketchState state = sketch->start;

  for (guint i = 0; i < 20 * sketch->moves->len; i++)
    sketch_apply (sketch, &state,
                  &g_array_index (sketch->moves, NornMove, below (maker, sketch->moves->len)));
  return state;
}

/* Most of a goal is what random walks changed. After one walk it can be reached, and after two it
 * often only seems so. */
static void
add_goal (Maker *maker, Sketch *sketch)
{
  NornQuestbook *book = maker->book;
  SketchState ends[2];
  guint n_walks = below (maker, 2) == 0 ? 1 : 2;
  uint32_t start = book->atoms.count;

  for (guint i = 0; i < n_walks; i++)
    ends[i] = walk (maker, sketch);
  maker->arity = 0;
  for (guint tries = 0, wanted = 1 + below (maker, 7); tries < 200 && wanted > 0; tries++)
    {
      SketchState end = ends[wanted % n_walks];
      NornQuestFact fact;
      guint64 flag;

      add_atoms (maker, 1, FALSE);
      norn_atom_bind (book, &book->atoms.at[book->atoms.count - 1], NULL, &fact);
      flag = flag_of (sketch, fact.relation, fact.objects);
      book->atoms.at[book->atoms.count - 1].is_negated = !(end.words[fact.relation] & flag);
      if ((end.words[fact.relation] ^ sketch->start.words[fact.relation]) & flag)
        wanted--;
      else
        book->atoms.count--;
    }
  add_atoms (maker, below (maker, 3) == 0, TRUE);
  push (&book->goals, ((NornQuestGoal){ { start, book->atoms.count } }));
}

static Sketch *
make_sketch (GRand *rand)
{
  Sketch *sketch = g_new0 (Sketch, 1);
  NornQuestbook *book = &sketch->book;
  Maker maker = { rand, book };
  NornQuest quest = { .goals = { 0, 1 }, .max_expanded = 2000000, .max_stored = 2000000 };
  guint n_objects = 4 + below (&maker, SKETCH_MAX_OBJECTS - 3);
  guint n_listed = n_objects - (below (&maker, 4) == 0);

  for (guint i = 0; i < n_objects; i++)
    push (&book->objects, ((NornObject){ .types = add_types (&maker, below (&maker, 2) ? 1 : 3) }));
  for (guint i = 2 + below (&maker, SKETCH_MAX_RELATIONS - 1); i > 0; i--)
    push (&book->relations,
          ((NornQuestRelation){ .fields.end = norn_min (below (&maker, 4), MAX_ARITY) }));
  for (guint i = 2 + below (&maker, 5); i > 0; i--)
    add_action (&maker);

  quest.actions.start = book->indices.count;
  for (guint i = book->actions.count; i-- > 0;)
    push (&book->indices, i);
  quest.actions.end = quest.objects.start = book->indices.count;
  for (guint i = 0; i < n_listed; i++)
    push (&book->indices, i);
  quest.objects.end = book->indices.count;
  push (&book->quests, quest);

  sketch->moves = g_array_new (FALSE, FALSE, sizeof (NornMove));
  for (guint i = quest.actions.start; i < quest.actions.end; i++)
    list_moves (sketch, (NornMove){ book->indices.at[i] }, 0);
  fill_start (&maker, sketch, n_listed);
  add_goal (&maker, sketch);
  return sketch;
}

Sketch *
sketch_new_random (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (;;)
    {
      Sketch *sketch = make_sketch (rand);

      if (!sketch_is_goal (sketch, &sketch->start))
        return sketch;
      sketch_free (sketch);
    }
}

void
sketch_free (Sketch *sketch)
{
  norn_questbook_free (&plain, &sketch->book);
  g_array_unref (sketch->moves);
  g_free (sketch);
}

/* ---- Reading one ---- */

NornIndices
sketch_list_facts (const Sketch *sketch, const SketchState *state, const NornAllocator *allocator,
                   GRand *shuffler)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  NornIndices facts = { 0 };

  for (guint number = 0; number < 64 * SKETCH_MAX_RELATIONS; number++)
    if (state->words[number / 64] >> number % 64 & 1)
      for (gint copies = shuffler != NULL ? g_rand_int_range (shuffler, 1, 3) : 1; copies > 0;
           copies--)
        g_array_insert_val (
            numbers, shuffler != NULL ? g_rand_int (shuffler) % (numbers->len + 1) : numbers->len,
            number);
  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = g_array_index (numbers, guint, i), bit = number % 64;
      guint arity = norn_relation_arity (&sketch->book, number / 64);
      uint32_t fact[] = { number / 64, arity == 2 ? bit / SKETCH_MAX_OBJECTS : bit,
                          bit % SKETCH_MAX_OBJECTS };

      g_assert_true (norn_array_append (allocator, &facts, fact, 1 + arity));
    }
  return facts;
}

gboolean
sketch_holds (const Sketch *sketch, const SketchState *state, const uint32_t *fact)
{
  return (state->words[fact[0]] & flag_of (sketch, fact[0], fact + 1)) != 0;
}

/* 0 if it is about an object that the quest does not list. */
static guint64
flag_of_atom (const Sketch *sketch, const NornAtom *atom, const uint32_t *objects)
{
  NornQuestFact fact;

  norn_atom_bind (&sketch->book, atom, objects, &fact);
  for (guint i = 0; i < norn_relation_arity (&sketch->book, fact.relation); i++)
    if (fact.objects[i] >= norn_range_length (sketch->book.quests.at[0].objects))
      return 0;
  return flag_of (sketch, fact.relation, fact.objects);
}

static gboolean
meets (const Sketch *sketch, const SketchState *state, NornRange atoms, const uint32_t *objects,
       gboolean is_relaxed)
{
  for (guint i = atoms.start; i < atoms.end; i++)
    {
      const NornAtom *atom = &sketch->book.atoms.at[i];
      guint64 flag = flag_of_atom (sketch, atom, objects);
      gboolean holds = (state->words[atom->relation] & flag) != 0;

      if (flag == 0 || (atom->is_negated ? holds && !is_relaxed : !holds))
        return FALSE;
    }
  return TRUE;
}

static gboolean
apply (const Sketch *sketch, SketchState *state, const NornMove *move, gboolean is_relaxed)
{
  const NornAction *action = &sketch->book.actions.at[move->action];
  const NornAtom *atoms = sketch->book.atoms.at;

  if (!meets (sketch, state, action->pre, move->objects, is_relaxed))
    return FALSE;
  for (guint i = action->rem.start; i < action->rem.end && !is_relaxed; i++)
    state->words[atoms[i].relation] &= ~flag_of_atom (sketch, &atoms[i], move->objects);
  for (guint i = action->add.start; i < action->add.end; i++)
    state->words[atoms[i].relation] |= flag_of_atom (sketch, &atoms[i], move->objects);
  return TRUE;
}

gboolean
sketch_is_goal (const Sketch *sketch, const SketchState *state)
{
  return meets (sketch, state, sketch->book.goals.at[0].atoms, NULL, FALSE);
}

gboolean
sketch_apply (const Sketch *sketch, SketchState *state, const NornMove *move)
{
  return apply (sketch, state, move, FALSE);
}

SketchState
sketch_relax (const Sketch *sketch)
{
  SketchState state = sketch->start, before;

  do
    {
      before = state;
      for (guint i = 0; i < sketch->moves->len; i++)
        apply (sketch, &state, &g_array_index (sketch->moves, NornMove, i), TRUE);
    }
  while (memcmp (&state, &before, sizeof state) != 0);
  return state;
}

typedef struct
{
  guint parent, move;
} Link;

SketchSurvey *
sketch_survey (const Sketch *sketch, const SketchState *start, guint max_states)
{
  SketchSurvey *survey = g_new0 (SketchSurvey, 1);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GArray) links = g_array_new (FALSE, TRUE, sizeof (Link));
  guint next = 0;

  survey->states = g_array_new (FALSE, FALSE, sizeof (SketchState));
  g_array_append_vals (survey->states, start, 1);
  g_array_set_size (links, 1);
  g_hash_table_add (seen, g_bytes_new (start, sizeof *start));
  for (; next < survey->states->len && survey->states->len <= max_states; next++)
    for (guint move = 0; move < sketch->moves->len; move++)
      {
        SketchState state = g_array_index (survey->states, SketchState, next);

        if (sketch_apply (sketch, &state, &g_array_index (sketch->moves, NornMove, move))
            && g_hash_table_add (seen, g_bytes_new (&state, sizeof state)))
          {
            g_array_append_val (survey->states, state);
            g_array_append_vals (links, &(Link){ next, move }, 1);
          }
      }
  survey->is_complete = next == survey->states->len;

  for (guint goal = 0; goal < survey->states->len && survey->plan == NULL; goal++)
    if (sketch_is_goal (sketch, &g_array_index (survey->states, SketchState, goal)))
      {
        survey->plan = g_array_new (FALSE, FALSE, sizeof (NornMove));
        for (guint i = goal; i > 0; i = g_array_index (links, Link, i).parent)
          g_array_prepend_val (survey->plan, g_array_index (sketch->moves, NornMove,
                                                            g_array_index (links, Link, i).move));
      }
  return survey;
}

void
sketch_survey_free (SketchSurvey *survey)
{
  g_array_unref (survey->states);
  g_clear_pointer (&survey->plan, g_array_unref);
  g_free (survey);
}

GArray *
sketch_read_plan (const Sketch *sketch, NornVerdictOnGoal verdict)
{
  GArray *plan = g_array_new (FALSE, FALSE, sizeof (NornMove));
  const uint32_t *word = verdict.moves;

  for (guint step = 0; step < verdict.length; step++)
    {
      NornMove move = { *word++ };

      for (guint i = 0; i < norn_action_arity (&sketch->book, move.action); i++)
        move.objects[i] = *word++;
      g_array_append_val (plan, move);
    }
  return plan;
}

gboolean
sketch_works_without (const Sketch *sketch, SketchState state, GArray *plan, guint left_out)
{
  for (guint i = 0; i < plan->len; i++)
    if (i != left_out)
      sketch_apply (sketch, &state, &g_array_index (plan, NornMove, i));
  return sketch_is_goal (sketch, &state);
}

void
sketch_assert_good_plan (const Sketch *sketch, SketchState state, GArray *plan)
{
  for (guint i = 0; i < plan->len; i++)
    g_assert_false (sketch_works_without (sketch, state, plan, i));
  for (guint i = 0; i < plan->len; i++)
    {
      const NornMove *move = &g_array_index (plan, NornMove, i);
      guint known = 0;

      while (known < sketch->moves->len
             && memcmp (move, &g_array_index (sketch->moves, NornMove, known), sizeof *move) != 0)
        known++;
      g_assert_cmpuint (known, <, sketch->moves->len);
      g_assert_true (sketch_apply (sketch, &state, move));
    }
  g_assert_true (sketch_is_goal (sketch, &state));
}
