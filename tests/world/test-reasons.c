/* The wording of explanations that cross languages. */
#include <string.h>

#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"
#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/storm.h"

#define RAIDS                                                                                      \
  "{'starting_state': {'mood': 'glad'}, 'variables': {'gold': 3}, 'events': ["                     \
  "{'name': 'Raid', 'when': 'camp(who, place)', 'roll': {'loot': '1d1'},"                          \
  " 'modifiers': [{'when': 'happened(Fair)', 'weight': 1}],"                                       \
  " 'do': ['+raided(place)', '+raided(Moon)', '-camp(who, ?)'],"                                   \
  " 'outcomes': [{'name': 'rich', 'weight': 50, 'effects': {'gold': '+= loot', 'mood': 'sour'}},"  \
  "  {'name': 'feast', 'weight': 50, 'when': 'raided(Town)', 'do': ['+drunk(who)']}]},"            \
  "{'name': 'Fair', 'preconditions': {'gold': '>= 5', 'danger': '!'}}]}"
#define RAID_RULES "camp(Troll, Ford). danger(High) :- raided(Ford). ~danger(x) :- guard(x)."

/* An origin or a prospect is followed by the very text that it points to. */
static void
append_reasons (GString *text, const NornCompilation *compilation, const NornReason *reason,
                int depth)
{
  for (; reason != NULL; reason = reason->next)
    {
      g_string_append_printf (text, "%*s%c %s%s", depth, "", reason->holds ? '+' : '-',
                              reason->text, reason->can_open ? " …" : "");
      if ((reason->kind == NORN_REASON_ORIGIN || reason->kind == NORN_REASON_PROSPECT)
          && reason->source.line > 0)
        g_string_append_printf (
            text, " «%.*s»", (int) (reason->source.end - reason->source.start),
            norn_source_text (norn_compilation_source (compilation, reason->source.file))
                + reason->source.start);
      g_string_append_c (text, '\n');
      append_reasons (text, compilation, reason->first_child, depth + 1);
    }
}

/* Of an event, a quest, a move, a fact of quests, `tag: label`, or else a clause. */
static NornStatus
ask (NornWorld *world, const char *text, NornReason **out_reason)
{
  const NornProgram *program = norn_world_program (world);
  guint32 event = norn_program_find_event (program, text);
  g_auto (GStrv) label = g_strsplit (text, ": ", 2);
  g_autoptr (NornRequest) clause = NULL;
  NornQuestSubject subject;

  if (event != NORN_NONE)
    return norn_why_event (world, NORN_MAIN, event, NULL, out_reason);
  if (label[1] != NULL)
    return norn_why_label (world, NORN_MAIN, label[0], label[1], NULL, out_reason);
  if (g_ascii_isupper (*text) && norn_look_up_quest_subject (program, text, &subject, NULL))
    return norn_why_quest_subject (world, &subject, NORN_UNLIMITED, out_reason);
  clause = test_clause (text);
  return norn_why_clause (world, clause, NORN_UNLIMITED, NULL, out_reason);
}

/* It asks again after any lack of memory. */
static char *
why (const TestRules *project, const char *subject)
{
  GString *text = g_string_new (NULL);
  NornReason *reason = NULL;
  NornStatus status;

  do
    {
      g_assert_cmpint (test_catch_up (project->world, NORN_UNLIMITED), ==, NORN_OK);
      status = reason == NULL ? ask (project->world, subject, &reason) : NORN_OK;
      if (status == NORN_OK)
        status = norn_reason_trace (project->world, reason, NORN_UNLIMITED, NULL);
      if (status != NORN_OK)
        norn_reason_free (project->world, g_steal_pointer (&reason));
    }
  while (status == NORN_NO_MEMORY);
  g_assert_cmpint (status, ==, NORN_OK);
  append_reasons (text, project->compilation, reason, 0);
  norn_reason_free (project->world, reason);
  return g_string_free (text, FALSE);
}

static void
play (const TestRules *project, const char *steps)
{
  g_auto (GStrv) texts = g_strsplit (steps, " ", -1);

  for (char **text = texts; *text != NULL; text++)
    g_assert_cmpint (test_play (project->world, *text), ==, NORN_OK);
}

static void
assert_tells (const TestRules *project, const char *subject, const char *part)
{
  g_autofree char *text = why (project, subject);

  if (strstr (text, part) == NULL)
    g_error ("%s\nlacks\n%s", text, part);
}

