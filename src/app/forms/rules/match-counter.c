#include "app/forms/rules/match-counter.h"

#include "analysis/asking.h"
#include "app/model/second-world.h"
#include "compiler/build.h"
#include "compiler/project.h"
#include "runtime/rules/bindings.h"

#define MAX_LINES 12
/* For each clause. A try cannot be cancelled. */
#define BUDGET (G_GINT64_CONSTANT (1) << 25)

typedef struct
{
  NornMatchQuestion *question; /* shared */
  NornVersion version;
  NornPlace place;
  GHashTable *counts; /* by clause */
  NornMatchList list;
} Job;

struct NornMatchCounter
{
  NornPlayback *playback;
  NornSecondWorld *worker;
  GDestroyNotify changed;
  gpointer data;
  NornMatchQuestion *question;
  Job *done;
};

static void
clear_question (gpointer data)
{
  NornMatchQuestion *question = data;

  g_strfreev (question->clauses);
  g_free (question->listed);
  g_free (question->relation);
  g_strfreev (question->fields);
}

static void
unref_question (NornMatchQuestion *question)
{
  g_rc_box_release_full (question, clear_question);
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_hash_table_unref (job->counts);
  g_strfreev (job->list.lines);
  unref_question (job->question);
}

static void
unref_job (gpointer job)
{
  g_rc_box_release_full (job, clear_job);
}

static gboolean
lists_alike (const NornMatchQuestion *a, const NornMatchQuestion *b)
{
  return g_strcmp0 (a->listed, b->listed) == 0 && g_strcmp0 (a->relation, b->relation) == 0
         && g_strv_equal ((const char *const *) a->fields, (const char *const *) b->fields);
}

static gpointer
draft (gpointer owner)
{
  NornMatchCounter *self = owner;
  NornPlace place = norn_world_place (norn_playback_get_world (self->playback));
  Job *job;

  if (self->question == NULL
      || (norn_match_counter_has_answered (self)
          && norn_version_stands (self->done->version, self->playback)
          && self->done->place.branch == place.branch && self->done->place.step == place.step))
    return NULL;
  job = g_rc_box_new (Job);
  *job = (Job){ g_rc_box_acquire (self->question), norn_version_of (self->playback), place,
                g_hash_table_new (g_str_hash, g_str_equal) };
  return job;
}

/* NORN_NONE if there is no answer. */
static guint
bind (NornWorld *world, NornPlace place, const NornRequest *clause, GCancellable *cancellable,
      NornBindings *bindings)
{
  NornStatus status = NORN_UNSETTLED;

  while (clause != NULL && status == NORN_UNSETTLED
         && norn_visit_place (world, place, cancellable, NULL))
    status = norn_world_bind (world, clause, NORN_MAX_COUNTED, BUDGET, bindings);
  return status == NORN_OK           ? bindings->rows.count
         : status == NORN_PAST_LIMIT ? NORN_MAX_COUNTED + 1
                                     : NORN_NONE;
}

static const char *
read_value (NornBindings *bindings, guint row, guint column)
{
  const char *value = norn_bindings_read (bindings, row, column);

  norn_need_memory (value != NULL);
  return value;
}

static char *
write_fact (const NornMatchQuestion *question, char *const *columns, NornBindings *bindings,
            guint row)
{
  GString *fact = g_string_new (question->relation);

  for (guint i = 0; question->fields[i] != NULL; i++)
    {
      const char *field = question->fields[i];
      guint column = 0;

      while (columns[column] != NULL && (*field == '?' || !g_str_equal (columns[column], field)))
        column++;
      g_string_append (fact, i > 0 ? ", " : "(");
      g_string_append (fact, columns[column] != NULL ? read_value (bindings, row, column) : field);
    }
  return g_string_free (g_string_append (fact, *question->fields != NULL ? ")" : ""), FALSE);
}

static char *
write_binding (char *const *columns, NornBindings *bindings, guint row)
{
  GString *text = g_string_new (NULL);

  for (guint column = 0; columns[column] != NULL; column++)
    if (*read_value (bindings, row, column) != '\0')
      g_string_append_printf (text, "%s%s = %s", text->len > 0 ? ", " : "", columns[column],
                              read_value (bindings, row, column));
  return g_string_free (text, FALSE);
}

