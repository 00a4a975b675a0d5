#include "app/editor/quest-indenter.h"

#include <string.h>

struct _NornQuestIndenter
{
  GObject parent_instance;
};

static void implement_indenter (GtkSourceIndenterInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (NornQuestIndenter, norn_quest_indenter, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_INDENTER, implement_indenter))

/* A script's blocks stand level with their handler, and a message may end in a colon. */
static gboolean
is_heading (const char *code)
{
  return g_str_has_suffix (code, ":")
         && !g_regex_match_simple ("^(on[A-Z]|(print|pause|exit)\\s)", code, 0, 0);
}

/* `line` is changed. */
static char *
indent_after (GtkSourceView *view, char *line)
{
  char *code = line + strspn (line, " \t");
  GString *indent = g_string_new_len (line, code - line);
  gboolean uses_spaces = gtk_source_view_get_insert_spaces_instead_of_tabs (view);
  int extra = 0;

  code[strcspn (code, "#")] = '\0';
  if (is_heading (g_strchomp (code)))
    extra = gtk_source_view_get_indent_width (view);
  else if (g_regex_match_simple ("^(pre|rem|add) +[^ :]", code, 0, 0))
    extra = (int) (strlen ("pre") + strspn (code + strlen ("pre"), " "));
  if (extra > 0)
    g_string_append_printf (indent, "%*s", uses_spaces ? extra : 1, uses_spaces ? "" : "\t");
  return g_string_free (indent, FALSE);
}

/* `iter` is at the start of the new line, and is left where the cursor belongs. */
static void
indent (GtkSourceIndenter *indenter, GtkSourceView *view, GtkTextIter *iter)
{
  GtkTextIter above = *iter;
  g_autofree char *line = NULL, *space = NULL;

  if (!gtk_text_iter_backward_line (&above))
    return;
  line = gtk_text_iter_get_slice (&above, iter);
  space = indent_after (view, line);
  gtk_text_buffer_insert (gtk_text_iter_get_buffer (iter), iter, space, -1);
}

static void
implement_indenter (GtkSourceIndenterInterface *interface)
{
  interface->indent = indent;
}

static void
norn_quest_indenter_class_init (NornQuestIndenterClass *class)
{
}

static void
norn_quest_indenter_init (NornQuestIndenter *self)
{
}
