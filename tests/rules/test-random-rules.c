/* The engine against naive.c, on random programs, edits, seeks and budgets. NORN_TEST_PROGRAMS
 * sets how many programs are tried. */
#include <string.h>

#include "compiler/review.h"
#include "rules/naive.h"
#include "support/bundles.h"
#include "support/rules.h"
#include "support/scratch.h"

#define PROGRAMS 300
#define STEPS 12

typedef struct
{
  GRand *rand;
  GPtrArray *rules; /* the first on line 1, and so on */
  NaiveFacts stated, holding;
  GString *text;
  NornCompilation *compilation;
  NornWorld *world;
  GArray *past; /* of NaiveFacts: what was stated, by step of the present branch */
} Trial;

typedef struct
{
  guint solved, paradoxes, proofs;
} Totals;

static guint
pick (Trial *self, guint count)
{
  return g_rand_int_range (self->rand, 0, (gint32) count);
}

static gint64
pick_budget (Trial *self)
{
  return pick (self, 2) ? NORN_UNLIMITED : 1 + pick (self, 40);
}

static guint
pick_fact (Trial *self)
{
  return pick (self, pick (self, 3) > 0 ? 2 * NAIVE_FACTS_PER_RELATION : NAIVE_FACTS);
}

/* A query here and there makes the engine settle before it has all the rules and facts. */
static char *
write_program (Trial *self, const NaiveFacts *stated, gboolean with_queries)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i <= self->rules->len; i++)
    {
      g_autofree char *rule =
          i < self->rules->len ? naive_rule_text (g_ptr_array_index (self->rules, i), TRUE) : NULL;

      for (guint fact = i; fact < NAIVE_FACTS; fact += self->rules->len + 1)
        if (stated->has[fact])
          {
            g_autofree char *one = naive_fact_text (fact);

            g_string_append_printf (text, "%s. ", one);
          }
      if (rule != NULL)
        g_string_append_printf (text, "%s.%s\n", rule,
                                with_queries && pick (self, 3) == 0 ? " ? r2." : "");
    }
  return g_string_free (text, FALSE);
}

static NornStatus
start (Trial *self, const char *text, NornCompilation **out_compilation, NornWorld **out_world)
{
  *out_compilation = norn_compile_text ("w.ent", text);
  if ((*out_compilation)->errors > 0)
    g_error ("%s\n%s", text, test_review (*out_compilation));
  g_assert_cmpint (norn_world_new ((*out_compilation)->program,
                                   &(NornWorldConfig){ .is_read_only = pick (self, 2) }, out_world),
                   ==, NORN_OK);
  return test_settle (*out_world, pick_budget (self));
}

static NornStatus
start_afresh (Trial *self, const NaiveFacts *stated)
{
  g_autofree char *text = write_program (self, stated, FALSE);
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) world = NULL;

  return start (self, text, &compilation, &world);
}

static void
expect (Trial *self, gboolean is_so, const char *what)
{
  if (!is_so)
    g_error ("%s\n%s", self->text->str, what);
}

static void
expect_text (Trial *self, char *actual, char *expected)
{
  expect (self, g_str_equal (actual, expected),
          g_str_equal (actual, expected)
              ? ""
              : g_strdup_printf ("got      %s\nexpected %s", actual, expected));
  g_free (actual);
  g_free (expected);
}

static void
compare_facts (Trial *self)
{
  g_autoptr (NaiveRule) question = naive_rule_new (self->rand, FALSE);
  g_autofree char *text = naive_rule_text (question, FALSE);
  g_autoptr (NornRequest) clause = test_clause (text);
  g_autoptr (NornFacts) answers = NULL;
  NornReason *reason;

  expect (self, naive_solve (self->rules, &self->stated, &self->holding), "A paradox was missed");
  expect_text (self, test_query (self->world, "r0 | r1 | r2 | r3 | r4 | r5"),
               naive_facts_text (&self->holding));
  g_assert_cmpint (norn_world_query (self->world, clause, NORN_UNLIMITED, &answers), ==, NORN_OK);
  expect (self, norn_facts_matched (answers) == naive_body_holds (question, &self->holding), text);
  g_assert_cmpint (norn_why_clause (self->world, clause, NORN_UNLIMITED, NULL, &reason), ==,
                   NORN_OK);
  expect (self, reason->holds == norn_facts_matched (answers) && reason->first_child != NULL, text);
  norn_reason_free (self->world, reason);
}

static void
gather_premises (const NornReason *reason, NaiveFacts *premises, guint *members)
{
  for (const NornReason *child = reason->first_child; child != NULL; child = child->next)
    {
      *members += child->kind == NORN_REASON_MEMBER;
      if (child->kind == NORN_REASON_FACT && child->holds)
        premises->has[naive_find_fact (child->fact)] = TRUE;
      if (child->kind == NORN_REASON_MEMBER)
        gather_premises (child, premises, members);
    }
}