static void
test_a_lost_quest_leads_to_a_storm_that_has_passed (void)
{
  g_auto (TestRules) project =
      test_project_start (STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", ""));

  play (&project, "Storm Clearing");
  assert_tells (&project, "Deliver",
                "- Deliver is unreachable\n"
                " - “Storm” put its goal out of reach at step 1\n"
                "  - The plan needed unsafe(Ford) not to hold for Walk(home, ford)\n"
                "   - unsafe(Ford) came to hold at step 1\n"
                "    + By the rule unsafe(Ford) :- crossing(Ford) & weather(Storm)\n"
                "    + crossing(Ford) holds\n"
                "     + Stated here «crossing»\n"
                "    + weather(Storm) holds\n"
                "     + Stated at step 1 by “Storm” «storm»\n");
  assert_tells (&project, "Deliver", " + It depends on rules, which decide unsafe\n");
  g_assert_cmpuint (norn_world_place (project.world).step, ==, 2);
  test_assert_text (test_query (project.world, "unsafe(?) | weather(?)"), "weather(Calm)");
}

static void
test_a_woken_event_leads_through_the_quest (void)
{
  g_auto (TestRules) project =
      test_project_start (STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", ""));

  assert_tells (&project, "Rescue",
                "- “Rescue” cannot occur next\n"
                " - It needs quest_status(Deliver, Unreachable)\n"
                "  - quest_status(Deliver, Unreachable) does not hold\n"
                "   + Deliver is reachable\n");
  play (&project, "Storm");
  assert_tells (&project, "Storm",
                " + It last occurred at step 1\n  - It made Deliver unreachable\n");
  play (&project, "Clearing Rescue");
  assert_tells (&project, "Rescue",
                " + It last occurred at step 3\n"
                "  + It could occur then\n"
                "   + It needs quest_status(Deliver, Unreachable)\n"
                "    + quest_status(Deliver, Unreachable) holds\n"
                "     - Deliver is unreachable\n"
                "      - “Storm” put its goal out of reach at step 1\n");
  assert_tells (&project, "Rescue", "+ Stated at step 1 by “Storm” «storm»\n");
}

static void
test_an_occurrence_is_explained_by_its_own_cast (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'events': [{'name': 'Raid', 'when': 'camp(who)', 'roll': {'loot': '1d1'},"
      " 'modifiers': [{'when': 'moon(phase)', 'weight': 1}]},"
      "{'name': 'Muster', 'when': 'camp(who) & n = Count(who)'}]}",
      "camp(Elf). camp(Orc). camp(Troll). moon(Full).", NULL);

  for (guint i = 0; i < 12; i++)
    {
      g_autofree char *cast = NULL, *who = NULL, *grounds = NULL;

      play (&project, "Raid");
      cast = test_cast (project.world);
      who = g_strndup (strstr (cast, "who = ") + strlen ("who = "), strlen ("Elf"));
      grounds =
          g_strconcat ("  + It could occur then\n   + It needs camp(who)\n    + camp(", who, NULL);
      assert_tells (&project, "Raid", grounds);
      assert_tells (&project, "Raid", "     + It needs moon(phase)\n      + moon(Full) holds\n");
    }
  play (&project, "Muster");
  assert_tells (&project, "Muster",
                "   + It needs camp(who) & n = Count(who)\n    + Count(who) comes to 3\n");
}

static void
test_a_fixed_number_is_no_way_to_another (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'variables': {'gold': 3}, 'events': [{'name': 'Ruin', 'effects': {'gold': '= 0'}},"
      "{'name': 'Luck', 'do': '+gold(99)'}]}",
      NULL, NULL);

  assert_tells (&project, "gold(99)",
                "- gold(99) does not hold\n"
                " + “Luck” would set it, and can occur next «+gold(99)»\n"
                " + gold(3) holds instead\n");
  play (&project, "Ruin");
  assert_tells (&project, "gold(3)", " - Withdrawn at step 1 by “Ruin” «= 0»\n");
}

static void
test_a_claim_sees_no_open_quest (void)
{
  g_auto (TestRules) project = test_project_start (
      STORM_EVENTS, STORM_RULES "ergo quest_status(Deliver, Reachable).", STORM_QUESTS ("", ""));

  g_assert_cmpstr (norn_world_verdict (project.world, 0).reason->first_child->text, ==,
                   "Every quest is Inactive here, since quests open after the rule files");
}

static void
test_a_new_plan_names_its_step (void)
{
  g_auto (TestRules) detour = test_project_start (
      STORM_EVENTS,
      "crossing(Ford). unsafe(p) :- crossing(p) & weather(Storm). unsafe(Hill) :- weather(Calm).",
      STORM_QUESTS ("; Road(home, hill); Road(hill, town)", ""));
  g_auto (TestRules) patient =
      test_project_start (STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", "; options:; reopens"));

  play (&detour, "Storm");
  assert_tells (&detour, "Deliver",
                "+ Deliver is reachable\n"
                " + “Storm” made it replan at step 1\n"
                "  - The plan needed unsafe(Ford) not to hold for Walk(home, ford)\n");
  assert_tells (&detour, "Deliver",
                " + Its plan relies on rules\n"
                "  + unsafe(Hill) does not hold, as required\n");
  play (&patient, "Storm Clearing");
  assert_tells (&patient, "Deliver",
                " + “Clearing” brought it back within reach at step 2\n"
                "  + The plan needs unsafe(Ford) not to hold for Walk(home, ford)\n"
                "   + unsafe(Ford) ceased to hold at step 2\n");
  assert_tells (&patient, "Deliver", "- Withdrawn at step 2 by “Clearing” «calm»\n");
}

static void
test_an_edit_or_a_status_can_lose_a_quest (void)
{
  g_auto (TestRules) project = test_project_start (
      STORM_EVENTS, STORM_RULES "unsafe(Hill) :- quest_status(Deliver, Unreachable).",
      STORM_QUESTS ("; Road(home, hill)",
                    "") "main_quest Climb:; goal:; At(hill); actions:; Walk; objects:; Place\n");

  g_assert_cmpint (
      norn_world_edit (project.world, &(NornEdit){ NORN_EFFECT_ADD, "weather", "storm" }), ==,
      NORN_OK);
  assert_tells (&project, "Climb",
                " - An edit by hand put its goal out of reach at step 1\n"
                "  - The plan needed unsafe(Hill) not to hold for Walk(home, hill)\n"
                "   - unsafe(Hill) came to hold at step 1\n"
                "    + By the rule unsafe(Hill) :- quest_status(Deliver, Unreachable)\n"
                "    + quest_status(Deliver, Unreachable) holds\n"
                "     - Deliver is unreachable\n");
  assert_tells (&project, "Climb", "+ Stated at step 1 by an edit by hand\n");
}

static void
test_an_override_and_a_refusal_lead_into_the_rule (void)
{
  g_auto (TestRules) project = test_project_start (
      STORM_EVENTS, "~road(Home, Ford) :- weather(Storm).", STORM_QUESTS ("", ""));

  play (&project, "Storm");
  assert_tells (&project, "Walk(home, ford)",
                "- Walk(home, ford) cannot be applied\n"
                " - road(Home, Ford) does not hold\n"
                "  - Overridden by ~road(Home, Ford) :- weather(Storm)\n"
                "   + weather(Storm) holds\n"
                "    + Stated at step 1 by “Storm” «storm»\n"
                "  + Otherwise road(Home, Ford) would hold\n"
                "   + Stated at the start by Init() «Road(home, ford)»\n");
  assert_tells (&project, "Deliver", "- road(Home, Ford) is missing\n");
}

static void
test_an_origin_is_the_very_change (void)
{
  g_auto (TestRules) project = test_project_start (RAIDS, RAID_RULES, NULL);

  assert_tells (&project, "gold: 3", "+ gold(3) holds\n + In the starting state «3»\n");
  play (&project, "Raid");
  assert_tells (&project, "raided(Ford)",
                " + Stated at step 1 by “Raid” (outcome “rich”) «+raided(place)»\n");
  assert_tells (&project, "raided(Moon)", "«+raided(Moon)»\n");
  assert_tells (&project, "camp(Troll)",
                " - Withdrawn at step 1 by “Raid” (outcome “rich”) «-camp(who, ?)»\n");
  assert_tells (&project, "mood: sour",
                " + mood(Sour) was set at step 1 by “Raid” (outcome “rich”) «sour»\n");
  assert_tells (&project, "Raid", "  + Its cast was who = Troll, place = Ford, loot = 1\n");
  assert_tells (&project, "happened(Raid)", " + “Raid” (outcome “rich”) occurred at step 1");
  assert_tells (&project, "Fair",
                " - It needs gold >= 5\n"
                "  + gold(4) holds\n"
                "   + Stated at step 1 by “Raid” (outcome “rich”) «+= loot»\n"
                " - It needs danger to be empty\n"
                "  + danger(High) holds\n"
                "   + By the rule danger(High) :- raided(Ford)\n");
}

static void
test_the_odds_of_an_event_and_its_outcomes (void)
{
  g_auto (TestRules) project = test_project_start (RAIDS, RAID_RULES, NULL);

  assert_tells (&project, "Raid",
                "  - An influence of +1 does not apply\n"
                "   - It needs happened(Fair)\n"
                "    - happened(Fair) does not hold\n"
                "     - “Fair” has not occurred, and cannot next «\"Fair\"»\n"
                "      - It needs gold >= 5 …\n");
  assert_tells (
      &project, "Raid",
      " + The outcome “rich” has weight 50 and probability 50% to 100%, by which others are eligible\n"
      " + The outcome “feast” has weight 50 and, if it is eligible, probability 50%\n"
      "  + After the event's own effects, it needs raided(Town) …");
}

static void
test_an_absence_lists_what_could_state_it (void)
{
  g_auto (TestRules) raids = test_project_start (RAIDS, RAID_RULES, NULL);
  g_auto (TestRules) storm =
      test_project_start (STORM_EVENTS, STORM_RULES "lost() :- at(Hill).", STORM_QUESTS ("", ""));

  assert_tells (
      &raids, "drunk(Troll)",
      " + “Raid” would set it in its outcome “feast”, and can occur next «+drunk(who)»\n");
  assert_tells (&raids, "guard(High)",
                " - It is not stated, and no rule, event or action could give it\n");
  assert_tells (&raids, "gold: 99", " + “Raid” would set it in its outcome “rich”");
  assert_tells (&storm, "lost()",
                "  - at(Hill) does not hold\n   - Walk(?, hill) would add it «At(b)»\n");
  play (&storm, "Walk(home,ford)");
  assert_tells (&storm, "At(home)", " - Withdrawn at step 1 by Walk(home, ford) «At(a)»\n");
}

static void
test_borrowed_facts_have_their_own_origins (void)
{
  g_auto (TestRules) project = test_project_start (STORM_EVENTS, NULL, STORM_QUESTS ("", ""));

  play (&project, "Storm Walk(home,ford)");
  assert_tells (&project, "weather(w) & at(p) & ~mood(Grim) & happened(Storm)",
                " + weather(Storm) holds\n"
                "  + weather(Storm) was set at step 1 by “Storm” «storm»\n"
                " + at(Ford) holds\n"
                "  + at(Ford) was added at step 2 by Walk(home, ford) «At(b)»\n"
                " + mood(Grim) does not hold, as required\n"
                "  - mood(Grim) has not been set\n"
                "  - “Rescue” would set it, but cannot occur next «grim»\n");
}

#define VAULT                                                                                      \
  "type Thing\nobject key : Thing\nrel Has(Thing)\nrel Open()\nrel Lit()\nrel Inside()\n"          \
  "action Take:; t : Thing; add Has(t)\naction Enter:; pre Open(); Lit(); add Inside()\n"          \
  "main_quest Rob:; goal:; Inside(); actions:; Take; Enter; objects:; Thing\n"

static void
test_what_its_actions_can_derive_is_no_gap (void)
{
  g_auto (TestRules) project = test_project_start (
      STORM_EVENTS, "open() :- has(Key). lit() :- weather(Calm).", STORM_QUESTS ("", "") VAULT);
  g_autofree char *text = NULL;

  assert_tells (&project, "Rob", "  + open() is to follow from earlier steps, for Enter() …");
  play (&project, "Storm");
  assert_tells (&project, "Rob", "   - Enter() would add it\n    - lit() is missing\n");
  text = why (&project, "Rob");
  g_assert_null (strstr (text, "open() is missing"));
}

static void
test_a_loss_that_only_the_plan_would_see (void)
{
  g_auto (TestRules) project = test_project_start (
      STORM_EVENTS, "open() :- has(Key) & ~weather(Storm). lit().", STORM_QUESTS ("", "") VAULT);

  play (&project, "Storm Clearing");
  assert_tells (&project, "Rob",
                " - “Storm” put its goal out of reach at step 1\n"
                "  - weather(Storm) was stated, and bears on the rules that the plan relies on\n"
                "   + Stated at step 1 by “Storm” «storm»\n");
  assert_tells (&project, "Rob", "   - Enter() needs open(), which rules decide\n");
}

static void
test_the_past_is_opened_within_a_budget (void)
{
  g_auto (TestRules) project =
      test_project_start (STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", ""));
  g_autofree char *before = NULL;
  NornReason *root, *past;
  guint refusals = 0;

  play (&project, "Storm Clearing Rescue Storm Clearing");
  before = test_portrait (project.world);
  g_assert_cmpint (ask (project.world, "Deliver", &root), ==, NORN_OK);
  g_assert_cmpuint (root->first_child->event, ==, test_event (project.world, "Storm"));
  past = root->first_child->first_child->first_child;
  g_assert_cmpuint (past->as_of, ==, 1);
  for (gint64 budget = 1; past->can_open; budget += 5)
    {
      refusals += norn_reason_open (project.world, past, budget, NULL) == NORN_BUDGET_SPENT;
      g_assert_true (norn_world_is_settled (project.world));
      g_assert_true (past->can_open == (past->first_child == NULL));
      test_assert_text (test_portrait (project.world), before);
    }
  g_assert_cmpuint (refusals, >, 0);
  norn_reason_free (project.world, root);
}

static char *
explain_in (NornCompilation *compilation, TestHeap *heap, guint failing)
{
  TestRules project = { compilation };
  GString *text = g_string_new (NULL);

  g_assert_cmpint (norn_world_new (compilation->program,
                                   &(NornWorldConfig){ test_heap_allocator (heap) },
                                   &project.world),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
  play (&project, "Storm Clearing Rescue");
  heap->requests = 0;
  heap->failing_request = failing;
  for (const char *const *subject =
           (const char *[]){ "Rescue", "Rob", "weather: hail", "mood(m) & ~at(Town)", NULL };
       *subject != NULL; subject++)
    {
      g_autofree char *part = why (&project, *subject);

      g_string_append (text, part);
    }
  norn_world_free (project.world);
  g_assert_cmpuint (heap->in_use, ==, 0);
  return g_string_free (text, FALSE);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation =
      test_project (STORM_EVENTS, STORM_RULES "open() :- has(Key) & ~weather(Storm). lit().",
                    STORM_QUESTS ("", "") VAULT);
  TestHeap whole = { 0 };
  g_autofree char *expected = explain_in (compilation, &whole, 0);

  for (guint request = 1; request <= whole.requests; request++)
    test_assert_text (explain_in (compilation, &(TestHeap){ 0 }, request), expected);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reasons/a-lost-quest-leads-to-a-storm-that-has-passed",
                   test_a_lost_quest_leads_to_a_storm_that_has_passed);
  g_test_add_func ("/reasons/a-woken-event-leads-through-the-quest",
                   test_a_woken_event_leads_through_the_quest);
  g_test_add_func ("/reasons/a-new-plan-names-its-step", test_a_new_plan_names_its_step);
  g_test_add_func ("/reasons/an-edit-or-a-status-can-lose-a-quest",
                   test_an_edit_or_a_status_can_lose_a_quest);
  g_test_add_func ("/reasons/an-override-and-a-refusal-lead-into-the-rule",
                   test_an_override_and_a_refusal_lead_into_the_rule);
  g_test_add_func ("/reasons/an-origin-is-the-very-change", test_an_origin_is_the_very_change);
  g_test_add_func ("/reasons/the-odds-of-an-event-and-its-outcomes",
                   test_the_odds_of_an_event_and_its_outcomes);
  g_test_add_func ("/reasons/an-absence-lists-what-could-state-it",
                   test_an_absence_lists_what_could_state_it);
  g_test_add_func ("/reasons/borrowed-facts-have-their-own-origins",
                   test_borrowed_facts_have_their_own_origins);
  g_test_add_func ("/reasons/what-its-actions-can-derive-is-no-gap",
                   test_what_its_actions_can_derive_is_no_gap);
  g_test_add_func ("/reasons/a-loss-that-only-the-plan-would-see",
                   test_a_loss_that_only_the_plan_would_see);
  g_test_add_func ("/reasons/the-past-is-opened-within-a-budget",
                   test_the_past_is_opened_within_a_budget);
  g_test_add_func ("/reasons/any-allocation-may-fail", test_any_allocation_may_fail);
  g_test_add_func ("/reasons/an-occurrence-is-explained-by-its-own-cast",
                   test_an_occurrence_is_explained_by_its_own_cast);
  g_test_add_func ("/reasons/a-claim-sees-no-open-quest", test_a_claim_sees_no_open_quest);
  g_test_add_func ("/reasons/a-fixed-number-is-no-way-to-another",
                   test_a_fixed_number_is_no_way_to_another);
  return g_test_run ();
}
