#include "compiler/edits/entish/sheet.h"

#include "compiler/edits/entish/tsv.h"
#include "compiler/edits/entish/words.h"
#include "compiler/project.h"

typedef struct
{
  NornSheet *sheet;
  guint file;
  const char *run; /* the relation of the last fact, and its count */
  guint *count;
} Reader;

static void
count_fact (Reader *self, const char *relation)
{
  if (g_strcmp0 (relation, self->run) != 0
      && !g_hash_table_lookup_extended (self->sheet->counts, relation, (gpointer *) &self->run,
                                        (gpointer *) &self->count))
    {
      char *name = g_strdup (relation);

      g_hash_table_insert (self->sheet->counts, name, self->count = g_new0 (guint, 1));
      self->run = name;
    }
  ++*self->count;
}

static gboolean
add_entry (const NornEntishEntry *entry, gpointer data)
{
  Reader *self = data;
  NornSheetRow row = { self->file, entry->place };

  if (entry->is_broken || entry->is_command)
    return TRUE;
  if (entry->kind != NORN_STATEMENT_STATE)
    g_array_append_val (self->sheet->others, row);
  else if (entry->relation != NULL)
    {
      count_fact (self, entry->relation);
      if (!g_str_equal (entry->relation, self->sheet->relation))
        return TRUE;
      g_array_append_val (self->sheet->rows, row);
      self->sheet->columns = MAX (self->sheet->columns, entry->fields);
    }
  return TRUE;
}

NornSheet *
norn_sheet_new (GPtrArray *sources, const char *relation)
{
  NornSheet *self = g_atomic_rc_box_new (NornSheet);
  Reader reader = { self };

  *self = (NornSheet){ g_strdup (relation), g_ptr_array_ref (sources),
                       g_array_new (FALSE, FALSE, sizeof (NornSheetRow)),
                       g_array_new (FALSE, FALSE, sizeof (NornSheetRow)),
                       .counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  for (; reader.file < sources->len; reader.file++)
    if (norn_has_rules (norn_source_path (norn_sheet_source (self, reader.file))))
      norn_entish_walk (norn_sheet_source (self, reader.file), add_entry, &reader);
  return self;
}

static void
clear_sheet (gpointer data)
{
  NornSheet *self = data;

  g_free (self->relation);
  g_ptr_array_unref (self->sources);
  g_array_unref (self->rows);
  g_array_unref (self->others);
  g_hash_table_unref (self->counts);
}

NornSheet *
norn_sheet_ref (const NornSheet *self)
{
  return g_atomic_rc_box_acquire ((NornSheet *) self);
}

void
norn_sheet_free (NornSheet *self)
{
  g_atomic_rc_box_release_full (self, clear_sheet);
}

NornEntishStatement *
norn_sheet_parse (const NornSheet *self, const NornSheetRow *row)
{
  return norn_entish_read (norn_source_text (norn_sheet_source (self, row->file)), row->place);
}

GStrv
norn_sheet_read_row (const NornSheet *self, guint row)
{
  g_autoptr (NornEntishStatement) fact =
      row < self->rows->len ? norn_sheet_parse (self, norn_sheet_row (self, row)) : NULL;
  guint count = fact != NULL ? fact->head->count : 0;
  GStrv cells = g_new0 (char *, count + 1);

  for (guint i = 0; i < count; i++)
    cells[i] = norn_entish_show_cell (fact->head->children[i]);
  return cells;
}

char *
norn_sheet_copy (const NornSheet *self, NornSheetArea area)
{
  GString *text = g_string_new (NULL);
  guint end = MIN (area.column + area.columns, self->columns);

  for (guint row = area.row; row < MIN (area.row + area.rows, self->rows->len); row++)
    {
      g_auto (GStrv) cells = norn_sheet_read_row (self, row);
      guint count = g_strv_length (cells);

      for (guint column = area.column; column < end; column++)
        {
          g_string_append (text, column > area.column ? "\t" : "");
          norn_tsv_add_cell (text, column < count ? cells[column] : "");
        }
      g_string_append (text, area.rows > 1 ? "\n" : "");
    }
  return g_string_free (text, FALSE);
}
