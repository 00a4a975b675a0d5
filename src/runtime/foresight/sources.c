/* Reads the rows that a survey demands from the world, and notes what it asked for. */
#include "runtime/foresight/survey.h"
#include "runtime/quests/watches.h"
#include "runtime/rules/cursor.h"
#include "runtime/world.h"

#define MIN_ASIDE 256

typedef struct
{
  const NornValues *values;
  const NornRows *rows;
} Sorting;

static int
compare_rows (void *data, const void *a, const void *b)
{
  const Sorting *self = data;

  return norn_fields_compare (self->values, norn_rows_at (self->rows, *(const uint32_t *) a),
                              norn_rows_at (self->rows, *(const uint32_t *) b), self->rows->width);
}

static void
fetch_objects (NornSurvey *self, uint32_t table, NornValue wanted)
{
  const NornProgram *program = self->scope.program;
  const NornQuestbook *book = &program->questbook;
  NornRange objects = self->scope.quest->objects;

  if (norn_program_object (program, wanted) != NORN_NONE)
    norn_survey_add_row (self, table, &wanted, true);
  for (; wanted == NORN_UNBOUND && objects.start < objects.end; objects.start++)
    {
      NornValue object = norn_program_constant (
          program, book->objects.at[book->indices.at[objects.start]].declared.name);

      norn_survey_add_row (self, table, &object, true);
    }
}

/* A relation may have grown wider since the scope was made, by a step on another branch. */
static void
take_row (NornSurvey *self, uint32_t table, const NornValue *words, uint32_t their_width)
{
  bool is_roll = self->scope.tables.at[table].source == NORN_SOURCE_ROLLS;
  uint32_t width = norn_scope_width (&self->scope, table);
  NornValue row[2 * NORN_MAX_FIELDS];

  for (uint32_t i = 0; i < width; i++)
    row[i] =
        norn_values_carry (&self->scope.values, &self->world->rules.values,
                           words[is_roll && i >= width / 2 ? i + (their_width - width) / 2 : i]);
  norn_survey_add_row (self, table, row, true);
}

static void
fetch_rows (NornSurvey *self, uint32_t table, const NornValue *fields, uint32_t count)
{
  NornRules *rules = &self->world->rules;
  const NornScopeTable *about = &self->scope.tables.at[table];
  NornLayers layers = rules->net->layers.at[about->relation];
  NornTable *source =
      norn_rules_table (rules, about->source == NORN_SOURCE_SHOWN    ? layers.shown
                               : about->source == NORN_SOURCE_STATED ? layers.stated
                                                                     : layers.rolls);
  int64_t balance = 0;
  NornCursor cursor = norn_cursor_open_gently (&rules->values, source, fields, count, &balance);
  NornIndices *found = &self->scratch;

  if (self->pauses && -balance >= MIN_ASIDE)
    {
      self->aside -= balance;
      self->effort->allowed = 0;
    }
  found->count = 0;
  for (uint32_t row; (row = norn_cursor_next (&cursor, &(int64_t){ 0 })) != NORN_NONE;)
    if (about->source != NORN_SOURCE_STATED || *norn_table_state (source, row) & NORN_ROW_STATED)
      norn_survey_push (self, found, row);
  if (found->count > 1)
    norn_net_need (&self->scope.draft,
                   norn_array_sort (&self->effort->allocator, found, compare_rows,
                                    (&(Sorting){ &rules->values, &source->rows })));
  for (uint32_t i = 0; i < found->count; i++)
    take_row (self, table, norn_rows_at (&source->rows, found->at[i]), source->rows.width);
  self->effort->spent += 10 + 10 * (int64_t) found->count;
}

void
norn_survey_fetch (NornSurvey *survey, uint32_t table, const NornValue *pattern)
{
  const NornScopeTable *about = &survey->scope.tables.at[table];
  bool is_roll = about->source == NORN_SOURCE_ROLLS;
  uint32_t count = norn_scope_width (&survey->scope, table) / (is_roll ? 2 : 1);
  NornValue fields[NORN_MAX_FIELDS];

  if (about->source == NORN_SOURCE_OBJECTS)
    fetch_objects (survey, table, *pattern);
  if (about->source == NORN_SOURCE_NONE || about->source == NORN_SOURCE_OBJECTS
      || !norn_net_need (&survey->scope.draft, !survey->world->rules.values.lacks_memory))
    return;
  while (count > 0 && (pattern[count - 1] == NORN_UNBOUND || pattern[count - 1] == NORN_ABSENT))
    count--;
  for (uint32_t i = 0; i < count; i++)
    fields[i] = norn_values_carry (&survey->world->rules.values, &survey->scope.values, pattern[i]);
  norn_net_need (&survey->scope.draft,
                 norn_watch_write (&survey->effort->allocator, &survey->watched, about->relation,
                                   is_roll, fields, count));
  fetch_rows (survey, table, fields, count);
}
