/* Long random walks, each from a promising state that an earlier one found.
 *
 * A walk has a *temper*, which favours some events and moves and leans their dice one way all
 * along, so it gets to places that even chances would not. States fall into *stages*, by how the
 * quests stand and which of the target's relations have facts. A stage keeps the earliest state in
 * which each fact came. Walks set out mostly from late stages: from their beginning, a rare fact,
 * or the record of a variable.
 */
#include "analysis/search/roam.h"

#include "compiler/build.h"
#include "runtime/world.h"

#define QUESTION_BUDGET (1 << 24)
#define QUESTION_COST 200
#define SHORTEST_WALK 16
#define WALK_DOUBLINGS 6
#define TOURNAMENT 12
#define HEADING_MERIT 4
#define MAX_BACKTRACK 128
#define FIRST_PATIENCE 24

typedef struct
{
  guint64 base, mutation; /* the second overrules the first for one trait in four */
} Temper;

typedef struct
{
  const NornState *state;
  Temper temper; /* of the walk that found it */
  guint visits;
  NornTerm variable; /* if its fact is the number of a main variable, that; else NORN_NONE */
  double number;
} Landmark;

typedef struct
{
  guint64 key;
  guint merit, walks;
  GArray *landmarks;   /* the first is for the stage itself */
  GHashTable *by_fact; /* their indices */
} Stage;

typedef struct
{
  NornExplorer *explorer;
  const NornTarget *target;
  NornStream stream;
  GArray *relations; /* of guint32: those that the target reads */
  GPtrArray *stages;
  GHashTable *by_key;
  Temper temper;
} Roamer;

/* Beside one for each event and action. */
typedef enum
{
  TRAIT_RESTLESS = -1,
  TRAIT_DUTIFUL = -2,
} Trait;

gboolean
norn_explorer_has_reached (NornExplorer *self, const NornTarget *target)
{
  NornStatus status = norn_target_test (target, self->world, QUESTION_BUDGET);

  /* To borrow a tag, the rules may have to be made anew. */
  while (status == NORN_UNSETTLED && norn_explorer_catch_up (self) == NORN_OK)
    status = norn_target_test (target, self->world, QUESTION_BUDGET);
  norn_need_memory (status != NORN_NO_MEMORY);
  self->spent += target->kind == NORN_TARGET_CLAUSE ? QUESTION_COST : 0;
  if (status == NORN_BUDGET_SPENT || status == NORN_UNSETTLED)
    self->gaps |= NORN_GAP_QUESTIONS;
  return status == NORN_OK;
}

/* ---- Stages ---- */

static void
note_relations (Roamer *self, const NornValues *values, const NornSyntax *syntax, guint32 node)
{
  const NornWorld *world = self->explorer->world;

  for (guint32 i = 0;
       syntax->nodes.at[node].kind == NORN_NODE_PATTERN && i < norn_world_count_relations (world);
       i++)
    if (g_str_equal (norn_world_relation (world, i).name,
                     norn_name_text (values, syntax->nodes.at[node].value)))
      g_array_append_val (self->relations, i);
  norn_for_children (child, syntax, node)
    note_relations (self, values, syntax, child);
}

static void
list_relations (Roamer *self)
{
  const NornProgram *program = self->explorer->program;
  const NornRequest *clause = self->target->clause;
  NornRange tests = self->target->event != NORN_NONE
                        ? program->events.at[self->target->event].preconditions
                        : (NornRange){ 0 };

  if (self->target->kind == NORN_TARGET_CLAUSE)
    note_relations (self, &clause->values, &clause->syntax, clause->syntax.statements.at->body);
  for (guint32 i = tests.start; i < tests.end; i++)
    if (program->tests.at[i].kind == NORN_TEST_CLAUSE)
      note_relations (self, &program->rulebook.values, &program->phrases,
                      program->phrases.statements
                          .at[program->ties.clauses.at[program->tests.at[i].clause].phrase]
                          .body);
}

static gboolean
is_read (const Roamer *self, guint32 relation)
{
  for (guint i = 0; i < self->relations->len; i++)
    if (g_array_index (self->relations, guint32, i) == relation)
      return TRUE;
  return FALSE;
}

