#include "app/inspector/world-lines.h"

#include <string.h>

#include "analysis/fact-text.h"
#include "app/model/quest-news.h"
#include "app/model/step-text.h"
#include "runtime/ties/overlap.h"

static void
add (NornWorldLines *self, NornWorldLine line, guint rows)
{
  if (self->lines == NULL)
    self->lines = g_array_new (FALSE, FALSE, sizeof (NornWorldLine));
  line.first = self->rows;
  self->rows += rows;
  if (rows > 0)
    g_array_append_val (self->lines, line);
}

typedef enum
{
  HOME_TAG,
  HOME_QUESTS,
  HOME_RULES,
} Home;

typedef struct
{
  NornWorldLines *lines;
  const NornProgram *program;
  NornFactIndex *index;
  const NornQuestFacts *quest_facts;
  const char *folded;
} Lister;

/* `tie` may be NULL, for a relation that only the asker knows. */
static gboolean
is_home (const Lister *self, Home home, const NornTie *tie)
{
  if (tie == NULL)
    return TRUE;
  if (self->quest_facts->previewed_step != NORN_NONE && tie->quest_relation != NORN_NONE)
    return home == HOME_QUESTS;
  if (tie->is_variable)
    return home != HOME_QUESTS;
  if (norn_fact_index_has_group (self->index,
                                 norn_catalog_text (&self->program->catalog, tie->name)))
    return home == HOME_RULES;
  return home == (tie->tag != NORN_NONE ? HOME_TAG : HOME_QUESTS);
}

static void
list_labels (const Lister *self, const GArray *labels, gboolean of_variables, gboolean has_headings)
{
  const char *tag = NULL;

  for (guint i = 0; i < labels->len; i++)
    {
      NornTally tally = g_array_index (labels, NornTally, i);
      const NornTie *tie = norn_overlap_find_tag (self->program, tally.tag);

      if ((tie != NULL && tie->is_variable) != of_variables
          || (tally.storyline == NORN_MAIN && !is_home (self, HOME_TAG, tie))
          || (!norn_search_matches (self->folded, tally.tag)
              && !norn_search_matches (self->folded, tally.label)))
        continue;
      if (of_variables)
        add (self->lines, (NornWorldLine){ NORN_LINE_VARIABLE_HEADING },
             has_headings && tag == NULL);
      else
        add (self->lines, (NornWorldLine){ NORN_LINE_TAG, .tally = tally }, tally.tag != tag);
      add (self->lines,
           (NornWorldLine){ of_variables ? NORN_LINE_VARIABLE : NORN_LINE_LABEL, .tally = tally },
           1);
      tag = tally.tag;
    }
}

/* Under its name, if that is not the only one. */
static void
list_storyline (const Lister *self, const NornWorld *world, guint32 storyline, gboolean is_named)
{
  g_autoptr (GArray) labels = norn_tally_world (world, storyline);
  guint before = self->lines->rows;

  add (self->lines, (NornWorldLine){ NORN_LINE_STORYLINE, .tally.storyline = storyline }, is_named);
  list_labels (self, labels, TRUE, !is_named);
  list_labels (self, labels, FALSE, TRUE);
  if (is_named && self->lines->rows == before + 1 && *self->folded != '\0')
    {
      g_array_set_size (self->lines->lines, self->lines->lines->len - 1);
      self->lines->rows--;
    }
}

static void
list_decks (NornWorldLines *self, NornFactIndex *index, const char *folded)
{
  self->decks = norn_list_decks (norn_fact_index_get_cards (index, FALSE),
                                 norn_fact_index_get_cards (index, TRUE));
  for (guint i = self->decks->len; i-- > 0;)
    if (!norn_search_matches (folded, g_array_index (self->decks, NornDeck, i).name))
      g_array_remove_index (self->decks, i);
  add (self, (NornWorldLine){ NORN_LINE_DECK_HEADING }, self->decks->len > 0);
  add (self, (NornWorldLine){ NORN_LINE_DECKS }, self->decks->len);
}

