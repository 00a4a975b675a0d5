/* The first event comes to set a label, and the second to test it. To block, the test must fail
 * with the label and hold without it. "!label" does so only for a tag that always has some label,
 * and "!" only for one that has no other. */
#include <glib/gi18n-lib.h>

#include "analysis/network/flips.h"
#include "analysis/network/link-edits.h"
#include "compiler/edits/typed-values.h"
#include "compiler/names.h"

#define MAX_TAG_LENGTH 40

/* What the project does with a tag and one of its labels. */
typedef struct
{
  NornTerm tag, fact; /* either may be NORN_NONE */
  guint setters;      /* effects that give the label */
  gboolean is_there_at_first, has_some_at_first, has_other_labels, is_replaced, is_emptied;
} Usage;

typedef struct
{
  Usage usage;
  gboolean needs_effect;
  NornTagPhrase effect, test;
  char *tag, *label;
} Plan;

static void
clear_plan (Plan *plan)
{
  g_free (plan->tag);
  g_free (plan->label);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plan, clear_plan)

static Usage
survey (const NornProgram *program, NornTerm tag, NornTerm fact, guint32 ruleset)
{
  Usage usage = { tag, fact };

  for (guint32 i = 0; i < program->starting_state.count; i++)
    {
      const NornEffect *start = &program->starting_state.at[i];

      usage.is_there_at_first |= start->tag == tag && start->fact == fact;
      usage.has_some_at_first |= start->tag == tag && start->ruleset == ruleset;
      usage.has_other_labels |= start->tag == tag && start->fact != fact;
    }
  for (guint32 i = 0; i < program->effects.count; i++)
    {
      const NornEffect *effect = &program->effects.at[i];
      gboolean gives = effect->kind == NORN_EFFECT_ADD || effect->kind == NORN_EFFECT_REPLACE;

      if (effect->tag != tag)
        continue;
      usage.setters += gives && effect->fact == fact;
      usage.has_other_labels |= gives && effect->fact != fact;
      usage.is_replaced |= effect->kind == NORN_EFFECT_REPLACE;
      usage.is_emptied |= !gives;
    }
  return usage;
}

static gboolean
surely_sets (const NornProgram *program, guint32 event, const Usage *usage)
{
  NornFlips *flips = usage->fact != NORN_NONE ? norn_flips_new (program, event) : NULL;
  NornTest test = { NORN_TEST_HAS, usage->tag, usage->fact };
  gboolean sets = flips != NULL && norn_flips_of_test (flips, &test) == NORN_FLIP_TO_TRUE;

  norn_flips_free (flips);
  return sets;
}

/* A bit for each kind of test of the tag in a range, other than those of other labels. */
static guint
list_tests (const NornProgram *program, NornRange tests, const Usage *usage)
{
  guint kinds = 0;

  for (; tests.start < tests.end && usage->tag != NORN_NONE; tests.start++)
    {
      const NornTest *test = &program->tests.at[tests.start];

      if (test->tag == usage->tag)
        kinds |= 1U << (test->fact == NORN_NONE || test->fact == usage->fact ? test->kind
                                                                             : NORN_TEST_ANY);
    }
  return kinds;
}

static gboolean
is_weighed (const NornProgram *program, guint32 event, const Usage *usage)
{
  for (NornRange at = program->events.at[event].influences; at.start < at.end; at.start++)
    if (list_tests (program, program->influences.at[at.start].tests, usage) & 1U << NORN_TEST_HAS)
      return TRUE;
  return FALSE;
}

/* Then its links lead through a junction, or more than effects may change it. */
static gboolean
is_shared (const NornNetwork *network, NornTerm tag)
{
  const NornProgram *program = network->program;
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_tag, tag);

  for (guint32 node = network->n_events; node < network->n_nodes; node++)
    if (norn_network_junction (network, node)->tag == tag)
      return TRUE;
  for (guint32 i = 0; tie != NULL && i < program->doings.count; i++)
    if (program->doings.at[i].relation == tie->relation)
      return TRUE;
  return tie != NULL && tie->quest_relation != NORN_NONE;
}

static gboolean
can_reuse (const NornNetwork *network, NornLinkWish wish, const NornEffect *effect)
{
  const NornProgram *program = network->program;
  const NornEvent *target = &program->events.at[wish.to];
  Usage usage = survey (program, effect->tag, effect->fact, target->ruleset);
  gboolean stays_filled = usage.has_some_at_first && !usage.is_emptied;

  return usage.setters == 1 && !usage.is_there_at_first && surely_sets (program, wish.from, &usage)
         && !is_shared (network, usage.tag) && !is_weighed (program, wish.to, &usage)
         && list_tests (program, target->preconditions, &usage) == 0
         && (wish.kind != NORN_LINK_BLOCKS
             || ((stays_filled || !usage.has_other_labels)
                 && (list_tests (program, program->events.at[wish.from].preconditions, &usage)
                     & (stays_filled ? 1U << NORN_TEST_NONE : ~(1U << NORN_TEST_NONE)))
                        == 0));
}