static void check_proof (Trial *self, NornReason *reason, NaiveFacts *proved, NaiveFacts *open);

static void
check_premises (Trial *self, NornReason *reason, NaiveFacts *proved, NaiveFacts *open)
{
  for (NornReason *child = reason->first_child; child != NULL; child = child->next)
    {
      expect (self, child->holds, child->text);
      if (child->kind == NORN_REASON_FACT)
        check_proof (self, child, proved, open);
      if (child->kind == NORN_REASON_MEMBER)
        check_premises (self, child, proved, open);
    }
}

/* The rule that it names must give the fact from just the premises that it lists, and those must be
 * proved in turn without it. */
static void
check_proof (Trial *self, NornReason *reason, NaiveFacts *proved, NaiveFacts *open)
{
  guint fact = naive_find_fact (reason->fact), members = 0;
  NaiveFacts premises = { 0 }, given = { 0 };
  const NaiveRule *rule;

  expect (self, self->holding.has[fact] && !open->has[fact], reason->text);
  if (proved->has[fact])
    return;
  g_assert_cmpint (norn_reason_open (self->world, reason, NORN_UNLIMITED, NULL), ==, NORN_OK);
  expect (self, reason->first_child != NULL, reason->text);
  proved->has[fact] = TRUE;
  if (reason->first_child->kind == NORN_REASON_ORIGIN)
    {
      expect (
          self,
          self->stated.has[fact]
              && (reason->first_child->source.line > 0 || reason->first_child->step != NORN_NONE),
          reason->text);
      return;
    }
  rule = g_ptr_array_index (self->rules, reason->first_child->source.line - 1);
  gather_premises (reason, &premises, &members);
  naive_rule_apply (rule, &premises, &self->holding, &given);
  expect (self, given.has[fact] && members == naive_count_members (rule, &self->holding, fact),
          reason->text);
  open->has[fact] = TRUE;
  check_premises (self, reason, proved, open);
  open->has[fact] = FALSE;
}

/* Each rule that is said not to give a fact must have a part that fails. */
static void
check_absence (Trial *self, const NornReason *reason)
{
  expect (self, reason->first_child != NULL, reason->text);
  for (const NornReason *miss = reason->first_child; miss != NULL; miss = miss->next)
    {
      gboolean fails =
          miss->kind != NORN_REASON_RULE || g_str_has_prefix (miss->text, "Overridden");

      for (const NornReason *part = miss->first_child; part != NULL; part = part->next)
        {
          fails |= !part->holds;
          if (part->kind == NORN_REASON_FACT)
            expect (self, self->holding.has[naive_find_fact (part->fact)], part->text);
          if (part->kind == NORN_REASON_ABSENCE)
            expect_text (self, test_query (self->world, part->fact), g_strdup (""));
        }
      expect (self, fails, miss->text);
    }
}

static void
check_explanations (Trial *self, Totals *totals)
{
  NaiveFacts proved = { 0 }, open = { 0 };

  for (guint fact = 0; fact < NAIVE_FACTS; fact++)
    {
      g_autofree char *text = naive_fact_text (fact);
      g_autoptr (NornRequest) clause = test_clause (text);
      NornReason *reason;

      if (!self->holding.has[fact] && pick (self, 8) > 0)
        continue;
      g_assert_cmpint (norn_why_clause (self->world, clause, NORN_UNLIMITED, NULL, &reason), ==,
                       NORN_OK);
      expect (self, reason->holds || !self->holding.has[fact], text);
      if (reason->kind == NORN_REASON_ABSENCE)
        check_absence (self, reason);
      else if (reason->kind == NORN_REASON_FACT)
        check_proof (self, reason, &proved, &open);
      else
        check_premises (self, reason, &proved, &open);
      totals->proofs += self->holding.has[fact] && !self->stated.has[fact];
      norn_reason_free (self->world, reason);
    }
}

static char *
describe_changes (const NaiveFacts *before, const NaiveFacts *after)
{
  GString *text = g_string_new (NULL);

  for (guint fact = 0; fact < NAIVE_FACTS; fact++)
    if (before->has[fact] != after->has[fact])
      {
        g_autofree char *one = naive_fact_text (fact);

        g_string_append_printf (text, "%s%s%s", text->len > 0 ? " " : "",
                                before->has[fact] ? "-" : "", one);
      }
  return g_string_free (text, FALSE);
}

