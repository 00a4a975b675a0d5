#include "analysis/svg-text.h"

void
norn_svg_write_numbers (GString *svg, const char *pattern, const double *numbers)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (; *pattern != '\0'; pattern++)
    if (*pattern == '#')
      g_string_append (svg, g_ascii_formatd (text, sizeof text, "%.2f", *numbers++));
    else
      g_string_append_c (svg, *pattern);
}

void
norn_svg_close_with_text (GString *svg, const char *text, const char *tag)
{
  g_autofree char *plain = norn_svg_make_label (text, G_MAXLONG);
  g_autofree char *escaped = g_markup_escape_text (plain, -1);

  g_string_append_printf (svg, ">%s</%s>\n", escaped, tag);
}

void
norn_svg_write_text (GString *svg, const char *class, double x, double y, const char *text)
{
  g_string_append_printf (svg, "<text class=\"%s\"", class);
  norn_svg_write (svg, " x=\"#\" y=\"#\"", x, y);
  norn_svg_close_with_text (svg, text, "text");
}

double
norn_svg_measure (const char *text)
{
  double width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    width += g_unichar_iswide (g_utf8_get_char (text)) ? 2 * NORN_SVG_LETTER : NORN_SVG_LETTER;
  return width;
}

char *
norn_svg_make_label (const char *text, glong limit)
{
  GString *label = g_string_new (NULL);
  gboolean is_cut = g_utf8_strlen (text, -1) > limit;

  for (glong room = limit - is_cut; *text != '\0' && room > 0;
       room--, text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      g_string_append_unichar (
          label, g_unichar_iscntrl (character) || (character | 1) == 0xffff ? ' ' : character);
    }
  return g_string_free (g_string_append (label, is_cut ? "…" : ""), FALSE);
}