/* Whether a quest is on its way to a goal that the target reads. */
static gboolean
heads_there (const Roamer *self, guint32 quest, NornStanding standing)
{
  const NornProgram *program = self->explorer->program;
  const NornQuestbook *book = &program->questbook;
  NornRange atoms = book->goals.at[book->quests.at[quest].goals.start + standing.goal].atoms;

  if (standing.status != NORN_QUEST_REACHABLE && standing.status != NORN_QUEST_DONE)
    return FALSE;
  for (guint32 i = atoms.start; i < atoms.end; i++)
    if (is_read (self, norn_ties_join_quest_relation (&program->ties, book->atoms.at[i].relation)))
      return TRUE;
  return quest == self->target->quest;
}

/* A plan counts by the actions that it has yet to use. */
static Stage
read_stage (const Roamer *self)
{
  const NornWorld *world = self->explorer->world;
  Stage stage = { 0 };

  for (guint32 quest = 0; quest < world->saga.standings.count; quest++)
    {
      NornStanding standing = norn_world_standing (world, quest);
      guint64 actions = 0;

      for (guint32 i = 0; i < standing.plan.length; i++)
        actions |= 1ULL << *norn_saga_plan_step (&world->saga, standing.plan, i) % 64;
      stage.key =
          norn_mix (norn_mix (stage.key + actions) + 8ULL * standing.goal + standing.status);
      stage.merit += (standing.status == NORN_QUEST_DONE)
                     + HEADING_MERIT * heads_there (self, quest, standing);
    }
  for (guint i = 0; i < self->relations->len; i++)
    {
      gboolean holds =
          norn_world_relation (world, g_array_index (self->relations, guint32, i)).facts > 0;

      stage.key = norn_mix (stage.key + 1 + holds);
      stage.merit += 2 * holds;
    }
  return stage;
}

static void
free_stage (gpointer data)
{
  Stage *stage = data;

  g_array_unref (stage->landmarks);
  g_hash_table_unref (stage->by_fact);
  g_free (stage);
}

static void
read_number (const NornWorld *world, NornTerm fact, Landmark *landmark)
{
  const NornTies *ties = &world->program->ties;
  NornTerm tag = fact != NORN_NONE ? norn_catalog_relation (world->catalog, fact) : NORN_NONE;
  const NornTie *tie = norn_ties_find (ties, &ties->by_tag, tag);

  if (tie == NULL || !tie->is_variable || tag == world->program->clock)
    return;
  landmark->variable = tag;
  landmark->number = g_ascii_strtod (norn_catalog_name (world->catalog, fact), NULL);
}

static void
note_landmark (Roamer *self, Stage *stage, NornTerm fact, const NornState *state)
{
  guint index =
      GPOINTER_TO_UINT (g_hash_table_lookup (stage->by_fact, GUINT_TO_POINTER (fact))) - 1;
  Landmark *landmark;

  if (index == NORN_NONE)
    {
      index = stage->landmarks->len;
      g_array_append_val (stage->landmarks, ((Landmark){ .variable = NORN_NONE }));
      read_number (self->explorer->world, fact, &g_array_index (stage->landmarks, Landmark, index));
      g_hash_table_insert (stage->by_fact, GUINT_TO_POINTER (fact), GUINT_TO_POINTER (index + 1));
    }
  landmark = &g_array_index (stage->landmarks, Landmark, index);
  landmark->visits++;
  if (landmark->state == NULL || state->depth < landmark->state->depth)
    {
      landmark->state = state;
      landmark->temper = self->temper;
    }
}