static void
list_facts (const Lister *self)
{
  const NornTies *ties = &self->program->ties;

  for (guint i = 0; i < norn_fact_index_count_groups (self->index); i++)
    {
      const NornFactGroup *group = norn_fact_index_get_group (self->index, i);
      guint count = norn_fact_table_count (group->facts);
      NornSymbol name = norn_catalog_find_symbol (&self->program->catalog, group->name);

      if (!is_home (self, HOME_RULES, norn_ties_find (ties, &ties->by_name, name)))
        continue;
      add (self->lines, (NornWorldLine){ NORN_LINE_GROUP, .group = group },
           *self->folded == '\0' || count > 0);
      add (self->lines, (NornWorldLine){ NORN_LINE_FACTS, .group = group },
           group->is_open ? count : 0);
    }
}

static void
list_quest_facts (const Lister *self)
{
  const NornTies *ties = &self->program->ties;
  const GArray *groups = self->quest_facts->groups;

  for (guint i = 0; i < groups->len; i++)
    {
      const NornQuestFactGroup *group = &g_array_index (groups, NornQuestFactGroup, i);

      if (!is_home (self, HOME_QUESTS,
                    norn_ties_find (ties, &ties->by_quest_relation, group->relation)))
        continue;
      add (self->lines, (NornWorldLine){ NORN_LINE_QUEST_GROUP, .quest_group = group }, 1);
      add (self->lines, (NornWorldLine){ NORN_LINE_QUEST_FACTS, .quest_group = group },
           group->facts->len);
      add (self->lines, (NornWorldLine){ NORN_LINE_UNLISTED, .quest_group = group },
           group->is_open && group->matches > group->facts->len);
    }
}

void
norn_world_lines_add_preview (NornWorldLines *self, const NornQuestFacts *quest_facts)
{
  add (self, (NornWorldLine){ NORN_LINE_PREVIEWED_STEP }, 1);
  add (self, (NornWorldLine){ NORN_LINE_QUEST_CHANGES }, quest_facts->changes->len);
}

void
norn_world_lines_add_step (NornWorldLines *self, const NornWorld *world, NornFactIndex *index,
                           const NornQuestFacts *quest_facts)
{
  g_autoptr (GArray) labels = norn_list_label_changes (world, norn_world_place (world));
  const NornFactTable *facts = norn_fact_index_get_changes (index);

  add (self, (NornWorldLine){ NORN_LINE_STEP }, 1);
  add (self, (NornWorldLine){ NORN_LINE_AUTO_EVENTS },
       norn_world_count_occurrences (world, norn_world_place (world))
           - norn_step_first_auto (world, norn_world_place (world)));
  self->news = g_array_new (FALSE, FALSE, sizeof (NornQuestNews));
  /* The Quests view tells what a move did to them. */
  if (!norn_step_is_move (norn_world_step_info (world, norn_world_place (world))))
    norn_list_quest_news (world, norn_world_place (world), self->news);
  add (self, (NornWorldLine){ NORN_LINE_NEWS }, self->news->len);
  for (guint i = 0; i < labels->len; i++)
    {
      NornLabelChange change = g_array_index (labels, NornLabelChange, i);

      add (
          self,
          (NornWorldLine){ NORN_LINE_LABEL_CHANGE, .tally = change.tally, .before = change.before },
          1);
    }
  add (self, (NornWorldLine){ NORN_LINE_FACT_CHANGES }, norn_fact_table_count (facts));
  add (self, (NornWorldLine){ NORN_LINE_QUEST_CHANGES }, quest_facts->changes->len);
  if ((labels->len == 0 && quest_facts->changes->len == 0 && facts != NULL
       && norn_fact_table_count (facts) == 0)
      || norn_world_status (world) == NORN_ENDED)
    add (self, (NornWorldLine){ NORN_LINE_REMARK }, 1);
}

