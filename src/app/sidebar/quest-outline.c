#include "app/sidebar/quest-outline.h"

#include <glib/gi18n.h>

#include "app/model/quest-news.h"
#include "app/model/worker.h"
#include "compiler/project.h"
#include "compiler/quests/lookup.h"
#include "compiler/quests/outline.h"

/* A longer section starts folded, unless it is that of the quests. */
#define MAX_UNFOLDED 40

typedef enum
{
  QUESTS,
  HANDLERS,
  ACTIONS,
  GROUPS,
  RELATIONS,
  LISTS,
  TYPES,
  OBJECTS,
  N_SECTIONS
} Section;

typedef struct
{
  NornCompilation *compilation;
  GPtrArray *files;                /* the arrays that own the entries */
  GPtrArray *sections[N_SECTIONS]; /* of NornOutlineEntry */
} Reading;

typedef struct
{
  Section section;
  const NornOutlineEntry *entry; /* NULL for the heading */
} Row;

struct NornQuestOutline
{
  NornSession *session;
  NornPlayback *playback;
  void (*changed) (gpointer data);
  gpointer data;

  Reading *reading;
  GCancellable *cancellable;
  char *search;
  NornTwig chosen[N_SECTIONS]; /* NORN_TWIG_NONE until the user folds or unfolds it */
  guint counts[N_SECTIONS];    /* of those that pass the filter */
  GArray *rows;
};

static void
free_reading (Reading *reading)
{
  norn_compilation_unref (reading->compilation);
  g_ptr_array_unref (reading->files);
  for (Section section = 0; section < N_SECTIONS; section++)
    g_ptr_array_unref (reading->sections[section]);
  g_free (reading);
}

static void
read_file (Reading *reading, guint file)
{
  static const Section sections[] = {
    [NORN_OUTLINE_TYPE] = TYPES,         [NORN_OUTLINE_OBJECT] = OBJECTS,
    [NORN_OUTLINE_RELATION] = RELATIONS, [NORN_OUTLINE_LIST] = LISTS,
    [NORN_OUTLINE_GROUP] = GROUPS,       [NORN_OUTLINE_ACTION] = ACTIONS,
    [NORN_OUTLINE_QUEST] = QUESTS,       [NORN_OUTLINE_MAIN_QUEST] = QUESTS,
    [NORN_OUTLINE_HANDLER] = HANDLERS,
  };
  GArray *entries = norn_quest_outline (norn_compilation_source (reading->compilation, file));

  g_ptr_array_add (reading->files, entries);
  for (guint i = 0; i < entries->len; i++)
    {
      NornOutlineEntry *entry = &g_array_index (entries, NornOutlineEntry, i);

      entry->name_span.file = entry->span.file = file;
      g_ptr_array_add (reading->sections[sections[entry->kind]], entry);
    }
}

static void
read_in_thread (GTask *task, gpointer source, gpointer compilation, GCancellable *cancellable)
{
  Reading *reading = g_new (Reading, 1);

  reading->compilation = norn_compilation_ref (compilation);
  reading->files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (Section section = 0; section < N_SECTIONS; section++)
    reading->sections[section] = g_ptr_array_new ();
  for (guint file = 0; file < reading->compilation->sources->len; file++)
    if (norn_has_quests (norn_source_path (norn_compilation_source (compilation, file)))
        && !g_cancellable_is_cancelled (cancellable))
      read_file (reading, file);
  g_task_return_pointer (task, reading, (GDestroyNotify) free_reading);
}

static gboolean
is_unfolded (const NornQuestOutline *self, Section section)
{
  if (*self->search != '\0')
    return TRUE;
  if (self->chosen[section] != NORN_TWIG_NONE)
    return self->chosen[section] == NORN_TWIG_OPEN;
  return section == QUESTS || self->reading->sections[section]->len <= MAX_UNFOLDED;
}

static void
list_section (NornQuestOutline *self, Section section)
{
  const GPtrArray *entries = self->reading->sections[section];
  guint heading = self->rows->len;

  g_array_append_val (self->rows, ((Row){ section, NULL }));
  for (guint i = 0; is_unfolded (self, section) && i < entries->len; i++)
    {
      Row row = { section, g_ptr_array_index (entries, i) };

      if (norn_search_matches (self->search, row.entry->name))
        g_array_append_val (self->rows, row);
    }
  self->counts[section] =
      is_unfolded (self, section) ? self->rows->len - heading - 1 : entries->len;
  if (self->counts[section] == 0)
    g_array_set_size (self->rows, heading);
}

static void
list_rows (NornQuestOutline *self)
{
  g_array_set_size (self->rows, 0);
  for (Section section = 0; self->reading != NULL && section < N_SECTIONS; section++)
    list_section (self, section);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  Reading *reading = g_task_propagate_pointer (G_TASK (result), NULL);
  NornQuestOutline *self = data;

  if (reading == NULL)
    return;
  g_clear_pointer (&self->reading, free_reading);
  self->reading = reading;
  list_rows (self);
  self->changed (self->data);
}