/* Returns the merit of its stage. */
static guint
note_state (Roamer *self, const NornState *state)
{
  const NornWorld *world = self->explorer->world;
  NornStepView step = norn_history_changes (&world->history, world->place);
  Stage found = read_stage (self), *stage = g_hash_table_lookup (self->by_key, &found);

  if (stage == NULL)
    {
      found.landmarks = g_array_new (FALSE, TRUE, sizeof (Landmark));
      found.by_fact = g_hash_table_new (NULL, NULL);
      stage = g_memdup2 (&found, sizeof found);
      g_ptr_array_add (self->stages, stage);
      g_hash_table_add (self->by_key, stage);
    }
  note_landmark (self, stage, NORN_NONE, state);
  for (guint32 i = 0; i < step.count && state->parent != NULL; i++)
    if (step.changes[i].copies > 0
        && !norn_fact_summer_ignores (self->explorer->summer, world, step.changes[i].fact))
      note_landmark (self, stage, step.changes[i].fact, state);
  return stage->merit;
}

static guint32
pick (Roamer *self, guint32 count)
{
  return norn_stream_pick (&self->stream, count);
}

static double
promise (const Stage *stage)
{
  return (double) (1U << MIN (stage->merit, 30)) / (1 + stage->walks);
}

static Landmark *
pick_landmark (Roamer *self, const Stage *stage)
{
  return &g_array_index (stage->landmarks, Landmark, pick (self, stage->landmarks->len));
}

static Landmark *
find_rare (Roamer *self, const Stage *stage)
{
  Landmark *rarest = pick_landmark (self, stage);

  for (guint tries = 0; tries < TOURNAMENT; tries++)
    {
      Landmark *other = pick_landmark (self, stage);

      rarest = other->visits < rarest->visits ? other : rarest;
    }
  return rarest;
}

/* Where some variable was highest, or now and then lowest. */
static Landmark *
find_record (Roamer *self, const Stage *stage)
{
  Landmark *record = pick_landmark (self, stage);
  double sign = pick (self, 4) > 0 ? 1 : -1;

  for (guint tries = 0; tries < 4 * TOURNAMENT && record->variable == NORN_NONE; tries++)
    record = pick_landmark (self, stage);
  for (guint i = 0; i < stage->landmarks->len; i++)
    {
      Landmark *other = &g_array_index (stage->landmarks, Landmark, i);

      if (other->variable == record->variable && sign * other->number > sign * record->number)
        record = other;
    }
  return record;
}

static Landmark
choose_start (Roamer *self)
{
  Stage *stage = g_ptr_array_index (self->stages, 0);
  guint kind = pick (self, 4);
  Landmark *landmark;

  for (guint i = 1; i < self->stages->len; i++)
    if (promise (g_ptr_array_index (self->stages, i)) >= promise (stage))
      stage = g_ptr_array_index (self->stages, i);
  self->explorer->spent += self->stages->len;
  stage->walks++;
  landmark = kind == 0   ? &g_array_index (stage->landmarks, Landmark, 0)
             : kind == 1 ? find_rare (self, stage)
                         : find_record (self, stage);
  landmark->visits++;
  return *landmark;
}

/* ---- Walks ---- */

static guint64
read_trait (const Roamer *self, gint64 trait)
{
  guint64 mutated = norn_mix (self->temper.mutation + norn_mix ((guint64) trait));

  return mutated % 4 == 0 ? mutated >> 2
                          : norn_mix (self->temper.base + norn_mix ((guint64) trait));
}

static guint64
trait_of (const Roamer *self, const NornRouteStep *step)
{
  return read_trait (self, step->kind == NORN_STEP_MOVED
                               ? (gint64) NORN_NONE + 1 + step->move.action
                               : step->event);
}

/* The target itself, or a player's event that states what it reads. */
static gboolean
is_wanted (const Roamer *self, const NornRouteStep *step)
{
  const NornProgram *program = self->explorer->program;
  NornRange doings =
      step->kind == NORN_STEP_PLAYED ? program->events.at[step->event].doings : (NornRange){ 0 };

  for (guint32 i = doings.start; i < doings.end; i++)
    if (program->doings.at[i].kind == NORN_DOING_STATE
        && is_read (self, program->doings.at[i].relation))
      return TRUE;
  return step->event != NORN_NONE && step->event == self->target->event;
}