/* The keys of all that a new tag would be one with. */
static GHashTable *
list_relations (const NornProgram *program)
{
  static const char *const built_in[] = { "happened", "quest status", "card", "drawn", "origin" };
  GHashTable *keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    g_hash_table_add (keys, norn_name_key (built_in[i]));
  for (NornTerm term = 0; term < program->catalog.terms.count; term++)
    if (norn_catalog_is_tag (&program->catalog, term))
      g_hash_table_add (keys, norn_name_key (norn_catalog_name (&program->catalog, term)));
  for (guint32 i = 0; i < program->rulebook.relations.all.count; i++)
    if (norn_is_name (program->rulebook.relations.all.at[i].name))
      g_hash_table_add (
          keys, norn_name_key (norn_name_text (&program->rulebook.values,
                                               program->rulebook.relations.all.at[i].name)));
  for (guint32 i = 0; i < program->questbook.relations.count; i++)
    g_hash_table_add (
        keys, norn_name_key (norn_catalog_text (&program->catalog,
                                                program->questbook.relations.at[i].declared.name)));
  return keys;
}

static char *
make_tag (const NornProgram *program, const char *event)
{
  g_autoptr (GHashTable) taken = list_relations (program);
  g_autoptr (GString) stem = g_string_new (NULL);

  for (const char *at = event; *at != '\0' && stem->len < MAX_TAG_LENGTH;
       at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)) || g_unichar_ismark (g_utf8_get_char (at)))
      g_string_append_unichar (stem, g_unichar_tolower (g_utf8_get_char (at)));
    else if (stem->len > 0 && stem->str[stem->len - 1] != ' ')
      g_string_append_c (stem, ' ');
  g_strchomp (stem->str);
  for (guint number = stem->len > 0 ? 1 : 2;; number++)
    {
      g_autofree char *tag =
          number > 1 ? g_strdup_printf ("%s %u", stem->len > 0 ? stem->str : "link", number)
                     : g_strdup (stem->str);
      g_autofree char *key = norn_name_key (tag);

      /* A tag is a symbol in texts too. */
      if (!g_hash_table_contains (taken, key)
          && (g_str_equal (tag, event)
              || norn_catalog_find_symbol (&program->catalog, tag) == NORN_NONE))
        return g_steal_pointer (&tag);
    }
}

void
norn_propose_link (const NornNetwork *network, NornLinkWish wish, char **out_tag, char **out_label)
{
  const NornProgram *program = network->program;

  for (NornRange at = program->events.at[wish.from].effects; at.start < at.end; at.start++)
    if (can_reuse (network, wish, &program->effects.at[at.start]))
      {
        *out_tag =
            g_strdup (norn_catalog_name (&program->catalog, program->effects.at[at.start].tag));
        *out_label =
            g_strdup (norn_catalog_name (&program->catalog, program->effects.at[at.start].fact));
        return;
      }
  *out_tag = make_tag (program, norn_program_event_name (program, wish.from));
  /* Translators: the label of a tag that is named after an event, once that has occurred. */
  *out_label = g_strdup (C_ ("a new tag's label", "done"));
}

static gboolean
is_of_odds (NornLinkKind kind)
{
  return kind == NORN_LINK_LIKELIER || kind == NORN_LINK_LESS_LIKELY;
}

static gboolean
check_events (const NornNetwork *network, NornLinkWish wish, GError **error)
{
  const NornEvent *source = &network->program->events.at[wish.from],
                  *target = &network->program->events.at[wish.to];
  const char *from = norn_network_node_name (network, wish.from),
             *to = norn_network_node_name (network, wish.to);

  if (source->ends && (source->ruleset == 0 || source->ruleset == target->ruleset))
    return norn_refuse_edit (error, _ ("“%s” is an ending, so “%s” cannot follow it."), from, to);
  if (norn_network_event_binding (network, wish.from)
      != norn_network_event_binding (network, wish.to))
    return norn_refuse_edit (error,
                             _ ("“%s” and “%s” are in storylines that keep their own tags. Link "
                                "them with a “when” clause in the Edit pane."),
                             from, to);
  if (is_of_odds (wish.kind) && (target->trigger != NORN_TRIGGER_CHANCE || target->stability == 0))
    return norn_refuse_edit (error,
                             _ ("“%s” is not drawn by its weight, so its odds cannot change."), to);
  return TRUE;
}

static gboolean
check_tests (const NornProgram *program, NornLinkWish wish, const Plan *plan, GError **error)
{
  const guint has = 1U << NORN_TEST_HAS, lacks = 1U << NORN_TEST_LACKS, none = 1U << NORN_TEST_NONE;
  guint own = list_tests (program, program->events.at[wish.from].preconditions, &plan->usage),
        other = list_tests (program, program->events.at[wish.to].preconditions, &plan->usage);
  NornVerb verb = plan->test.verb;
  guint same = verb == NORN_VERB_HAS ? has : verb == NORN_VERB_LACKS ? lacks : none;
  guint contrary = verb == NORN_VERB_HAS     ? lacks | none
                   : verb == NORN_VERB_LACKS ? has | none
                                             : ~none;

  if (own & (verb == NORN_VERB_HAS ? has : contrary))
    return norn_refuse_edit (error,
                             _ ("Given what “%s” needs of “%s”, that would make no difference."),
                             norn_program_event_name (program, wish.from), plan->tag);
  if ((other & (same | contrary))
      || (is_of_odds (wish.kind) && is_weighed (program, wish.to, &plan->usage)))
    return norn_refuse_edit (error, _ ("“%s” already tests “%s”. Choose another tag."),
                             norn_program_event_name (program, wish.to), plan->tag);
  return TRUE;
}

