/* In random projects, what an explanation says is so, and the network has a way for each change. */
#include <string.h>

#include "analysis/network/network.h"
#include "plain.h"
#include "support/project.h"
#include "support/scratch.h"

#define PROGRAMS 150
#define STEPS 10

typedef struct
{
  guint facts, past_facts, origins, gaps, direct_links, long_links;
} Totals;

typedef struct
{
  GRand *rand;
  const PlainProject *project;
  NornWorld *world, *witness; /* a copy, which goes to each step that is told of */
  Totals *totals;
} Trial;

static void
visit (const Trial *self, guint32 step)
{
  norn_world_seek (self->witness, (NornPlace){ norn_world_place (self->world).branch, step });
  g_assert_cmpint (test_catch_up (self->witness, NORN_UNLIMITED), ==, NORN_OK);
}

static gboolean
holds (NornWorld *world, const char *fact)
{
  g_autofree char *matches = test_query (world, fact);

  return *matches != '\0';
}

/* One of the quest's own moves, with distinct objects, if that is allowed. */
static void
try_move (const Trial *self, NornWorld *world, guint32 quest)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  NornRange actions = book->quests.at[quest].actions, objects = book->quests.at[quest].objects;
  NornMove move = {
    book->indices.at[g_rand_int_range (self->rand, (gint) actions.start, (gint) actions.end)]
  };

  for (guint i = 0; i < 2; i++)
    move.objects[i] =
        book->indices.at[g_rand_int_range (self->rand, (gint) objects.start, (gint) objects.end)];
  if (move.objects[0] != move.objects[1] && norn_world_move (world, &move) == NORN_OK)
    g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
}

/* No play of the quest's moves brings about what is said to be missing. Statuses stay fixed in a
 * plan but not in play, so rules that read them are left out. */
static void
check_gap (const Trial *self, const NornReason *gap, guint32 quest)
{
  g_autofree char *fact = g_strndup (gap->text, strlen (gap->text) - strlen (" is missing"));

  if (strstr (self->project->rules_text, "quest_status") != NULL)
    return;
  visit (self, gap->as_of);
  for (guint i = 0; i < 4 * STEPS; i++)
    {
      g_assert_false (holds (self->witness, fact));
      try_move (self, self->witness, quest);
    }
  self->totals->gaps++;
}

static void
check_origin (const Trial *self, const NornReason *origin)
{
  NornStepInfo info = norn_world_step_info (self->world, (NornPlace){ 0, origin->step });
  const NornEvent *events = norn_world_program (self->world)->events.at;

  g_assert_cmpuint (origin->step, <=, origin->as_of);
  g_assert_cmpuint (origin->event, ==, info.event);
  g_assert_cmpuint (origin->source.line, >, 0);
  if (info.event == NORN_NONE || strstr (origin->text, "occurred") != NULL)
    return;
  g_assert_cmpuint (origin->source.start, >, events[info.event].name_span.end);
  g_assert_cmpuint (origin->source.end, <, events[info.event].span.end);
  self->totals->origins++;
}

static void
check_reasons (const Trial *self, const NornReason *reason, guint32 quest)
{
  for (; reason != NULL; reason = reason->next)
    {
      g_assert_null (strstr (reason->text, "(matches"));
      if (reason->fact != NULL
          && (reason->kind == NORN_REASON_FACT || reason->kind == NORN_REASON_ABSENCE)
          && !g_str_has_prefix (reason->text, "Nothing that"))
        {
          visit (self, reason->as_of);
          g_assert_cmpint (holds (self->witness, reason->fact), ==,
                           reason->kind == NORN_REASON_FACT);
          self->totals->facts++;
          self->totals->past_facts += reason->as_of < norn_world_place (self->world).step;
        }
      if (reason->kind == NORN_REASON_ORIGIN && reason->step != NORN_NONE && reason->step > 0)
        check_origin (self, reason);
      if (g_str_has_suffix (reason->text, " is missing"))
        check_gap (self, reason, quest);
      check_reasons (self, reason->first_child, reason->quest != NORN_NONE ? reason->quest : quest);
    }
}

