#include "app/model/step-changes.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/fact-table.h"
#include "app/model/step-text.h"
#include "app/model/storylines.h"
#include "app/widgets/drawing.h"
#include "compiler/build.h"
#include "compiler/quests/lookup.h"
#include "compiler/rules/request.h"
#include "runtime/ties/overlap.h"

#define EQUALS " = "

typedef struct
{
  const NornProgram *program;
  GArray *changes;
  guint most, counts[2]; /* of those that came, and went */
  gboolean went;         /* which of those it is listing */
} Lister;

static guint
hash_variable (gconstpointer data)
{
  const NornTally *tally = data;

  return g_direct_hash (tally->tag) * 31 + tally->storyline;
}

static gboolean
is_same_variable (gconstpointer a, gconstpointer b)
{
  const NornTally *tally = a, *other = b;

  return tally->tag == other->tag && tally->storyline == other->storyline;
}

GArray *
norn_list_label_changes (const NornWorld *world, NornPlace place)
{
  g_autoptr (GArray) tallies = norn_tally_step (world, place);
  /* From a variable to the place of its first change, plus one. */
  g_autoptr (GHashTable) halves = g_hash_table_new (hash_variable, is_same_variable);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (NornLabelChange));

  for (guint i = 0; i < tallies->len; i++)
    {
      NornTally *tally = &g_array_index (tallies, NornTally, i);
      guint found = GPOINTER_TO_UINT (g_hash_table_lookup (halves, tally));
      NornLabelChange *half =
          found > 0 ? &g_array_index (changes, NornLabelChange, found - 1) : NULL;

      if (half != NULL && half->before == NULL && half->tally.copies == -tally->copies)
        {
          *half = tally->copies > 0 ? (NornLabelChange){ *tally, half->tally.label }
                                    : (NornLabelChange){ half->tally, tally->label };
          continue;
        }
      g_array_append_vals (changes, &(NornLabelChange){ *tally }, 1);
      if (norn_is_variable (norn_world_program (world), tally->tag))
        g_hash_table_insert (halves, tally, GUINT_TO_POINTER (changes->len));
    }
  return changes;
}

char *
norn_label_change_title (const NornLabelChange *change)
{
  if (change->before == NULL)
    return norn_tally_title (&change->tally, TRUE);
  /* Translators: a variable, and its numbers before and after a step. */
  return g_strdup_printf (_ ("%s: %s → %s"), change->tally.tag, change->before,
                          change->tally.label);
}

/* Counts a change, and says whether to list it too. */
static gboolean
count (Lister *self, gboolean went)
{
  self->counts[went]++;
  return self->changes->len < self->most;
}

static void
note_quest_change (void *data, const NornQuestFact *fact, bool holds)
{
  Lister *self = data;

  if (holds != self->went && !norn_overlap_is_label (self->program, fact) && count (self, !holds))
    g_array_append_vals (self->changes,
                         &(NornStepChange){ NORN_CHANGE_OF_QUESTS,
                                            norn_quest_fact_text (self->program, fact), !holds },
                         1);
}

static void
note_changes_of_rules (Lister *self, const NornWorld *world, NornPlace place)
{
  g_autoptr (NornFactTable) facts = NULL;
  guint32 came, went;

  norn_overlap_count_changes (world, place, &came, &went);
  self->counts[FALSE] += came;
  self->counts[TRUE] += went;
  if (self->changes->len < self->most && came + went <= NORN_QUICK_FACTS)
    facts = norn_fact_table_list_changes (world, place);
  for (guint i = 0; i < norn_fact_table_count (facts) && self->changes->len < self->most; i++)
    {
      NornFact fact = norn_fact_table_read (facts, i);

      g_array_append_vals (
          self->changes, &(NornStepChange){ NORN_CHANGE_OF_RULES, g_strdup (fact.text), fact.went },
          1);
    }
}

static void
clear_change (gpointer change)
{
  g_free (((NornStepChange *) change)->text);
}

