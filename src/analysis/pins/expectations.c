#include "analysis/pins/expectations.h"

#include <glib/gi18n-lib.h>

#include "analysis/fact-text.h"
#include "compiler/edits/patch.h"
#include "compiler/language.h"
#include "compiler/quests/lookup.h"
#include "compiler/review.h"
#include "compiler/rules/request.h"
#include "runtime/events/occurrence.h"

#define BUDGET (G_GINT64_CONSTANT (1) << 30)
#define MAX_OFFERS 60
/* So many changes are looked at for those. */
#define MAX_TRIES 1000

typedef struct
{
  NornWorld *world;
  GArray *expectations;
  GPtrArray *patterns; /* of the tags that a step changed */
  guint tries;
} Offering;

/* Its texts are the program's. */
static NornExpectation
find_ending (const NornWorld *world)
{
  NornPlace place = norn_world_place (world);
  NornExpectation ending = { NORN_EXPECT_ENDING };

  for (guint32 i = 0; world->ended && i < norn_world_count_occurrences (world, place); i++)
    {
      NornOccurrence occurrence = norn_world_occurrence (world, place, i);

      if (occurrence.storyline != NORN_MAIN
          || !norn_event_ends (world->program, occurrence.event,
                               norn_step_happening (world, place, i).outcome))
        continue;
      ending.what.text = (char *) norn_program_event_name (world->program, occurrence.event);
      ending.outcome.text = (char *) occurrence.outcome;
    }
  return ending;
}

/* Takes `text`. */
static char *
say_instead (char *text)
{
  g_autofree char *state = text;

  /* Translators: as in “Now: It ends with Flood.” */
  return g_strdup_printf (_ ("Now: %s."), state);
}

static char *
judge_ending (const NornExpectation *expected, const NornWorld *world)
{
  NornExpectation ending = find_ending (world);

  return g_strcmp0 (expected->what.text, ending.what.text) == 0
                 && (expected->outcome.text == NULL
                     || g_strcmp0 (expected->outcome.text, ending.outcome.text) == 0)
             ? NULL
             : say_instead (norn_expectation_describe (&ending));
}

static char *
judge_quest (const NornExpectation *expected, const NornWorld *world)
{
  g_autoptr (GError) error = NULL;
  guint32 quest = norn_look_up_quest (world->program, expected->what.text, &error);
  NornQuestStatus status;

  if (quest == NORN_NONE)
    return g_strdup (error->message);
  status = norn_world_standing (world, quest).status;
  return status == expected->status ? NULL
                                    : say_instead (g_strdup (norn_quest_status_text (status)));
}

static NornStatus
ask (NornWorld *world, const NornRequest *clause, gboolean *out_holds)
{
  g_autoptr (NornFacts) facts = NULL;
  NornStatus status = norn_world_query (world, clause, BUDGET, &facts);

  *out_holds = status == NORN_OK && norn_facts_matched (facts);
  return status;
}

static char *
judge_clause (const char *text, NornWorld *world)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) clause = norn_request_parse_clause (text, &error);
  NornReason *reason;
  NornStatus status;
  gboolean holds;
  char *why;

  if (clause == NULL)
    return g_strdup (error->message);
  /* Else a negation would go on holding when its relation is gone. */
  if ((why = norn_request_check_relations (clause, world)) != NULL)
    return why;
  if ((status = ask (world, clause, &holds)) == NORN_FAULT)
    return norn_describe_fault (world);
  if (holds)
    return NULL;
  if (status != NORN_OK
      || norn_why_clause (world, clause, BUDGET, norn_translate, &reason) != NORN_OK)
    return g_strdup (status == NORN_OK ? _ ("Nothing matches it.")
                                       : _ ("It is too much work to find out. Narrow it."));
  why = norn_describe_crux (world, reason);
  norn_reason_free (world, reason);
  return why;
}

char *
norn_expectation_judge (const NornExpectation *expectation, NornWorld *world)
{
  if (expectation->kind == NORN_EXPECT_CLAUSE)
    return judge_clause (expectation->what.text, world);
  return (expectation->kind == NORN_EXPECT_QUEST ? judge_quest : judge_ending) (expectation, world);
}

static void
add_ending (GArray *expectations, const NornWorld *world)
{
  NornExpectation ending = find_ending (world);

  norn_expectations_add (expectations, &ending);
}

static void
add_quest (GArray *expectations, const NornWorld *world, guint32 quest)
{
  g_autofree char *name = norn_quest_text (world->program, quest);

  norn_expectations_add (expectations,
                         &(NornExpectation){ NORN_EXPECT_QUEST, .what = { name },
                                             .status = norn_world_standing (world, quest).status });
}

gboolean
norn_expectations_add_typed (GArray *expectations, const char *text, NornWorld *world,
                             GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (text)), *why = NULL;
  guint32 quest = norn_look_up_quest (world->program, bare, NULL);

  if (g_str_equal (bare, "ending"))
    add_ending (expectations, world);
  else if (quest != NORN_NONE)
    add_quest (expectations, world, quest);
  else if ((why = judge_clause (bare, world)) == NULL)
    norn_expectations_add (expectations, &(NornExpectation){ .what = { bare } });
  return why == NULL
         || norn_refuse_edit (error, _ ("“%s” does not hold at the end. %s"), bare, why);
}

static gboolean
has_room (const Offering *self)
{
  return self->expectations->len < MAX_OFFERS && self->tries < MAX_TRIES;
}

/* The facts that match it. */
static void
offer_matches (Offering *self, const char *pattern)
{
  g_autoptr (NornRequest) clause =
      has_room (self) ? norn_request_parse_clause (pattern, NULL) : NULL;
  g_autoptr (NornFacts) facts = NULL;

  self->tries++;
  if (clause == NULL || norn_world_query (self->world, clause, BUDGET, &facts) != NORN_OK)
    return;
  for (guint32 i = 0; i < norn_facts_count (facts) && has_room (self); i++)
    norn_expectations_add (self->expectations,
                           &(NornExpectation){
                               .what = { (char *) norn_facts_read (facts, i).text },
                           });
}

static void
note_tag (void *data, uint32_t storyline, const char *tag, const char *label, int32_t copies)
{
  Offering *self = data;
  char *pattern = copies > 0 ? norn_pattern_of_tag (self->world, storyline, tag) : NULL;

  if (pattern != NULL)
    g_ptr_array_add (self->patterns, pattern);
}

static void
offer_changes (Offering *self, NornPlace place)
{
  g_autoptr (GPtrArray) patterns = self->patterns = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (NornFacts) changes = NULL;

  norn_world_visit_changes (self->world, place, note_tag, self);
  if (norn_world_list_changes (self->world, place, &changes) == NORN_OK)
    for (guint32 i = 0; i < MIN (norn_facts_count (changes), MAX_TRIES); i++)
      if (!norn_facts_read (changes, i).went)
        g_ptr_array_add (patterns, g_strdup (norn_facts_read (changes, i).text));
  for (guint i = 0; i < patterns->len; i++)
    offer_matches (self, g_ptr_array_index (patterns, i));
}

void
norn_expectations_offer (GArray *expectations, NornWorld *world)
{
  Offering self = { world, expectations };

  if (norn_program_count_events (world->program) > 0)
    add_ending (expectations, world);
  for (guint32 quest = 0; quest < norn_program_count_quests (world->program); quest++)
    if (norn_world_standing (world, quest).status != NORN_QUEST_INACTIVE && has_room (&self))
      add_quest (expectations, world, quest);
  for (NornPlace place = norn_world_place (world); place.step > 0 && has_room (&self); place.step--)
    offer_changes (&self, place);
}
