#include "support/desk.h"

#include <string.h>

#include "compiler/symbols/rename.h"

NornSource *
test_source_new (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return norn_source_new (path, bytes);
}

NornSource *
test_source_new_marked (const char *path, const char *text, const char *mark, guint *out_cursor)
{
  g_autoptr (GString) plain = g_string_new (text);

  *out_cursor = strstr (text, mark) != NULL ? (guint) (strstr (text, mark) - text) : NORN_NONE;
  g_string_replace (plain, mark, "", 1);
  return test_source_new (path, plain->str);
}

guint
test_follow_cursor (const NornPatch *patch, const NornSource *source, guint cursor)
{
  const NornFilePatch *file = norn_patch_find (patch, norn_source_path (source));

  if (patch->goal.path != NULL)
    return patch->goal.byte;
  for (guint i = file != NULL && cursor != NORN_NONE ? file->splices->len : 0; i-- > 0;)
    {
      const NornSplice *splice = &g_array_index (file->splices, NornSplice, i);

      if (splice->end <= cursor)
        cursor += strlen (splice->text) - (splice->end - splice->start);
      else
        cursor = MIN (cursor, splice->start);
    }
  return cursor;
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
test_desk_go (TestDesk *desk, guint file, guint cursor)
{
  desk->file = file;
  desk->cursor = cursor;
  do
    {
      g_clear_pointer (&desk->form, norn_form_free);
      desk->form =
          norn_form_describe (&(NornFormScene){ norn_compilation_source (desk->latest, file),
                                                cursor, desk->toggled, desk->latest, desk->good });
    }
  while (desk->opens_folds && open_folds (desk));
}

/* It takes all but `good`, which stands in for a compilation with errors and may be NULL. */
static TestDesk *
make_desk (TestDesk plan)
{
  TestDesk *desk = g_memdup2 (&plan, sizeof plan);

  desk->good = plan.latest->program != NULL ? plan.latest : plan.good;
  if (desk->good != NULL)
    norn_compilation_ref (desk->good);
  test_desk_go (desk, plan.file, plan.cursor);
  return desk;
}

TestDesk *
test_desk_new (NornCompilation *compilation, guint file, guint cursor, gboolean opens_folds)
{
  return make_desk ((TestDesk){ compilation, NULL,
                                g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL), file,
                                cursor, opens_folds });
}

void
test_desk_free (TestDesk *desk)
{
  norn_form_free (desk->form);
  norn_compilation_unref (desk->latest);
  g_clear_pointer (&desk->good, norn_compilation_unref);
  g_hash_table_unref (desk->toggled);
  g_free (desk);
}

TestDesk *
test_desk_apply (const TestDesk *desk, const NornPatch *patch)
{
  g_autoptr (GPtrArray) sources = norn_patch_apply_to_all (patch, desk->latest->sources);

  return make_desk ((TestDesk){
      norn_compile (sources), desk->good, g_hash_table_ref (desk->toggled),
      patch->goal.path != NULL ? norn_sources_find (sources, patch->goal.path) : desk->file,
      test_follow_cursor (patch, desk->form->scene.source, desk->cursor), desk->opens_folds });
}

void
test_desk_advance (TestDesk *desk, const NornPatch *patch)
{
  g_autoptr (TestDesk) other = test_desk_apply (desk, patch);
  TestDesk old = *desk;

  *desk = *other;
  *other = old;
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

NornPatch *
test_edit_field (const NornField *field, const char *value, GError **error)
{
  const NornFormScene *scene = &field->form->scene;
  g_autoptr (NornPatch) patch = norn_field_edit (field, value, error);
  g_autoptr (GPtrArray) sources = NULL;
  g_autoptr (NornRename) rename = NULL;

  if (patch == NULL || patch->rename.name == NULL || scene->latest == NULL)
    return g_steal_pointer (&patch);
  sources = g_ptr_array_new ();
  g_ptr_array_extend (sources, scene->latest->sources, NULL, NULL);
  sources->pdata[norn_sources_find (sources, norn_source_path (scene->source))] =
      (gpointer) scene->source;
  rename = norn_rename_from_patch (sources, patch, NULL, error);
  return rename != NULL ? norn_patch_ref (rename->patch) : NULL;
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
  out_edit->patch = test_edit_field (out_edit->field, out_edit->value, &error);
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
