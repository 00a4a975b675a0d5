/* What the widgets that draw themselves have in common. */
#pragma once

#include <gtk/gtk.h>

/* A colour that the theme names, such as "accent_color". */
static inline GdkRGBA
norn_theme_colour (GtkWidget *widget, const char *name)
{
  GdkRGBA colour = { 0, 0, 0, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &colour);
  return colour;
}

static inline GdkRGBA
norn_fade (GdkRGBA colour, float alpha)
{
  colour.alpha *= alpha;
  return colour;
}

/* `callback` gets the widget first and the controller last. Returns the controller. */
static inline gpointer
norn_add_controller (GtkWidget *widget, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, widget);
  gtk_widget_add_controller (widget, controller);
  return controller;
}

/* Laying out text takes time that grows faster than its length, and names can be of any. NULL gives
 * NULL. */
static inline char *
norn_shorten (const char *text)
{
  const int limit = 400;
  g_autofree char *head = NULL;

  if (text == NULL || g_utf8_strlen (text, 4L * limit + 4) <= limit)
    return g_strdup (text);
  head = g_utf8_substring (text, 0, limit);
  return g_strconcat (head, "…", NULL);
}