static const char *
path_of (const NornCompilation *compilation, NornSpan span)
{
  return norn_source_path (norn_compilation_source (compilation, span.file));
}

/* The playback's quest that a row declares, or NORN_NONE. Several worlds may load its file, and
 * then the one on show comes first. */
static guint32
find_quest (const NornQuestOutline *self, Row row)
{
  const NornCompilation *played = norn_playback_get_compilation (self->playback);
  const NornQuestbook *book = played != NULL ? &played->program->questbook : NULL;

  if (book == NULL || row.section != QUESTS || row.entry == NULL)
    return NORN_NONE;
  for (guint32 i = 0; i < book->realms.count; i++)
    {
      guint32 quest = norn_questbook_find (
          book, NORN_DECLARED_QUEST,
          (norn_playback_get_realm (self->playback) + i) % book->realms.count,
          norn_catalog_find_symbol (&played->program->catalog, row.entry->name));

      if (quest != NORN_NONE
          && g_str_equal (path_of (played, book->quests.at[quest].declared.span),
                          path_of (self->reading->compilation, row.entry->span)))
        return quest;
    }
  return NORN_NONE;
}

NornQuestOutline *
norn_quest_outline_new (NornSession *session, void (*changed) (gpointer data), gpointer data)
{
  NornQuestOutline *self = g_new (NornQuestOutline, 1);

  *self = (NornQuestOutline){ .session = session,
                              .playback = norn_session_get_playback (session),
                              .changed = changed,
                              .data = data,
                              .search = g_strdup (""),
                              .rows = g_array_new (FALSE, FALSE, sizeof (Row)) };
  return self;
}

void
norn_quest_outline_free (NornQuestOutline *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->reading, free_reading);
  g_array_unref (self->rows);
  g_free (self->search);
  g_free (self);
}

void
norn_quest_outline_read (NornQuestOutline *self, NornCompilation *compilation)
{
  g_autoptr (GTask) task = NULL;

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  /* A review has the sources of its base. */
  if (self->reading != NULL && self->reading->compilation->sources == compilation->sources)
    return;
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_read, self);
  g_task_set_task_data (task, norn_compilation_ref (compilation),
                        (GDestroyNotify) norn_compilation_unref);
  norn_run_on_worker (task, read_in_thread);
}

void
norn_quest_outline_filter (NornQuestOutline *self, const char *folded)
{
  if (g_str_equal (folded, self->search))
    return;
  g_free (self->search);
  self->search = g_strdup (folded);
  list_rows (self);
}

guint
norn_quest_outline_count (const NornQuestOutline *self)
{
  return self->rows->len;
}

void
norn_quest_outline_fill (const NornQuestOutline *self, guint position, NornRow *row)
{
  static const char *const titles[] = {
    [QUESTS] = N_ ("Quests"),       [HANDLERS] = N_ ("Handlers"),
    [ACTIONS] = N_ ("Actions"),     [GROUPS] = N_ ("Action Groups"),
    [RELATIONS] = N_ ("Relations"), [LISTS] = N_ ("Relation Lists"),
    [TYPES] = N_ ("Types"),         [OBJECTS] = N_ ("Objects"),
  };
  Row listed = g_array_index (self->rows, Row, position);
  guint32 quest = find_quest (self, listed);

  if (listed.entry == NULL)
    {
      row->text = g_strdup (_ (titles[listed.section]));
      row->note = g_strdup_printf ("%u", self->counts[listed.section]);
      row->icon = is_unfolded (self, listed.section) ? "pan-down-symbolic" : "pan-end-symbolic";
      row->icon_label = is_unfolded (self, listed.section) ? _ ("Expanded") : _ ("Collapsed");
      row->style = "section";
      return;
    }
  row->text = g_strdup (listed.entry->name);
  if (quest != NORN_NONE)
    norn_show_quest_status (
        row, norn_world_standing (norn_playback_get_world (self->playback), quest).status);
}

void
norn_quest_outline_activate (NornQuestOutline *self, guint position)
{
  Row row = g_array_index (self->rows, Row, position);
  guint32 quest = find_quest (self, row);

  if (row.entry == NULL)
    {
      self->chosen[row.section] = is_unfolded (self, row.section) && *self->search == '\0'
                                      ? NORN_TWIG_CLOSED
                                      : NORN_TWIG_OPEN;
      list_rows (self);
      self->changed (self->data);
      return;
    }
  if (quest != NORN_NONE)
    norn_playback_select_quest (self->playback, quest);
  norn_session_reveal (self->session, self->reading->compilation, row.entry->name_span, FALSE);
}

guint
norn_quest_outline_find_selected (const NornQuestOutline *self)
{
  guint32 selected = norn_playback_get_selected_quest (self->playback);

  for (guint i = 0; selected != NORN_NONE && i < self->rows->len
                    && g_array_index (self->rows, Row, i).section == QUESTS;
       i++)
    if (find_quest (self, g_array_index (self->rows, Row, i)) == selected)
      return i;
  return G_MAXUINT;
}
