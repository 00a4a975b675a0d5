#include "support/tour.h"

#include "compiler/rules/request.h"
#include "runtime/program.h"
#include "support/heap.h"

#define BUDGET 1000000
#define MAX_FACTS 20000
#define MAX_MEMORY (128 << 20)
/* Of a list, no more are looked at. */
#define FEW 12

typedef struct
{
  const NornProgram *program;
  NornWorld *world;
  GRand *rand;
  GString *log;
  char text[256];

  /* The legal ones that were last listed, and one of each at random. */
  guint listed;
  NornMove move;
  guint32 play_event;
  GPtrArray *arguments;
} Tour;

#define note(self, ...) g_string_append_printf ((self)->log, __VA_ARGS__)

static const char *
or_dash (const char *text)
{
  return text != NULL ? text : "-";
}

static guint32
pick (Tour *self, guint32 count)
{
  return g_rand_int (self->rand) % count;
}

static gboolean
succeeds (Tour *self, NornStatus status)
{
  note (self, "\n[%d] ", status);
  return status == NORN_OK;
}

static void
note_reasons (Tour *self, const NornReason *reason)
{
  for (; reason != NULL; reason = reason->next)
    {
      note (self, "(%d %s %u:%u ", reason->holds, reason->text,
            reason->source.line > 0 ? reason->source.file : 0, reason->source.line);
      note_reasons (self, reason->first_child);
      note (self, ")");
    }
}

static void
note_why (Tour *self, NornStatus status, NornReason **reason)
{
  if (!succeeds (self, status))
    return;
  if (norn_world_is_settled (self->world))
    succeeds (self, norn_reason_trace (self->world, *reason, BUDGET / 10, NULL));
  note_reasons (self, *reason);
  norn_reason_free (self->world, *reason);
}

/* It asks why the first of them holds, or does not. */
static void
note_facts (Tour *self, NornStatus status, NornFacts **facts)
{
  g_autoptr (NornRequest) clause = NULL;
  NornReason *reason;

  if (!succeeds (self, status))
    return;
  note (self, "%u:", norn_facts_count (*facts));
  for (guint32 i = 0; i < MIN (norn_facts_count (*facts), FEW); i++)
    {
      NornFact fact = norn_facts_read (*facts, i);

      note (self, " %s%s", fact.went ? "-" : "", or_dash (fact.text));
      if (i == 0 && fact.text != NULL)
        clause = norn_request_parse_clause (fact.text, NULL);
    }
  for (guint32 i = 0; i < norn_facts_count_results (*facts); i++)
    note (self, " %s", or_dash (norn_facts_read_result (*facts, i)));
  norn_facts_free (*facts);
  if (clause != NULL)
    note_why (self, norn_why_clause (self->world, clause, BUDGET / 10, NULL, &reason), &reason);
}

/* False if the tour cannot go on. */
static gboolean
catch_up (Tour *self)
{
  NornStatus status = norn_world_catch_up (self->world, BUDGET);
  NornReason *reason;

  if (status == NORN_FAULT || status == NORN_REFUSED)
    {
      NornStatus explained = norn_why_fault (self->world, NULL, &reason);

      note_why (self, explained, &reason);
    }
  if (status == NORN_BUDGET_SPENT && norn_world_is_settled (self->world))
    norn_world_stop_planning (self->world);
  if (status == NORN_BUDGET_SPENT || status == NORN_REFUSED)
    status = norn_world_catch_up (self->world, BUDGET);
  return succeeds (self, status);
}

static void
look_at_labels (Tour *self)
{
  NornLabels labels;
  NornReason *reason;

  if (!succeeds (self, norn_world_count_labels (self->world, NORN_NONE, &labels)))
    return;
  for (size_t i = 0; i < labels.count; i++)
    note (self, "%u %s=%s*%u ", labels.at[i].storyline, labels.at[i].tag, labels.at[i].label,
          labels.at[i].copies);
  if (labels.count > 0)
    {
      NornLabel label = labels.at[pick (self, labels.count)];

      note_why (
          self,
          norn_why_label (self->world, label.storyline, label.tag, label.label, NULL, &reason),
          &reason);
    }
  norn_world_free_labels (self->world, &labels);
}

