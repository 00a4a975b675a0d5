#include "analysis/forecast/pilot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "compiler/build.h"
#include "compiler/lookup.h"
#include "compiler/review.h"
#include "runtime/history/bookmark.h"

#define WORK_SLICE 1000000
#define DRAW_SLICE 4096U
#define MAX_MOVES 1000000U

/* The keys of the pilot's own choices. */
enum
{
  KEY_EVENT = 1,
  KEY_KIND,
  KEY_WAY,
};

/* Counts the ways to play an event, and copies the one that is wanted. */
typedef struct
{
  const NornProgram *program;
  guint32 count, wanted;
  NornPlay *play;
} Plays;

void
norn_pilot_init (NornPilot *self, NornWorld *world, NornPlayer player, GCancellable *cancellable)
{
  *self = (NornPilot){ world,
                       player,
                       cancellable,
                       .kinds = g_array_new (FALSE, FALSE, sizeof (guint32)),
                       .moves = g_array_new (FALSE, FALSE, sizeof (NornMove)),
                       .odds = g_array_new (FALSE, FALSE, sizeof (double)) };
}

void
norn_pilot_clear (NornPilot *self)
{
  g_free (self->fault);
  g_array_unref (self->kinds);
  g_array_unref (self->moves);
  g_array_unref (self->odds);
}

guint32
norn_run_luck (guint64 seed, guint32 run)
{
  return (guint32) (norn_mix (norn_stream_advance (seed)) >> 34) + run + 1;
}

/* What a status of the world's means for the history. It notes a fault. */
static NornCourse
judge (NornPilot *self, NornStatus status)
{
  gboolean is_of_rules = status == NORN_FAULT || status == NORN_REFUSED;

  if (status == NORN_OK)
    return NORN_COURSE_OPEN;
  if (status == NORN_ENDED || status == NORN_STALLED)
    return status == NORN_ENDED ? NORN_COURSE_ENDED : NORN_COURSE_STALLED;
  if (status == NORN_BUDGET_SPENT && g_cancellable_is_cancelled (self->cancellable))
    return NORN_COURSE_CANCELLED;
  norn_need_memory (status != NORN_NO_MEMORY);
  g_free (self->fault);
  self->fault = is_of_rules ? norn_describe_fault (self->world)
                            : g_strdup (_ ("There are too many steps, labels, matches or moves."));
  self->fault_source = is_of_rules ? norn_locate_fault (self->world) : (NornSpan){ 0 };
  return NORN_COURSE_FAULT;
}

static NornStatus
catch_up (const NornPilot *self)
{
  NornStatus status;

  do
    status = norn_world_catch_up (self->world, WORK_SLICE);
  while (status == NORN_BUDGET_SPENT && !g_cancellable_is_cancelled (self->cancellable));
  return status;
}

NornCourse
norn_pilot_catch_up (NornPilot *self)
{
  NornStatus status;
  NornCourse course;

  if (self->world->rules.is_settled && norn_world_is_planned (self->world))
    return NORN_COURSE_OPEN;
  course = judge (self, status = catch_up (self));
  if (status == NORN_REFUSED)
    catch_up (self);
  return course;
}

NornCourse
norn_pilot_begin (NornPilot *self, guint32 luck, gboolean reseeds)
{
  NornCourse course;

  if (reseeds)
    norn_world_restart (self->world, luck);
  course = norn_pilot_catch_up (self);
  if (!reseeds)
    norn_world_set_fortune (self->world, luck);
  self->luck = reseeds || self->world->program->has_rounds ? 0 : luck;
  self->whims = norn_stream_new (luck, NORN_STREAM_PLAYS);
  self->has_moved = FALSE;
  return course;
}

static guint32
pick (NornPilot *self, NornStream key, guint32 count)
{
  const NornSteering *steering = &self->world->steering;

  return steering->pick != NULL ? steering->pick (steering->data, key, count, NULL)
                                : norn_stream_pick (&self->whims, count);
}

/* A play that leaves an argument to the player's imagination cannot be chosen. */
static bool
count_play (void *data, const NornPlay *play)
{
  Plays *plays = data;

  if (norn_program_count_params (plays->program, play->event) > 0 && play->arguments[0] == NULL)
    return false;
  if (plays->count++ != plays->wanted)
    return true;
  plays->play = norn_play_copy (plays->program, play);
  return false;
}

static NornStatus
visit_plays (const NornPilot *self, guint32 event, guint32 wanted, Plays *out_plays)
{
  *out_plays = (Plays){ self->world->program, .wanted = wanted };
  return norn_world_visit_plays (self->world, event, &(gint64){ NORN_UNLIMITED }, count_play,
                                 out_plays);
}

static bool
note_move (void *data, const NornMove *move)
{
  *(gboolean *) data = TRUE;
  return false;
}

static gboolean
is_possible (const NornPilot *self, guint32 deed)
{
  const NornProgram *program = self->world->program;
  gboolean has_any = FALSE;
  Plays plays = { 0 };

  if (deed >= program->events.count)
    {
      if (!norn_action_is_init (self->world, deed - program->events.count))
        norn_world_visit_moves (self->world, deed - program->events.count,
                                &(gint64){ NORN_UNLIMITED }, note_move, &has_any);
    }
  else if (program->events.at[deed].trigger == NORN_TRIGGER_PLAYER)
    norn_need_memory (visit_plays (self, deed, 0, &plays) != NORN_NO_MEMORY);
  g_free (plays.play);
  return has_any || plays.count > 0;
}