static Lister
list_changes (const NornWorld *world, NornPlace place, guint most)
{
  g_autoptr (GArray) labels = norn_list_label_changes (world, place);
  Lister self = { norn_world_program (world), g_array_new (FALSE, FALSE, sizeof (NornStepChange)),
                  most };

  g_array_set_clear_func (self.changes, clear_change);
  for (guint i = 0; i < labels->len; i++)
    {
      const NornLabelChange *label = &g_array_index (labels, NornLabelChange, i);

      if (count (&self, label->tally.copies < 0))
        g_array_append_vals (self.changes,
                             &(NornStepChange){ NORN_CHANGE_OF_LABEL,
                                                norn_add_storyline (norn_label_change_title (label),
                                                                    world, label->tally.storyline),
                                                label->tally.copies < 0, label->tally.tag,
                                                label->tally.label, label->before != NULL,
                                                label->tally.storyline },
                             1);
    }
  for (self.went = FALSE; self.went <= TRUE; self.went++)
    norn_world_visit_quest_changes (world, place, note_quest_change, &self);
  note_changes_of_rules (&self, world, place);
  return self;
}

GArray *
norn_list_step_changes (const NornWorld *world, NornPlace place, guint most, guint *out_count)
{
  Lister self = list_changes (world, place, most);

  *out_count = self.counts[FALSE] + self.counts[TRUE];
  return self.changes;
}

char *
norn_step_count_text (const NornWorld *world, NornPlace place)
{
  Lister self = list_changes (world, place, 0);
  guint came = self.counts[FALSE], went = self.counts[TRUE];

  g_array_unref (self.changes);
  if (came > 0 && went > 0)
    return g_strdup_printf (ngettext ("%u fact came, %u went", "%u facts came, %u went", came),
                            came, went);
  if (came > 0)
    return g_strdup_printf (ngettext ("%u fact came", "%u facts came", came), came);
  return went > 0 ? g_strdup_printf (ngettext ("%u fact went", "%u facts went", went), went) : NULL;
}

char *
norn_step_changes_text (const NornWorld *world, NornPlace place, guint most)
{
  guint total;
  g_autoptr (GArray) changes = norn_list_step_changes (world, place, most, &total);
  GString *text;

  if (changes->len == 0)
    return norn_step_count_text (world, place);
  text = g_string_new (NULL);
  for (guint i = 0; i < changes->len; i++)
    {
      const NornStepChange *change = &g_array_index (changes, NornStepChange, i);
      g_autofree char *fact = norn_shorten (change->text);

      g_string_append_printf (text, "%s%s%s", i > 0 ? "\n" : "",
                              change->is_new_number ? ""
                              : change->went        ? "− "
                                                    : "+ ",
                              fact);
    }
  if (total > changes->len)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("and %u more"),
                            total - changes->len);
  return g_string_free (text, FALSE);
}

static void
append_item (GString *list, const char *item)
{
  g_string_append_printf (list, "%s%s", list->len > 0 && *item != '\0' ? ", " : "", item);
}

static char *
tell_cast (const NornWorld *world, NornPlace place, gboolean is_brief)
{
  g_autoptr (GString) names = g_string_new (NULL), rest = g_string_new (NULL);
  g_autoptr (NornFacts) cast = NULL;

  if (norn_step_first_auto (world, place) == 0)
    return NULL;
  norn_need_memory (norn_world_list_cast (world, place, 0, &cast) == NORN_OK);
  for (guint32 i = 0; i < norn_facts_count_results (cast); i++)
    {
      const char *result = norn_facts_read_result (cast, i), *value;

      norn_need_memory (result != NULL);
      value = strstr (result, EQUALS) + strlen (EQUALS);
      if (is_brief && !g_ascii_isdigit (*value) && *value != '-')
        append_item (names, value);
      else
        append_item (rest, result);
    }
  append_item (names, rest->str);
  return names->len > 0 ? norn_shorten (names->str) : NULL;
}

char *
norn_step_cast_text (const NornWorld *world, NornPlace place)
{
  return tell_cast (world, place, FALSE);
}

char *
norn_step_brief_cast_text (const NornWorld *world, NornPlace place)
{
  return tell_cast (world, place, TRUE);
}
