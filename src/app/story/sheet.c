#include "app/story/sheet.h"

#include <glib/gi18n.h>

#define MAX_LAYOUTS 512

guint32
norn_sheet_find_first (const NornWorld *world)
{
  NornPlace start = { norn_world_place (world).branch, 0 };

  return norn_world_count_occurrences (world, start) > 0 ? 0 : 1;
}

void
norn_sheet_forget (NornSheet *sheet)
{
  g_clear_pointer (&sheet->layouts, g_hash_table_unref);
}

static PangoLayout *
lay_out (const NornSheet *sheet, const NornTelling *telling)
{
  const char *text = telling == NULL          ? ""
                     : *telling->text != '\0' ? telling->text
                                              : _ ("Nothing is told.");
  PangoLayout *layout = gtk_widget_create_pango_layout (sheet->widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  if (telling != NULL && telling->kind != NORN_TELLING_PROSE)
    pango_attr_list_insert (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC));
  pango_layout_set_attributes (layout, attributes);
  /* Pango swaps the sides for text of the other direction, so each starts at its own. */
  if (gtk_widget_get_direction (sheet->widget) == GTK_TEXT_DIR_RTL)
    pango_layout_set_alignment (layout, PANGO_ALIGN_RIGHT);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout, MAX (sheet->width, 1) * PANGO_SCALE);
  return layout;
}

PangoLayout *
norn_sheet_layout (NornSheet *sheet, guint32 step)
{
  PangoLayout *layout;

  if (sheet->layouts == NULL)
    sheet->layouts = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  layout = g_hash_table_lookup (sheet->layouts, GUINT_TO_POINTER (step));
  if (layout != NULL)
    return layout;
  if (g_hash_table_size (sheet->layouts) >= MAX_LAYOUTS)
    g_hash_table_remove_all (sheet->layouts);
  layout = lay_out (sheet, norn_narration_get_step (sheet->narration, step));
  g_hash_table_insert (sheet->layouts, GUINT_TO_POINTER (step), layout);
  return layout;
}

int
norn_sheet_height (NornSheet *sheet, guint32 step)
{
  int height;

  pango_layout_get_pixel_size (norn_sheet_layout (sheet, step), NULL, &height);
  return height + 2 * NORN_SHEET_PADDING;
}

double
norn_sheet_travel (NornSheet *sheet, double place, double pixels)
{
  guint32 step = (guint32) CLAMP (place, sheet->first, MAX (sheet->steps, sheet->first));

  pixels += (place - step) * norn_sheet_height (sheet, step);
  while (pixels < 0 && step > sheet->first)
    pixels += norn_sheet_height (sheet, --step);
  while (pixels >= norn_sheet_height (sheet, step) && step < sheet->steps)
    pixels -= norn_sheet_height (sheet, step++);
  return step + CLAMP (pixels / norn_sheet_height (sheet, step), 0, 1);
}

GArray *
norn_sheet_list_sentences (NornSheet *sheet, guint32 step)
{
  PangoLayout *layout = norn_sheet_layout (sheet, step);
  const char *text = pango_layout_get_text (layout);
  const PangoLogAttr *marks = pango_layout_get_log_attrs_readonly (layout, &(int){ 0 });
  GArray *sentences = g_array_new (FALSE, FALSE, sizeof (NornRange));
  gboolean is_new = TRUE;

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at), marks++)
    {
      is_new |= marks->is_sentence_boundary;
      if (marks->is_white)
        continue;
      if (is_new)
        g_array_append_val (sentences, ((NornRange){ at - text }));
      g_array_index (sentences, NornRange, sentences->len - 1).end = g_utf8_next_char (at) - text;
      is_new = FALSE;
    }
  return sentences;
}