static void
look_at_events (Tour *self)
{
  guint32 events = norn_program_count_events (self->program);
  guint32 storyline = pick (self, norn_world_count_storylines (self->world));
  NornReason *reason;

  note (self, "\n%s", norn_world_storyline (self->world, storyline).name);
  for (guint32 event = 0; event < events; event++)
    note (self, " %a", norn_world_probability (self->world, storyline, event));
  if (events > 0)
    note_why (self, norn_why_event (self->world, storyline, pick (self, events), NULL, &reason),
              &reason);
}

static void
look_at_relation (Tour *self)
{
  guint32 count = norn_world_count_relations (self->world);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (NornRequest) clause = NULL;
  NornRelationInfo relation;
  NornFacts *facts;

  if (count == 0 || (relation = norn_world_relation (self->world, pick (self, count))).is_hidden)
    return;
  g_string_printf (text, "%s(", relation.name);
  for (guint32 field = 0; field < relation.fields; field++)
    g_string_append (text, field > 0 ? ", ?" : "?");
  clause = norn_request_parse_clause (g_string_append_c (text, ')')->str, NULL);
  if (clause != NULL)
    note_facts (self, norn_world_query (self->world, clause, BUDGET, &facts), &facts);
}

static void
look_at_quests (Tour *self)
{
  guint32 quests = norn_program_count_quests (self->program);
  NornReason *reason;

  for (guint32 quest = 0; quest < quests; quest++)
    {
      NornStanding standing = norn_world_standing (self->world, quest);

      note (self, "\n%s %d %u:", norn_program_quest_name (self->program, quest), standing.status,
            standing.goal);
      for (guint32 i = 0; i < standing.plan.length; i++)
        {
          NornMove move = norn_world_plan_move (self->world, standing.plan, i);

          norn_program_write_move (self->program, &move, self->text, sizeof self->text);
          note (self, " %s", self->text);
        }
    }
  if (quests > 0)
    note_why (self, norn_why_quest (self->world, pick (self, quests), BUDGET / 10, NULL, &reason),
              &reason);
}

static void
note_prose (Tour *self, NornTeller *teller, NornStatus status, const NornProse *prose)
{
  NornReason *reason;

  if (succeeds (self, status))
    note (self, "%s", prose->text);
  else if (status == NORN_FAULT)
    note_why (self, norn_teller_why_fault (teller, NULL, &reason), &reason);
}

static void
listen (Tour *self)
{
  guint32 language = pick (self, norn_program_count_languages (self->program));
  guint32 storyline = pick (self, norn_world_count_storylines (self->world));
  NornTeller *teller;
  NornProse prose;
  NornMove move;
  guint32 quest;

  if (!succeeds (self, norn_teller_new (self->world, &teller)))
    return;
  note (self, "%s", norn_program_language_name (self->program, language));
  succeeds (self, norn_teller_set_language (teller, language));
  succeeds (self, norn_teller_set_storyline (teller, storyline));
  note_prose (self, teller, norn_teller_tell (teller, 0, BUDGET, &prose), &prose);
  note_prose (self, teller, norn_teller_describe (teller, 0, BUDGET, &prose), &prose);
  note_prose (self, teller, norn_teller_name_storyline (teller, storyline, BUDGET, &prose), &prose);
  if (norn_world_next_plan_step (self->world, NORN_NONE, &move, &quest))
    {
      note_prose (self, teller, norn_teller_name_move (teller, &move, BUDGET, &prose), &prose);
      note_prose (self, teller, norn_teller_name_quest (teller, quest, BUDGET, &prose), &prose);
    }
  norn_teller_free (teller);
}

static void
look_around (Tour *self)
{
  NornPlace place = norn_world_place (self->world);
  NornFacts *facts;

  note (self, "\nstep %u at %a", place.step, norn_world_time (self->world, place));
  for (guint32 i = 0; i < MIN (norn_world_count_occurrences (self->world, place), FEW); i++)
    {
      NornOccurrence occurrence = norn_world_occurrence (self->world, place, i);

      note (self, "\n%s %s", norn_program_event_name (self->program, occurrence.event),
            or_dash (occurrence.outcome));
      note_facts (self, norn_world_list_cast (self->world, place, i, &facts), &facts);
    }
  if (place.step > 0)
    note_facts (self, norn_world_list_changes (self->world, place, &facts), &facts);
  look_at_labels (self);
  look_at_events (self);
  look_at_relation (self);
  look_at_quests (self);
  listen (self);
}

