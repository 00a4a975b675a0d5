/* One graph, with a cluster for each picture. Nodes are known by numbers, so a name is only ever a
 * quoted label. */
#include "analysis/export/pictures.h"
#include "analysis/svg-text.h"

/* Graphviz cannot read a string of more than 16,384 bytes. */
#define MAX_LABEL 1000
/* Past this many nodes and arrows, ranking a tangled graph can take minutes. */
#define MAX_RANKED_SIZE 500

/* In a label, Graphviz also reads \N and the like, and HTML's entities. */
static void
write_escaped (GString *dot, const char *text)
{
  g_autofree char *label = norn_svg_make_label (text, MAX_LABEL);

  for (const char *at = label; *at != '\0'; at++)
    if (*at == '&')
      g_string_append (dot, "&amp;");
    else if (*at == '"' || *at == '\\')
      g_string_append_printf (dot, "\\%c", *at);
    else
      g_string_append_c (dot, *at);
}

static void
write_label (GString *dot, const char *first_line, const char *second_line)
{
  write_escaped (g_string_append (dot, "label=\""), first_line);
  if (second_line != NULL)
    write_escaped (g_string_append (dot, "\\n"), second_line);
  g_string_append_c (dot, '"');
}

static void
write_heading (GString *dot, const NornPicture *picture)
{
  static const char *const samples[NORN_N_ARROWS] = { "──►", "──┤", "- -▷", "···○" };
  g_autoptr (GString) legend = g_string_new (NULL);

  for (guint kind = 0; kind < NORN_N_ARROWS; kind++)
    if (picture->legend[kind] != NULL)
      g_string_append_printf (legend, "%s%s %s", legend->len > 0 ? "    " : "", samples[kind],
                              picture->legend[kind]);
  write_label (g_string_append (dot, "    "), picture->title, legend->len > 0 ? legend->str : NULL);
  g_string_append (dot, ";\n");
}

static void
write_picture (GString *dot, const NornPicture *picture, guint number, guint first_node)
{
  static const char *const outlines[] = {
    [NORN_OUTLINE_BOX] = "",
    [NORN_OUTLINE_FINAL] = " peripheries=2",
    [NORN_OUTLINE_QUIET] = " style=\"rounded,dashed\"",
    [NORN_OUTLINE_RULES] = " shape=hexagon style=solid",
    [NORN_OUTLINE_QUEST] = " shape=note style=solid",
  };
  static const char *const strokes[NORN_N_ARROWS] = { "", " arrowhead=tee",
                                                      " arrowhead=onormal style=dashed",
                                                      " arrowhead=odot style=dotted" };

  g_string_append_printf (dot, "\n  subgraph cluster_%u {\n", number);
  write_heading (dot, picture);
  for (guint i = 0; i < picture->nodes->len; i++)
    {
      const NornPictureNode *node = &g_array_index (picture->nodes, NornPictureNode, i);

      g_string_append_printf (dot, "    n%u [", first_node + i);
      write_label (dot, node->title, node->note);
      g_string_append_printf (dot, "%s];\n", outlines[node->outline]);
    }
  for (guint i = 0; i < picture->arrows->len; i++)
    {
      const NornPictureArrow *arrow = &g_array_index (picture->arrows, NornPictureArrow, i);

      g_string_append_printf (dot, "    n%u -> n%u [color=\"%s\"%s", first_node + arrow->ends.from,
                              first_node + arrow->ends.to, norn_arrow_colour (arrow->kind),
                              strokes[arrow->kind]);
      if (arrow->label != NULL)
        write_label (g_string_append_c (dot, ' '), arrow->label, NULL);
      g_string_append (dot, "];\n");
    }
  g_string_append (dot, "  }\n");
}

gboolean
norn_export_dot (const NornExportRequest *request, NornOutput *output, GError **error)
{
  g_autoptr (GPtrArray) pictures = norn_draw_pictures (request, output);
  GString *dot = g_string_new ("digraph {\n  ");
  gboolean is_large = FALSE;
  guint nodes = 0;

  write_label (dot, request->name, NULL);
  g_string_append (dot, ";\n  labelloc=t;\n  fontname=\"sans-serif\";\n"
                        "  node [shape=box style=rounded fontname=\"sans-serif\" fontsize=12];\n"
                        "  edge [fontname=\"sans-serif\" fontsize=10];\n");
  for (guint i = 0; i < pictures->len; i++)
    {
      const NornPicture *picture = g_ptr_array_index (pictures, i);

      write_picture (dot, picture, i, nodes);
      nodes += picture->nodes->len;
      is_large |= picture->nodes->len + picture->arrows->len > MAX_RANKED_SIZE;
    }
  if (is_large)
    g_string_append (dot, "\n  layout=sfdp;\n  overlap=prism;\n");
  norn_output_add_text (output, NULL, g_string_append (dot, "}\n"));
  return TRUE;
}