static void
check_explanations (Trial *self)
{
  g_autofree char *before = test_portrait (self->world);

  g_assert_cmpint (norn_world_copy (self->world, &self->witness), ==, NORN_OK);
  for (guint32 i = 0; i < PLAIN_QUESTS + PLAIN_EVENTS; i++)
    {
      NornReason *root;

      g_assert_cmpint (i < PLAIN_QUESTS
                           ? norn_why_quest (self->world, i, NORN_UNLIMITED, NULL, &root)
                           : norn_why_event (self->world, NORN_MAIN, i - PLAIN_QUESTS, NULL, &root),
                       ==, NORN_OK);
      g_assert_cmpint (norn_reason_trace (self->world, root, NORN_UNLIMITED, NULL), ==, NORN_OK);
      check_reasons (self, root, NORN_NONE);
      norn_reason_free (self->world, root);
    }
  test_assert_text (test_portrait (self->world), before);
  g_clear_pointer (&self->witness, norn_world_free);
}

/* Through junctions alone. `is_seen` is by node. */
static gboolean
leads_to (const NornNetwork *network, guint32 from, guint32 to, NornLinkKind kind, guint8 *is_seen)
{
  for (guint32 i = network->starts[from]; i < network->starts[from + 1]; i++)
    {
      const NornLink *link = norn_network_link (network, i);

      if (link->to == to && (from >= network->n_events || link->kind == kind))
        return TRUE;
      if (link->to >= network->n_events && is_seen != NULL && !is_seen[link->to])
        {
          is_seen[link->to] = TRUE;
          if (leads_to (network, link->to, to, kind, is_seen))
            return TRUE;
        }
    }
  return FALSE;
}

static void
draw_event (const Trial *self, const NornNetwork *network)
{
  gboolean was_eligible[PLAIN_EVENTS];
  guint32 cause;

  for (guint32 event = 0; event < PLAIN_EVENTS; event++)
    was_eligible[event] = norn_world_is_eligible (self->world, NORN_MAIN, event);
  if (norn_world_run (self->world, 1, NULL) != NORN_OK)
    return;
  cause = norn_world_step_info (self->world, norn_world_place (self->world)).event;
  for (guint32 event = 0; event < PLAIN_EVENTS; event++)
    if (event != cause
        && was_eligible[event] != norn_world_is_eligible (self->world, NORN_MAIN, event))
      {
        NornLinkKind kind = was_eligible[event] ? NORN_LINK_BLOCKS : NORN_LINK_ENABLES;
        g_autofree guint8 *is_seen = g_new0 (guint8, network->n_nodes);

        g_assert_true (leads_to (network, cause, event, kind, is_seen));
        ++*(leads_to (network, cause, event, kind, NULL) ? &self->totals->direct_links
                                                         : &self->totals->long_links);
      }
}

static void
try_project (guint32 seed, Totals *totals)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (PlainProject) project = plain_project_new (rand);
  g_autoptr (NornCompilation) compilation =
      test_project (project->events_text, project->rules_text, project->quests_text);
  g_autoptr (NornNetwork) network = norn_network_new (compilation);
  g_autoptr (NornWorld) world = test_world (compilation, seed);
  Trial self = { rand, project, world, NULL, totals };

  if (g_test_verbose ())
    g_test_message ("%u\n%s\n%s\n%s", seed, project->events_text, project->rules_text,
                    project->quests_text);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  for (guint i = 0; i < STEPS; i++)
    {
      draw_event (&self, network);
      try_move (&self, world, i % PLAIN_QUESTS);
      if (i % 5 == 4)
        check_explanations (&self);
    }
}

static void
test_explanations_and_links_are_true (void)
{
  guint programs = test_count_programs (PROGRAMS);
  Totals totals = { 0 };

  for (guint32 seed = 0; seed < programs; seed++)
    try_project (seed, &totals);
  g_test_message ("%u facts, %u of the past; %u origins, %u gaps; %u direct links, %u long ones",
                  totals.facts, totals.past_facts, totals.origins, totals.gaps, totals.direct_links,
                  totals.long_links);
  g_assert_cmpuint (MIN (totals.past_facts, totals.origins), >, programs);
  g_assert_cmpuint (MIN (totals.gaps, MIN (totals.direct_links, totals.long_links)), >,
                    programs / 8);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/random-reasons/explanations-and-links-are-true",
                   test_explanations_and_links_are_true);
  return g_test_run ();
}