static bool
consider_move (void *data, const NornMove *move)
{
  Tour *self = data;

  norn_program_write_move (self->program, move, self->text, sizeof self->text);
  note (self, " %s", self->text);
  if (pick (self, ++self->listed) == 0)
    self->move = *move;
  return self->listed < FEW;
}

/* What only the player can give is 1. */
static bool
consider_play (void *data, const NornPlay *play)
{
  Tour *self = data;

  norn_program_write_play (self->program, play, self->text, sizeof self->text);
  note (self, " %s", self->text);
  if (pick (self, ++self->listed) > 0)
    return self->listed < FEW;
  self->play_event = play->event;
  g_ptr_array_set_size (self->arguments, 0);
  for (guint32 i = 0; i < norn_program_count_params (self->program, play->event); i++)
    g_ptr_array_add (self->arguments,
                     g_strdup (play->arguments[i] != NULL ? play->arguments[i] : "1"));
  return true;
}

static NornStatus
take_move (Tour *self)
{
  int64_t budget = BUDGET;
  NornReason *reason;

  if (pick (self, 2) == 0 && norn_world_next_move (self->world, NORN_NONE, &self->move, NULL))
    return norn_world_move (self->world, &self->move);
  for (guint32 action = 0; action < self->program->questbook.actions.count; action++)
    succeeds (self, norn_world_visit_moves (self->world, action, &budget, consider_move, self));
  if (self->listed == 0)
    return NORN_NOT_ELIGIBLE;
  note_why (self, norn_why_move (self->world, &self->move, NULL, &reason), &reason);
  return norn_world_move (self->world, &self->move);
}

static NornStatus
take_play (Tour *self)
{
  int64_t budget = BUDGET;
  NornPlay play = { 0 };
  NornReason *reason;

  for (guint32 event = 0; event < norn_program_count_events (self->program); event++)
    if (norn_program_event_trigger (self->program, event) == NORN_TRIGGER_PLAYER)
      succeeds (self, norn_world_visit_plays (self->world, event, &budget, consider_play, self));
  if (self->listed == 0)
    return NORN_NOT_ELIGIBLE;
  play.event = self->play_event;
  for (guint i = 0; i < self->arguments->len; i++)
    play.arguments[i] = g_ptr_array_index (self->arguments, i);
  note_why (self, norn_why_play (self->world, &play, BUDGET / 10, NULL, &reason), &reason);
  return norn_world_play (self->world, &play, 0);
}

static void
take_step (Tour *self)
{
  guint32 choice = pick (self, 8);
  NornPlace place = norn_world_place (self->world);

  self->listed = 0;
  if (choice == 0 && place.step > 2)
    succeeds (self, norn_world_seek (self->world, (NornPlace){ place.branch, place.step - 2 }));
  else if (choice > 3 || !succeeds (self, choice == 1 ? take_move (self) : take_play (self)))
    if (!succeeds (self, norn_world_step (self->world)))
      succeeds (self, take_move (self));
}

static void
look_at_verdicts (Tour *self)
{
  for (guint32 i = 0; i < norn_world_count_verdicts (self->world); i++)
    {
      NornVerdict verdict = norn_world_verdict (self->world, i);

      note (self, "\nline %u: %d %u", verdict.source.line, verdict.holds, verdict.count);
      note_reasons (self, verdict.reason);
    }
}

char *
test_tour (const NornProgram *program, guint32 seed, guint steps)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func (g_free);
  TestHeap heap = { .limit = MAX_MEMORY };
  NornWorldConfig config = { test_heap_allocator (&heap), seed, .max_facts = MAX_FACTS };
  Tour self = { program, NULL, rand, g_string_new (norn_program_name (program)),
                .arguments = arguments };

  if (succeeds (&self, norn_world_new (program, &config, &self.world)))
    for (guint step = 0; step <= steps && catch_up (&self); step++)
      {
        if (step == 0)
          look_at_verdicts (&self);
        look_around (&self);
        take_step (&self);
      }
  norn_world_free (self.world);
  g_assert_cmpuint (heap.in_use, ==, 0);
  return g_string_free (self.log, FALSE);
}
