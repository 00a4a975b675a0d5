#include "desk.h"

#include <string.h>

static const NornSource *
find_source (const TestDesk *desk)
{
  guint file = 0;

  while (!g_str_equal (norn_source_path (norn_compilation_source (desk->latest, file)), desk->path))
    file++;
  return norn_compilation_source (desk->latest, file);
}

static gboolean
open_folds (TestDesk *desk)
{
  gboolean has_opened = FALSE;

  for (guint i = 0; i < desk->form->rows->len; i++)
    {
      const NornFormRow *row = g_ptr_array_index (desk->form->rows, i);

      if (row->kind == NORN_ROW_FOLD && !row->is_open)
        has_opened |= g_hash_table_add (desk->toggled, g_strdup (row->key));
    }
  return has_opened;
}

void
test_desk_go (TestDesk *desk, guint cursor)
{
  desk->cursor = cursor;
  do
    {
      g_clear_pointer (&desk->form, norn_form_free);
      desk->form = norn_form_describe (&(NornFormScene){ .source = find_source (desk),
                                                         .cursor = cursor,
                                                         .toggled = desk->toggled,
                                                         .latest = desk->latest,
                                                         .good = desk->good });
    }
  while (open_folds (desk));
}

static TestDesk *
make_desk (NornCompilation *latest, NornCompilation *good, const char *path, guint cursor)
{
  TestDesk *desk = g_new (TestDesk, 1);

  *desk =
      (TestDesk){ latest, norn_compilation_ref (latest->program != NULL ? latest : good),
                  g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL), g_strdup (path) };
  test_desk_go (desk, cursor);
  return desk;
}

TestDesk *
test_desk_new (NornCompilation *compilation, guint file, guint cursor)
{
  return make_desk (compilation, compilation,
                    norn_source_path (norn_compilation_source (compilation, file)), cursor);
}

void
test_desk_free (TestDesk *desk)
{
  norn_form_free (desk->form);
  norn_compilation_unref (desk->latest);
  norn_compilation_unref (desk->good);
  g_hash_table_unref (desk->toggled);
  g_free (desk->path);
  g_free (desk);
}

/* As a text buffer moves it. */
static guint
follow_cursor (const TestDesk *desk, const NornPatch *patch)
{
  const NornFilePatch *file = norn_patch_find (patch, desk->path);
  guint cursor = desk->cursor;

  if (patch->goal.path != NULL)
    return patch->goal.byte;
  for (guint i = file != NULL && cursor != NORN_NONE ? file->splices->len : 0; i-- > 0;)
    {
      const NornSplice *splice = &g_array_index (file->splices, NornSplice, i);

      if (splice->start < cursor)
        cursor = MAX (cursor, splice->end) - (splice->end - splice->start) + strlen (splice->text);
    }
  return cursor;
}

TestDesk *
test_desk_apply (const TestDesk *desk, const NornPatch *patch)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  for (guint file = 0; file < desk->latest->sources->len; file++)
    g_ptr_array_add (sources,
                     norn_patch_apply (patch, norn_compilation_source (desk->latest, file)));
  return make_desk (norn_compile (sources), desk->good, desk->path, follow_cursor (desk, patch));
}

const char *
test_desk_text (const TestDesk *desk)
{
  return norn_source_text (desk->form->scene.source);
}

const NornField *
test_find_field (const NornFormRow *row, const char *name)
{
  for (guint i = 0; row != NULL && i < row->fields->len; i++)
    if (g_strcmp0 (((NornField *) g_ptr_array_index (row->fields, i))->name, name) == 0)
      return g_ptr_array_index (row->fields, i);
  return NULL;
}

char *
test_read_row (const NornFormRow *row)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < row->fields->len; i++)
    {
      const NornField *field = g_ptr_array_index (row->fields, i);

      if (field->icon == NULL && *field->value != '\0')
        g_string_append_printf (text, "%s%s", text->len > 0 ? "|" : "", field->value);
    }
  return g_string_free (text, FALSE);
}

static gpointer
draw_from (GRand *rand, GPtrArray *all)
{
  return g_ptr_array_index (all, g_rand_int_range (rand, 0, (gint32) all->len));
}

static char *
draw_value (GRand *rand, const NornField *field)
{
  static const char *const words[] = {
    "calm",  "say \"no\"", "back\\slash", "a; b",     "#1 or #2", "[sic]",  "Київ",     "嵐 🌊",
    "שלום",  "!",          "-x",          "*",        "",         " wide ", "a\nb",     "// no */",
    "<END>", "sky: grey",  "x: y; z",     "1 = 1",    "2 > 1",    "luck",   "+seen(A)", "-seen(?)",
    "2d6",   "ex post",    "{\"a\": 1},", "e\xcc\x81"
  };
  static const char *const numbers[] = { "1", "-2.5", "0.25", "1e2", "3", "many", "1e999", "" };
  g_autoptr (GPtrArray) offers = norn_field_list_offers (field);

  if (field->kind == NORN_FIELD_BUTTON)
    return g_strdup ("");
  if (field->kind == NORN_FIELD_SWITCH)
    return g_strdup (g_str_equal (field->value, "true") ? "false" : "true");
  if (field->kind == NORN_FIELD_NUMBER || field->kind == NORN_FIELD_WEIGHT)
    return g_strdup (numbers[g_rand_int_range (rand, 0, G_N_ELEMENTS (numbers))]);
  if (field->kind == NORN_FIELD_PICK && offers->len > 0
      && (!field->takes_new || g_rand_boolean (rand)))
    return g_strdup (((NornOffer *) draw_from (rand, offers))->value);
  return g_strdup (words[g_rand_int_range (rand, 0, G_N_ELEMENTS (words))]);
}

gboolean
test_draw_edit (GRand *rand, const NornForm *form, TestEdit *out_edit)
{
  const NornFormRow *row = draw_from (rand, form->rows);
  g_autoptr (GError) error = NULL;

  *out_edit = (TestEdit){ row, draw_from (rand, row->fields) };
  if (out_edit->field->edit == NULL)
    return FALSE;
  g_assert_true (out_edit->field->name != NULL || *out_edit->field->value != '\0');
  out_edit->value = draw_value (rand, out_edit->field);
  out_edit->patch = norn_field_edit (out_edit->field, out_edit->value, &error);
  if (out_edit->patch != NULL)
    return !norn_patch_is_empty (out_edit->patch);
  g_assert_cmpuint (strlen (error->message), >, 10);
  return FALSE;
}

void
test_edit_clear (TestEdit *edit)
{
  g_autoptr (NornPatch) patch = g_steal_pointer (&edit->patch);

  g_free (edit->value);
}
