#include "app/forms/form.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_KEPT_BYTES 200

typedef struct
{
  gpointer data;
  GDestroyNotify free_data;
} Kept;

static void
free_row (gpointer data)
{
  g_ptr_array_unref (((NornFormRow *) data)->fields);
  g_free (data);
}

static void
free_offer (gpointer data)
{
  NornOffer *offer = data;

  g_free (offer->value);
  g_free (offer->label);
  g_free (offer->detail);
  g_free (offer);
}

static void
keep_compilation (NornForm *form, NornCompilation *compilation)
{
  if (compilation != NULL)
    norn_form_keep (form, norn_compilation_ref (compilation),
                    (GDestroyNotify) norn_compilation_unref);
}

NornForm *
norn_form_new (const NornFormScene *scene)
{
  NornForm *form = g_new0 (NornForm, 1);

  form->scene = *scene;
  form->rows = g_ptr_array_new_with_free_func (free_row);
  form->texts = g_string_chunk_new (1024);
  form->kept = g_array_new (FALSE, FALSE, sizeof (Kept));
  form->scene.source =
      norn_form_keep (form, norn_source_copy (scene->source), (GDestroyNotify) norn_source_free);
  keep_compilation (form, scene->latest);
  keep_compilation (form, scene->good);
  return form;
}

void
norn_form_free (NornForm *form)
{
  for (guint i = form->kept->len; i-- > 0;)
    g_array_index (form->kept, Kept, i).free_data (g_array_index (form->kept, Kept, i).data);
  g_array_unref (form->kept);
  g_ptr_array_unref (form->rows);
  g_string_chunk_free (form->texts);
  g_free (form);
}

const NornFormRow *
norn_form_find_row (const NornForm *form, const char *key)
{
  for (guint i = 0; i < form->rows->len; i++)
    if (g_str_equal (((NornFormRow *) g_ptr_array_index (form->rows, i))->key, key))
      return g_ptr_array_index (form->rows, i);
  return NULL;
}

GPtrArray *
norn_field_list_offers (const NornField *field)
{
  GPtrArray *offers = norn_offers_new ();

  if (field->offer != NULL)
    field->offer (field, offers);
  return offers;
}

NornPatch *
norn_field_edit (const NornField *field, const char *value, GError **error)
{
  g_autoptr (NornPatch) patch = norn_patch_new ();

  return field->edit (field, value, patch, error) ? g_steal_pointer (&patch) : NULL;
}

gpointer
norn_form_keep (NornForm *form, gpointer data, GDestroyNotify free_data)
{
  Kept kept = { data, free_data };

  if (data != NULL)
    g_array_append_val (form->kept, kept);
  return data;
}

static const char *
copy_text (NornForm *form, const char *text)
{
  return text != NULL ? g_string_chunk_insert (form->texts, text) : NULL;
}

const char *
norn_form_print (NornForm *form, const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return norn_form_keep (form, text, g_free);
}

NornFormRow *
norn_form_add_row (NornForm *form, NornFormRowKind kind, const char *key_format, ...)
{
  NornFormRow *row = g_new (NornFormRow, 1);
  va_list arguments;

  va_start (arguments, key_format);
  *row =
      (NornFormRow){ kind, norn_form_keep (form, g_strdup_vprintf (key_format, arguments), g_free),
                     form->depth, .fields = g_ptr_array_new_with_free_func (g_free) };
  va_end (arguments);
  g_ptr_array_add (form->rows, row);
  return row;
}

NornField *
norn_form_add (NornForm *form, NornField field)
{
  NornFormRow *row = g_ptr_array_index (form->rows, form->rows->len - 1);

  field.name = copy_text (form, field.name);
  field.value = copy_text (form, field.value != NULL ? field.value : "");
  field.hint = copy_text (form, field.hint);
  field.action = copy_text (form, field.action);
  field.form = form;
  g_ptr_array_add (row->fields, g_memdup2 (&field, sizeof field));
  return g_ptr_array_index (row->fields, row->fields->len - 1);
}

void
norn_form_add_words (NornForm *form, const char *words)
{
  norn_form_add (form, (NornField){ NORN_FIELD_WORDS, .value = words });
}

gboolean
norn_form_add_fold (NornForm *form, const char *key, const char *title, gboolean starts_open)
{
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_FOLD, "%s", key);

  row->is_open =
      !starts_open
      != !(form->scene.toggled != NULL && g_hash_table_contains (form->scene.toggled, key));
  norn_form_add_words (form, title);
  return row->is_open;
}

void
norn_form_add_kept (NornForm *form, guint start, guint end, const char *reason)
{
  const char *text = norn_source_text (form->scene.source) + start;
  const char *cut = end - start > MAX_KEPT_BYTES ? g_utf8_prev_char (text + MAX_KEPT_BYTES)
                                                 : text + (end - start);
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_KEPT, "kept/%u", form->rows->len);

  row->start = start;
  row->end = end;
  norn_form_add_words (form, norn_form_print (form, "%.*s%s", (int) (cut - text), text,
                                              cut < text + (end - start) ? "…" : ""));
  norn_form_add (form, (NornField){ NORN_FIELD_ASIDE, .value = reason });
  norn_form_add (
      form, (NornField){ NORN_FIELD_BUTTON, _ ("Edit as Text"), .icon = "document-edit-symbolic",
                         .action = norn_form_print (form, "form.show-text(uint32 %u)", start) });
}

gboolean
norn_field_go_to (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  norn_patch_go_to (patch, field->form->scene.source, field->index, 0);
  return TRUE;
}

GPtrArray *
norn_offers_new (void)
{
  return g_ptr_array_new_with_free_func (free_offer);
}

void
norn_offer (GPtrArray *offers, const char *value, const char *label, const char *detail)
{
  NornOffer offer = { g_strdup (value), g_strdup (label), g_strdup (detail) };

  g_ptr_array_add (offers, g_memdup2 (&offer, sizeof offer));
}