void
norn_world_lines_add_state (NornWorldLines *self, const NornWorld *world, guint32 storyline,
                            NornFactIndex *index, const NornQuestFacts *quest_facts,
                            const char *folded)
{
  Lister lister = { self, norn_world_program (world), index, quest_facts, folded };

  if (storyline != NORN_MAIN)
    list_storyline (&lister, world, storyline, TRUE);
  list_storyline (&lister, world, NORN_MAIN, storyline != NORN_MAIN);
  list_quest_facts (&lister);
  list_decks (self, index, folded);
  list_facts (&lister);
}

void
norn_world_lines_clear (NornWorldLines *self)
{
  g_clear_pointer (&self->lines, g_array_unref);
  g_clear_pointer (&self->decks, g_array_unref);
  g_clear_pointer (&self->news, g_array_unref);
  self->rows = 0;
}

const NornWorldLine *
norn_world_lines_at (const NornWorldLines *self, guint row)
{
  const NornWorldLine *line = &g_array_index (self->lines, NornWorldLine, 0);

  for (guint count = self->lines->len; count > 1; count -= count / 2)
    if (line[count / 2].first <= row)
      line += count / 2;
  return line;
}

/* As rules write it; NULL for one of a script's later worlds, which they do not see. */
static char *
write_quest_pattern (const NornProgram *program, guint32 relation)
{
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_quest_relation, relation);

  return tie != NULL
             ? norn_pattern_of_relation (norn_catalog_text (&program->catalog, tie->name),
                                         norn_relation_arity (&program->questbook, relation))
             : NULL;
}

char *
norn_world_line_write_pattern (const NornWorldLine *line, const NornWorld *world, const char *fact)
{
  switch (line->kind)
    {
    case NORN_LINE_VARIABLE:
    case NORN_LINE_TAG:
      return norn_pattern_of_tag (world, line->tally.storyline, line->tally.tag);
    case NORN_LINE_GROUP:
      return norn_pattern_of_relation (line->group->name, line->group->fields);
    case NORN_LINE_QUEST_GROUP:
      return write_quest_pattern (norn_world_program (world), line->quest_group->relation);
    case NORN_LINE_FACTS:
      return norn_pattern_of_fact (fact);
    default:
      return NULL;
    }
}

static gboolean
is_of_relation (const char *fact, const char *relation)
{
  return g_str_has_prefix (fact, relation) && strchr ("(", fact[strlen (relation)]) != NULL;
}

guint
norn_world_lines_find_selection (const NornWorldLines *self, NornPlayback *playback)
{
  const char *tag, *label, *clause = norn_playback_get_selected_clause (playback);
  NornQuestFact fact;
  gboolean has_fact = norn_playback_get_selected_quest_fact (playback, &fact);

  norn_playback_get_selected_label (playback, &tag, &label);
  for (guint i = 0; self->rows > 0 && i < self->lines->len; i++)
    {
      const NornWorldLine *line = &g_array_index (self->lines, NornWorldLine, i);

      if (has_fact && line->kind == NORN_LINE_QUEST_FACTS
          && line->quest_group->relation == fact.relation)
        {
          guint index = norn_quest_fact_group_find (
              line->quest_group, &norn_playback_get_compilation (playback)->program->questbook,
              &fact);

          return index != G_MAXUINT ? line->first + index : index;
        }
      if (clause != NULL && line->kind == NORN_LINE_FACTS
          && is_of_relation (clause, line->group->name))
        {
          guint index = norn_fact_table_find (line->group->facts, clause);

          return index != G_MAXUINT ? line->first + index : index;
        }
      if (tag != NULL && g_strcmp0 (line->tally.tag, tag) == 0
          && line->tally.storyline == norn_playback_get_storyline_of_selection (playback)
          && (line->kind == NORN_LINE_VARIABLE
              || (label == NULL
                      ? line->kind == NORN_LINE_TAG
                      : line->kind == NORN_LINE_LABEL && g_str_equal (line->tally.label, label))))
        return line->first;
    }
  return G_MAXUINT;
}