static char *
spell (NornTypedKind kind, const char *typed, GError **error)
{
  g_autofree char *spelt = norn_typed_spell (kind, typed, error);

  return spelt != NULL ? norn_name_normalize (spelt, -1) : NULL;
}

static gboolean
make_plan (const NornNetwork *network, NornLinkWish wish, Plan *plan, GError **error)
{
  const NornProgram *program = network->program;
  const Usage *usage = &plan->usage;
  const NornTie *tie;
  NornTerm tag;

  if (!check_events (network, wish, error)
      || (plan->tag = spell (NORN_TYPED_TAG, wish.tag, error)) == NULL
      || (plan->label = spell (NORN_TYPED_LABEL, wish.label, error)) == NULL)
    return FALSE;
  tag = norn_catalog_find_relation (&program->catalog, plan->tag);
  tie = norn_ties_find (&program->ties, &program->ties.by_tag, tag);
  if (tie != NULL && tie->is_variable)
    return norn_refuse_edit (error, _ ("“%s” holds a number, not labels."), plan->tag);
  plan->usage = survey (
      program, tag,
      tag != NORN_NONE ? norn_catalog_find_label (&program->catalog, tag, plan->label) : NORN_NONE,
      program->events.at[wish.to].ruleset);
  plan->needs_effect = !surely_sets (program, wish.from, usage);
  plan->effect = (NornTagPhrase){
    plan->tag, usage->has_other_labels && !usage->is_replaced ? NORN_VERB_GAINS : NORN_VERB_BECOMES,
    plan->label
  };
  plan->test = (NornTagPhrase){ plan->tag,
                                wish.kind != NORN_LINK_BLOCKS ? NORN_VERB_HAS
                                : usage->has_some_at_first    ? NORN_VERB_LACKS
                                                              : NORN_VERB_HAS_NONE,
                                plan->label };
  return check_tests (program, wish, plan, error);
}

char *
norn_describe_link (const NornNetwork *network, NornLinkWish wish, GError **error)
{
  const char *from = norn_network_node_name (network, wish.from),
             *to = norn_network_node_name (network, wish.to);
  g_auto (Plan) plan = { 0 };
  GString *text;

  if (!make_plan (network, wish, &plan, error))
    return NULL;
  text = g_string_new (NULL);
  g_string_printf (text,
                   !plan.needs_effect ? _ ("“%s” already gives “%s” the label “%s”.")
                   : plan.effect.verb == NORN_VERB_GAINS ? _ ("“%s” will give “%s” the label “%s”.")
                                                         : _ ("“%s” will set “%s” to “%s”."),
                   from, plan.tag, plan.label);
  g_string_append_printf (
      g_string_append_c (text, ' '),
      wish.kind == NORN_LINK_ENABLES       ? _ ("“%s” will need that.")
      : wish.kind == NORN_LINK_LIKELIER    ? _ ("While that holds, “%s” will be likelier.")
      : wish.kind == NORN_LINK_LESS_LIKELY ? _ ("While that holds, “%s” will be less likely.")
      : plan.test.verb == NORN_VERB_LACKS ? _ ("“%s” will need the tag to have only other labels.")
                                          : _ ("“%s” will need the tag to have no label."),
      to);
  if (plan.usage.is_there_at_first)
    g_string_append_printf (text, " %s", _ ("The label is there from the start."));
  else if (plan.usage.setters > !plan.needs_effect)
    g_string_append_printf (text, " %s", _ ("Other events give that label too."));
  return g_string_free (text, FALSE);
}

NornPatch *
norn_make_link (const NornNetwork *network, NornLinkWish wish, NornReadFunc read, gpointer data,
                GError **error)
{
  g_autoptr (NornEventBatch) batch = norn_event_batch_new (network->compilation, read, data);
  gboolean raises =
      (wish.kind == NORN_LINK_LIKELIER) == (network->program->events.at[wish.to].stability > 0);
  g_auto (Plan) plan = { 0 };
  NornOpenEvent from, to;

  if (!make_plan (network, wish, &plan, error)
      || !norn_event_batch_open (batch, wish.from, &from, error)
      || !norn_event_batch_open (batch, wish.to, &to, error)
      || (plan.needs_effect
          && !norn_add_entry (from.text, from.editor, from.event, NORN_EFFECTS, plan.effect, NULL,
                              error))
      || !norn_add_entry (to.text, to.editor, to.event,
                          is_of_odds (wish.kind) ? NORN_INFLUENCES : NORN_PRECONDITIONS, plan.test,
                          raises ? "1" : "-1", error))
    return NULL;
  return norn_event_batch_finish (batch, error);
}