static void
list_matches (Job *job, const NornRequest *clause, NornBindings *bindings)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();
  g_auto (GStrv) columns = norn_clause_name_columns (clause);

  for (guint row = 0; row < bindings->rows.count; row++)
    {
      char *line = job->question->relation != NULL
                       ? write_fact (job->question, columns, bindings, row)
                       : write_binding (columns, bindings, row);

      if (g_hash_table_contains (seen, line))
        g_free (line);
      else if (g_hash_table_add (seen, line))
        g_ptr_array_add (lines, line);
    }
  g_ptr_array_sort (lines, norn_compare_paths);
  if (job->list.count <= NORN_MAX_COUNTED)
    job->list.count = lines->len;
  job->list.lines = g_new0 (char *, MAX_LINES + 1);
  for (guint i = 0; i < MIN (lines->len, MAX_LINES); i++)
    job->list.lines[i] = g_strdup (g_ptr_array_index (lines, i));
}

static guint
answer (Job *job, NornWorld *world, const char *text, gboolean lists, GCancellable *cancellable)
{
  g_autoptr (NornRequest) clause = norn_request_parse_clause (text, NULL);
  NornBindings bindings = { 0 };
  guint count = bind (world, job->place, clause, cancellable, &bindings);

  if (lists && count != NORN_NONE)
    {
      job->list.count = count;
      list_matches (job, clause, &bindings);
    }
  norn_bindings_clear (&bindings);
  return count;
}

static void
work (gpointer data, NornHeldWorld *copy, GCancellable *cancellable)
{
  Job *job = data;

  if (job->question->listed != NULL)
    answer (job, copy->world, job->question->listed, TRUE, cancellable);
  for (char **clause = job->question->clauses; *clause != NULL; clause++)
    g_hash_table_insert (job->counts, *clause,
                         GUINT_TO_POINTER (answer (job, copy->world, *clause, FALSE, cancellable)));
}

static void
finish (gpointer owner, gpointer job)
{
  NornMatchCounter *self = owner;

  g_clear_pointer (&self->done, unref_job);
  self->done = g_rc_box_acquire (job);
  self->changed (self->data);
}

NornMatchCounter *
norn_match_counter_new (NornPlayback *playback, GDestroyNotify changed, gpointer data)
{
  static const NornJobKind kind = { draft, work, finish, unref_job };
  NornMatchCounter *self = g_new (NornMatchCounter, 1);

  *self =
      (NornMatchCounter){ playback, norn_second_world_new (playback, &kind, self), changed, data };
  return self;
}

void
norn_match_counter_free (NornMatchCounter *self)
{
  norn_second_world_free (self->worker);
  g_clear_pointer (&self->done, unref_job);
  g_clear_pointer (&self->question, unref_question);
  g_free (self);
}

void
norn_match_counter_ask (NornMatchCounter *self, NornMatchQuestion *question)
{
  if (question != NULL && self->question != NULL && lists_alike (question, self->question)
      && g_strv_equal ((const char *const *) question->clauses,
                       (const char *const *) self->question->clauses))
    {
      clear_question (question);
      return;
    }
  g_clear_pointer (&self->question, unref_question);
  if (question == NULL)
    norn_second_world_rest (self->worker);
  else
    {
      self->question = g_rc_box_dup (sizeof *question, question);
      norn_second_world_start_over (self->worker);
    }
}

guint
norn_match_counter_count (const NornMatchCounter *self, const char *clause)
{
  gpointer count;

  return self->done != NULL
                 && g_hash_table_lookup_extended (self->done->counts, clause, NULL, &count)
             ? GPOINTER_TO_UINT (count)
             : NORN_NONE;
}

const NornMatchList *
norn_match_counter_list (const NornMatchCounter *self)
{
  return self->done != NULL && self->question != NULL && self->done->list.lines != NULL
                 && lists_alike (self->done->question, self->question)
             ? &self->done->list
             : NULL;
}

gboolean
norn_match_counter_has_answered (const NornMatchCounter *self)
{
  return self->done != NULL && self->done->question == self->question;
}