static const NornRouteStep *
choose_among (Roamer *self, const GArray *steps)
{
  const NornRouteStep *chosen = NULL;
  double total = 0;

  for (guint i = 0; i < steps->len; i++)
    {
      const NornRouteStep *step = norn_route_step (steps, i);
      double odds = 1U << (is_wanted (self, step) ? 15 : 3 * (trait_of (self, step) % 5));

      total += odds;
      if (norn_stream_read (self->stream = norn_stream_advance (self->stream)) * total <= odds)
        chosen = step;
    }
  return chosen;
}

/* The player mostly keeps out of the middle of a round. */
static void
list_steps (Roamer *self, GArray *steps)
{
  NornExplorer *explorer = self->explorer;
  gboolean may_act = norn_world_is_between_rounds (explorer->world) || pick (self, 64) == 0;
  NornRouteStep planned = { NORN_STEP_MOVED, NORN_NONE };
  guint64 restlessness = read_trait (self, TRAIT_RESTLESS) % 4;

  if (may_act && pick (self, 2) < read_trait (self, TRAIT_DUTIFUL) % 3
      && norn_world_next_move (explorer->world, NORN_NONE, &planned.move, NULL))
    g_array_append_val (steps, planned);
  else if (may_act && pick (self, 12) < restlessness * restlessness)
    norn_explorer_list_moves (explorer, steps);
  if (steps->len == 0)
    norn_explorer_list_turns (explorer, steps);
  if (steps->len == 0)
    norn_explorer_list_moves (explorer, steps);
}

static const NornState *
walk (Roamer *self, const NornState *state, guint length)
{
  NornExplorer *explorer = self->explorer;
  guint best = 0, merit;

  for (; length > 0 && norn_explorer_go_to (explorer, state); length--)
    {
      g_autoptr (GArray) steps = norn_route_new ();
      const NornRouteStep *step;
      const NornState *next;

      list_steps (self, steps);
      if ((step = choose_among (self, steps)) == NULL)
        break;
      next = norn_explorer_advance (explorer, state, step,
                                    pick (self, 8) > 0 ? (int) (trait_of (self, step) / 5 % 3) - 1
                                                       : 0);
      if (next == NULL)
        continue;
      if (norn_explorer_has_reached (explorer, self->target))
        return next;
      if (explorer->world->ended)
        break;
      merit = note_state (self, state = next);
      best = MAX (best, merit);
      if (merit + HEADING_MERIT <= best)
        break;
    }
  return NULL;
}

/* It starts afresh, and gives up after `patience` walks without a new stage. */
static const NornState *
set_out (NornExplorer *explorer, const NornTarget *target, guint patience)
{
  g_autoptr (GArray) relations = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GPtrArray) stages = g_ptr_array_new_with_free_func (free_stage);
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_int64_hash, g_int64_equal);
  Roamer self = { explorer, target, norn_mix (patience), relations, stages, by_key };
  const NornState *end = NULL;

  list_relations (&self);
  note_state (&self, norn_explorer_state (explorer, 0));
  for (guint idle = 0;
       end == NULL && idle < patience && norn_explorer_spend (explorer, QUESTION_COST); idle++)
    {
      Landmark start = choose_start (&self);
      guint known = stages->len;

      /* A state may be doomed some time before that shows. */
      for (guint back = pick (&self, 2) * pick (&self, MAX_BACKTRACK);
           back > 0 && start.state->parent != NULL; back--)
        start.state = start.state->parent;
      self.temper = start.temper;
      self.temper.mutation = norn_mix (self.stream);
      if (pick (&self, 2) == 0)
        self.temper.base = norn_mix (self.stream);
      end = walk (&self, start.state, SHORTEST_WALK << pick (&self, WALK_DOUBLINGS));
      idle = stages->len > known ? 0 : idle;
    }
  return end;
}

/* A late stage may be doomed, and would draw all the walks for ever. */
const NornState *
norn_roam (NornExplorer *explorer, const NornTarget *target)
{
  const NornState *end = NULL;

  for (guint patience = FIRST_PATIENCE;
       end == NULL && norn_explorer_go_to (explorer, norn_explorer_state (explorer, 0));
       patience += patience / 4)
    end = set_out (explorer, target, patience);
  return end;
}