static void
edit (Trial *self)
{
  NaiveFacts wanted = self->stated, before = self->holding;
  guint fact = pick_fact (self);
  g_autofree char *text = NULL, *statement = NULL;
  g_autoptr (NornRequest) request = NULL;
  NornStatus status;

  for (guint tries = pick (self, 6); tries > 0 && !wanted.has[fact]; tries--)
    fact = pick_fact (self);
  text = naive_fact_text (fact);
  statement = g_strconcat (wanted.has[fact] ? "~" : "", text, NULL);
  request = norn_request_parse (statement, NULL);
  wanted.has[fact] = !wanted.has[fact];
  g_string_append_printf (self->text, "\n--do '%s'", statement);

  g_assert_cmpint (norn_world_propose (self->world, request, 0), ==, NORN_OK);
  status = test_settle (self->world, pick_budget (self));
  g_assert_cmpint (test_settle (self->world, pick_budget (self)), ==, NORN_OK);
  expect (self, (status == NORN_OK) == (start_afresh (self, &wanted) == NORN_OK),
          "A fresh world differs");
  if (status != NORN_OK)
    {
      expect (self, status == NORN_REFUSED && naive_has_cycle (self->rules, &wanted),
              "A false paradox");
      compare_facts (self);
      return;
    }
  self->stated = wanted;
  g_array_set_size (self->past, norn_world_place (self->world).step);
  g_array_append_val (self->past, wanted);
  compare_facts (self);
  expect_text (self, test_changes (self->world), describe_changes (&before, &self->holding));
}

/* It leaves a step and a seek half done on the way. */
static void
seek (Trial *self)
{
  g_autofree char *text = naive_fact_text (pick_fact (self));
  g_autoptr (NornRequest) request = norn_request_parse (text, NULL);
  NornPlace place = norn_world_place (self->world);

  g_assert_cmpint (norn_world_propose (self->world, request, 0), ==, NORN_OK);
  norn_world_settle (self->world, pick (self, 20));
  for (guint count = 2; count > 0; count--)
    {
      place.step = pick (self, self->past->len);
      g_assert_cmpint (norn_world_seek (self->world, place), ==, NORN_OK);
      norn_world_settle (self->world, pick (self, 20));
    }
  g_string_append_printf (self->text, "\nseek %u", place.step);
  g_assert_cmpint (test_settle (self->world, pick_budget (self)), ==, NORN_OK);
  self->stated = g_array_index (self->past, NaiveFacts, place.step);
  compare_facts (self);
}

static void
try_program (guint32 seed, gboolean is_layered, Totals *totals)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) rules = g_ptr_array_new_with_free_func ((GDestroyNotify) naive_rule_free);
  g_autoptr (GArray) past = g_array_new (FALSE, FALSE, sizeof (NaiveFacts));
  g_autoptr (GString) log = NULL;
  g_autofree char *text = NULL;
  Trial self = { rand, rules, .past = past };

  for (guint count = 2 + pick (&self, 7); count > 0; count--)
    g_ptr_array_add (rules, naive_rule_new (rand, is_layered));
  for (guint count = 10 + pick (&self, 50); count > 0; count--)
    self.stated.has[pick_fact (&self)] = TRUE;
  text = write_program (&self, &self.stated, TRUE);
  log = g_string_new (text);
  self.text = log;
  g_array_append_val (past, self.stated);

  if (start (&self, text, &self.compilation, &self.world) != NORN_OK)
    {
      g_autofree char *fault = norn_describe_fault (self.world);

      expect (&self, strstr (fault, "paradox") != NULL && naive_has_cycle (rules, &self.stated),
              fault);
      totals->paradoxes++;
    }
  else
    {
      compare_facts (&self);
      for (guint step = 0; step < STEPS; step++)
        (pick (&self, 5) > 0 ? edit : seek) (&self);
      check_explanations (&self, totals);
      totals->solved++;
    }
  test_assert_bundles (self.compilation, seed, 1);
  norn_world_free (self.world);
  norn_compilation_unref (self.compilation);
}

static void
test_programs (gconstpointer is_layered)
{
  guint programs = test_count_programs (PROGRAMS);
  Totals totals = { 0 };

  for (guint32 seed = 0; seed < programs; seed++)
    try_program (seed, is_layered != NULL, &totals);
  g_test_message ("%u solved, %u paradoxes, %u proofs", totals.solved, totals.paradoxes,
                  totals.proofs);
  g_assert_cmpuint (totals.solved, >, programs / 3);
  g_assert_cmpuint (totals.proofs, >, programs);
  g_assert_cmpint (totals.paradoxes == 0, ==, is_layered != NULL);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/random-rules/in-layers", "layered", test_programs);
  g_test_add_data_func ("/random-rules/in-knots", NULL, test_programs);
  return g_test_run ();
}