/* It leaves the random player's deeds in `kinds`, and the other's move in `out_move`. */
static gboolean
can_move (NornPilot *self, NornMove *out_move)
{
  const NornProgram *program = self->world->program;

  if (self->player != NORN_PLAYER_RANDOM)
    return self->player == NORN_PLAYER_PLANS
           && norn_world_next_move (self->world, NORN_NONE, out_move, NULL)
           && norn_world_allows_move (self->world, out_move);
  g_array_set_size (self->kinds, 0);
  for (guint32 deed = 0; deed < program->events.count + program->questbook.actions.count; deed++)
    if (is_possible (self, deed))
      g_array_append_val (self->kinds, deed);
  return self->kinds->len > 0;
}

static NornStatus
play_at_random (NornPilot *self, guint32 event)
{
  Plays plays;
  NornStatus status = visit_plays (self, event, NORN_NONE, &plays);

  if (status == NORN_OK)
    status = visit_plays (self, event, pick (self, KEY_WAY, plays.count), &plays);
  if (status == NORN_OK)
    status = norn_world_play (self->world, plays.play, 0);
  g_free (plays.play);
  return status;
}

static bool
add_move (void *data, const NornMove *move)
{
  return g_array_append_vals (data, move, 1)->len <= MAX_MOVES;
}

static gint
compare_moves (gconstpointer a, gconstpointer b, gpointer data)
{
  const NornMove *one = a, *other = b;

  for (guint32 i = 0; i < norn_action_arity (data, one->action); i++)
    if (one->objects[i] != other->objects[i])
      return one->objects[i] < other->objects[i] ? -1 : 1;
  return 0;
}

static NornStatus
move_at_random (NornPilot *self, guint32 action)
{
  g_array_set_size (self->moves, 0);
  norn_world_visit_moves (self->world, action, &(gint64){ NORN_UNLIMITED }, add_move, self->moves);
  if (self->moves->len > MAX_MOVES)
    return NORN_PAST_LIMIT;
  g_array_sort_with_data (self->moves, compare_moves, (gpointer) &self->world->program->questbook);
  return norn_world_move (
      self->world, &g_array_index (self->moves, NornMove, pick (self, KEY_WAY, self->moves->len)));
}

static NornStatus
take_move (NornPilot *self, const NornMove *planned)
{
  guint32 events = self->world->program->events.count;

  if (self->player == NORN_PLAYER_PLANS)
    {
      self->deed = events + planned->action;
      return norn_world_move (self->world, planned);
    }
  self->deed = g_array_index (self->kinds, guint32, pick (self, KEY_KIND, self->kinds->len));
  return self->deed < events ? play_at_random (self, self->deed)
                             : move_at_random (self, self->deed - events);
}

static NornStatus
steer_draw (NornPilot *self, guint32 storyline)
{
  NornWorld *world = self->world;
  const NornProgram *program = world->program;
  const NornStoryline *own = &world->storylines.all.at[storyline];
  guint32 chosen;

  g_array_set_size (self->odds, 0);
  g_array_set_size (self->kinds, 0);
  for (guint32 i = 0; i < own->gates.count; i++)
    if (norn_storyline_allows (own, i)
        && program->events.at[own->first_event + i].trigger == NORN_TRIGGER_CHANCE)
      {
        double weight = log (norn_odds_share (&own->odds, i));

        g_array_append_val (self->odds, weight);
        g_array_append_val (self->kinds, i);
      }
  chosen = world->steering.pick (world->steering.data, KEY_EVENT, self->odds->len,
                                 &g_array_index (self->odds, double, 0));
  return norn_world_force (world, storyline,
                           own->first_event + g_array_index (self->kinds, guint32, chosen));
}

static NornStatus
take_turn (NornPilot *self)
{
  NornWorld *world = self->world;
  guint32 luck = self->luck, storyline = norn_world_next_storyline (world);

  if (storyline != NORN_NONE && world->steering.pick != NULL)
    return steer_draw (self, storyline);
  if (storyline == NORN_NONE || luck == 0)
    return norn_world_step (world);
  self->luck = 0;
  return norn_world_reroll (world, luck);
}

NornCourse
norn_pilot_look (NornPilot *self)
{
  NornStatus status = norn_world_status (self->world);
  NornMove move;

  return judge (self, status == NORN_STALLED && can_move (self, &move) ? NORN_OK : status);
}

/* The player moves once before each round, and at will while nothing else can happen. */
NornCourse
norn_pilot_step (NornPilot *self)
{
  NornWorld *world = self->world;
  NornStatus status = norn_world_status (world);
  guint32 before = world->place.step;
  NornMove move;
  gboolean moves =
      (status == NORN_STALLED
       || (status == NORN_OK && !self->has_moved && norn_world_is_between_rounds (world)))
      && can_move (self, &move);
  NornCourse course;

  if (g_cancellable_is_cancelled (self->cancellable))
    return NORN_COURSE_CANCELLED;
  course = judge (self, moves ? take_move (self, &move) : take_turn (self));
  if (course == NORN_COURSE_OPEN)
    course = norn_pilot_catch_up (self);
  self->has_moved = moves;
  if (!moves && world->place.step > before)
    self->deed = norn_history_step (&world->history, world->place).event;
  return course;
}

NornCourse
norn_pilot_draw (NornPilot *self, guint32 steps)
{
  NornStatus status = NORN_OK;

  if (steps > 0 && self->luck != 0)
    {
      status = take_turn (self);
      steps--;
    }
  while (status == NORN_OK && steps > 0)
    {
      status = norn_world_draw (self->world, MIN (steps, DRAW_SLICE));
      steps -= MIN (steps, DRAW_SLICE);
      if (steps > 0 && g_cancellable_is_cancelled (self->cancellable))
        return NORN_COURSE_CANCELLED;
    }
  return judge (self, status);
}
